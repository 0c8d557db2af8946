"""What the senders of e-mails wrote: no headers, attachments, quoted replies or signatures."""

import codecs
import io
import re
from collections.abc import Iterator
from functools import cache
from pathlib import PurePath
from typing import IO, TYPE_CHECKING, Any

from fewkeys.indexing.reading.markup import prose_of_html
from fewkeys.indexing.reading.plain import Findings, paragraphs, text_of
from fewkeys.indexing.reading.unpacking import check_document_size
from fewkeys.storage.decoding import NotTextError

if TYPE_CHECKING:
    from email.message import Message

MESSAGE_START = re.compile(rb"(\xef\xbb\xbf)?From \S+ .{,20}\d:\d\d.{,20}\d{4}")
_VAGUE_CHARSETS = ("us-ascii", "iso-8859-1", "unknown-8bit")  # mail programs' defaults

_HTML_QUOTES = (
    "//blockquote | //*[contains(@class, 'gmail_quote') or contains(@class, 'yahoo_quoted')"
    " or contains(@class, 'moz-cite-prefix') or contains(concat(@class, @id), 'ignature')]"
)
_LANGUAGES = ["en", "de", "fr", "es", "it", "nl", "pl", "cs", "sv"]
_END_OF_OWN_WORDS = re.compile(r"--|_{10,}|-+ ?Forwarded message ?-+|Begin forwarded message:")
_DATED_ATTRIBUTION = re.compile(r"(\d:\d\d|@).*:$")  # in any language
_LONGEST_HEADER = 200  # the library's patterns take cubic time, so they never see a long line
_LONGEST_CLOSING = 5  # words


def read_mailbox(file: IO[bytes], name: PurePath, findings: Findings) -> Iterator[str]:
    for number, message in enumerate(_messages(file), 1):
        try:
            yield read_message(message, findings) + "\n\n"
        except (LookupError, NotTextError):
            findings.skipped.append(
                f"cannot read message {number} in {name}: its character set is unknown"
            )


def _messages(file: IO[bytes]) -> Iterator[bytes]:
    # Not with `mailbox`, which needs a file of its own and splits at any line that opens "From ".
    message = bytearray()
    for text in io.TextIOWrapper(file, "latin-1"):  # it makes line ends alike, and keeps the rest
        line = text.encode("latin-1")
        if MESSAGE_START.match(line):
            if message:
                yield bytes(message)
            message.clear()
        else:
            message += line[1:] if line.startswith(b">From ") else line
            check_document_size(len(message))
    yield bytes(message)


def read_message(data: bytes, findings: Findings) -> str:
    from email import message_from_bytes

    bodies = list(_bodies(message_from_bytes(data.removeprefix(codecs.BOM_UTF8))))
    if not bodies:
        return ""
    body = min(bodies, key=lambda part: part.get_content_subtype() != "plain")
    text = _decoded(body, findings)
    if body.get_content_subtype() == "html":
        text = prose_of_html(text, leave_out=_HTML_QUOTES)
    text = _own_words(text)
    if str(body.get_param("format")).lower() == "flowed":
        text = text.replace(" \n", "" if str(body.get_param("delsp")).lower() == "yes" else " ")
    return paragraphs(text, findings)


def _bodies(part: "Message") -> Iterator["Message"]:
    """The parts that are the message itself, and not attached files or messages."""
    if part.get_content_disposition() == "attachment":
        return
    if part.get_content_maintype() == "multipart" and part.is_multipart():
        inner_parts: Any = part.get_payload()
        for inner in inner_parts:
            yield from _bodies(inner)
    elif part.get_content_type() in ("text/plain", "text/html"):
        yield part


def _decoded(body: "Message", findings: Findings) -> str:
    data: Any = body.get_payload(decode=True)
    charset = body.get_content_charset("us-ascii")
    return text_of(data, findings) if charset in _VAGUE_CHARSETS else str(data, charset, "replace")


def _own_words(text: str) -> str:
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
