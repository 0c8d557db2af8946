"""What the sender of an e-mail wrote: no quoted replies, and no signature."""

import re
from collections.abc import Iterator
from functools import cache
from typing import Any

HTML_QUOTES = (
    "//blockquote | //*[contains(@class, 'gmail_quote') or contains(@class, 'yahoo_quoted')"
    " or contains(@class, 'moz-cite-prefix') or contains(concat(@class, @id), 'ignature')]"
)
_LANGUAGES = ["en", "de", "fr", "es", "it", "nl", "pl", "cs", "sv"]
_END_OF_OWN_WORDS = re.compile(r"--|_{10,}|-+ ?Forwarded message ?-+|Begin forwarded message:")
_DATED_ATTRIBUTION = re.compile(r"(\d:\d\d|@).*:$")  # in any language
_LONGEST_HEADER = 200  # the library's patterns take cubic time, so they never see a long line
_LONGEST_CLOSING = 5  # words


def own_words(text: str) -> str:
    """The top of a message, and any answers written between or below its quotations."""
    kept: list[str] = []
    for line in _unquoted(text.splitlines()):
        if _END_OF_OWN_WORDS.fullmatch(line.strip()) or (_is_closing(line) and any(kept)):
            break
        kept.append(line)
    return "\n".join(kept).strip()


def _unquoted(lines: list[str]) -> Iterator[str]:
    short = [line.strip() if len(line) < _LONGEST_HEADER else line.strip()[:1] for line in lines]
    outline = "\n".join(">" if line.startswith(">") else line for line in short)
    headers = {}
    for header in _patterns().HEADER_REGEX.finditer(outline):
        first = outline.count("\n", 0, header.end() - len(header[0].lstrip()))
        headers[first] = outline.count("\n", 0, header.end()) + 1
    at = 0
    while at < len(lines):
        after = headers.get(at, at + 1)
        introduces_quote = "".join(short[after : after + 2]).startswith(">")
        if at in headers and not introduces_quote:
            return  # all the rest is the earlier message, unmarked
        is_attribution = at in headers or (
            introduces_quote and _DATED_ATTRIBUTION.search(short[at])
        )
        yield "" if is_attribution or short[at].startswith(">") else lines[at]
        at = after


def _is_closing(line: str) -> bool:
    """Whether it is "Kind regards," or "Sent from my phone", and not "Thanks, that works." """
    words = line.split()
    is_short = 0 < len(words) <= _LONGEST_CLOSING and words[-1][-1] not in ".!?"
    return is_short and bool(_patterns().SIGNATURE_REGEX.match("\n" + " ".join(words), 1))


@cache
def _patterns() -> Any:
    from mailparser_reply import EmailMessage

    return EmailMessage("", _LANGUAGES, keep_hyphen_lists=True)
