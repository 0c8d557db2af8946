"""The prose of web pages and Markdown, without code, scripts or menus."""

import re
from collections.abc import Callable, Mapping
from typing import Any

from fewkeys.errors import FewkeysError
from fewkeys.indexing.reading.plain import Findings, text_of

LONGEST_MARKED_UP = 10**7
"""Characters of Markdown or mail. Their libraries can need 300 bytes for each."""
DEEPEST_PAGE = 5000  # the parser looks through all open elements at each end tag

Unwanted = Callable[[str, Mapping[str, str]], bool]
"""Whether to leave out an element, by its tag and attributes."""

_NOT_PROSE = frozenset(
    "head script style noscript template svg math nav pre select button del s rt".split()
)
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
    if len(source) > LONGEST_MARKED_UP:
        raise FewkeysError(f"it is over the limit of {LONGEST_MARKED_UP // 10**6} MB; name it .txt")
    markdown = MarkdownIt().enable(["table", "strikethrough"])
    for rule in "link_open", "link_close", "image":  # a long address may be referred to many times
        markdown.add_render_rule(rule, lambda *_: "")
    return prose_of_html(markdown.render(source))


def prose_of_html(html: str, *, leave_out: Unwanted | None = None) -> str:
    """The text of a page, a block on each line."""
    from lxml import etree

    target: Any = _Prose(leave_out)
    parser = etree.HTMLParser(encoding="utf-8", huge_tree=True, target=target)
    text: Any = etree.fromstring(html.replace("\0", " ").encode(errors="replace"), parser)
    lines = (" ".join(line.split()) for line in text.split(_BREAK))
    return "\n".join(filter(None, lines))


class _Prose:
    """A target for lxml's parser. A tree would silently end where unclosed tags made it deep."""

    def __init__(self, leave_out: Unwanted | None) -> None:
        self._leave_out = leave_out
        self._parts: list[str] = []
        self._is_wanted = [True]  # for each open element

    def start(self, tag: str, attributes: Mapping[str, str]) -> None:
        if len(self._is_wanted) > DEEPEST_PAGE:
            raise FewkeysError(f"it nests tags over {DEEPEST_PAGE:,} deep; save it as plain text")
        self._part_at(tag)
        is_unwanted = tag in _NOT_PROSE or (self._leave_out and self._leave_out(tag, attributes))
        self._is_wanted.append(self._is_wanted[-1] and not is_unwanted)

    def end(self, tag: str) -> None:
        self._is_wanted.pop()
        self._part_at(tag)

    def data(self, text: str) -> None:
        if self._is_wanted[-1]:
            self._parts.append(text)

    def close(self) -> str:
        return "".join(self._parts)

    def _part_at(self, tag: str) -> None:
        if _BLOCK.fullmatch(tag):
            self.data(_BREAK)
