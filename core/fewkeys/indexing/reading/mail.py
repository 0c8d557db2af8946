"""The bodies of e-mails, without headers or attachments."""

import codecs
import io
import re
from collections.abc import Iterator
from pathlib import PurePath
from typing import IO, TYPE_CHECKING, Any

from fewkeys.indexing.reading.findings import Findings
from fewkeys.indexing.reading.markup import prose_of_html
from fewkeys.indexing.reading.plain import paragraphs, text_of
from fewkeys.indexing.reading.replies import HTML_QUOTES, own_words
from fewkeys.indexing.reading.unpacking import check_document_size
from fewkeys.storage.decoding import NotTextError

if TYPE_CHECKING:
    from email.message import Message

MESSAGE_START = re.compile(rb"(\xef\xbb\xbf)?From \S+ .{,20}\d:\d\d.{,20}\d{4}")
_VAGUE_CHARSETS = ("us-ascii", "iso-8859-1", "unknown-8bit")  # mail programs' defaults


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
        text = prose_of_html(text, leave_out=HTML_QUOTES)
    text = own_words(text)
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
