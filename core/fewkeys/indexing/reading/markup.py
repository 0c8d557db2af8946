"""The prose of web pages and Markdown, without code, scripts or menus."""

import re
from typing import Any

from fewkeys.indexing.reading.plain import Findings, text_of

_NOT_PROSE = "head script style noscript template svg math nav pre select button del s rt"
_BLOCK = re.compile(
    "address|article|aside|blockquote|br|caption|d[dlt]|div|figcaption|footer|h[1-6r]|header|li"
    "|main|[ou]l|p|pre|section|summary|table|t[dh]"
)
_BREAK = "\ue000"  # stands for a line break while the source's own are made spaces
_FRONT_MATTER = re.compile(r"\A(---|\+\+\+)\s*\n\w+ ?[:=].*?\n\1\s*\n", re.DOTALL)


def read_html(data: bytes, findings: Findings) -> str:
    return prose_of_html(text_of(data, findings))


def read_markdown(data: bytes, findings: Findings) -> str:
    from markdown_it import MarkdownIt

    source = _FRONT_MATTER.sub("", text_of(data, findings))
    return prose_of_html(MarkdownIt().enable(["table", "strikethrough"]).render(source))


def prose_of_html(html: str, *, leave_out: str | None = None) -> str:
    """The text of a page, a block on each line. `leave_out` is an XPath."""
    from lxml import etree

    parser = etree.HTMLParser(
        encoding="utf-8", huge_tree=True, remove_comments=True, remove_pis=True
    )
    page = etree.fromstring(html.replace("\0", " ").encode(errors="replace"), parser)
    if page is None:
        return ""
    unwanted: Any = page.xpath(leave_out) if leave_out else []
    for element in [*page.iter(*_NOT_PROSE.split()), *unwanted]:
        element.clear(keep_tail=True)
    parts = []
    for event, element in etree.iterwalk(page, events=("start", "end")):
        if _BLOCK.fullmatch(element.tag):
            parts.append(_BREAK)
        parts.append((element.text if event == "start" else element.tail) or "")
    lines = (" ".join(line.split()) for line in "".join(parts).split(_BREAK))
    return "\n".join(filter(None, lines))
