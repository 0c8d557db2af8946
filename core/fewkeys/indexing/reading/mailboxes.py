"""How mail programs store messages: mbox, Maildir and Apple's .emlx."""

import io
import re
from collections.abc import Iterator
from functools import partial
from itertools import chain, pairwise
from typing import IO

from fewkeys.indexing.reading.unpacking import LARGEST_DOCUMENT, check_document_size
from fewkeys.storage.encodings import marked_in

MAILDIR_PARTS = ("cur", "new")
_UNWANTED_FOLDERS = re.compile(r"\b(trash|junk|spam|deleted)\b", re.IGNORECASE)

_PROGRAMS_HEADER = re.compile(
    r"^(?:Received|Return-Path|Delivered-To|Message-ID|MIME-Version|Content-Type"
    r"|Content-Transfer-Encoding|X-[-\w]+):",
    re.IGNORECASE | re.MULTILINE,
)
_PERSONS_HEADER = re.compile(r"^(From|To|Cc|Date|Subject):", re.IGNORECASE | re.MULTILINE)
_HEADERS = re.compile(r"(?:[!-9;-~]+:.*\n(?:[ \t]+\S.*\n)*+)++")
_DATED_SEPARATOR = re.compile(
    r"From .{,200} (Mon|Tue|Wed|Thu|Fri|Sat|Sun),? +(\w{3} +\d\d?|\d\d? \w{3} \d{4}) +\d\d?:\d\d"
    r"[-+:\w ()]{,30}\s*"
)


def has_headers(text: str, *, from_a_program: bool = False) -> bool:
    """Whether the text opens as a message does."""
    block = match[0] if (match := _HEADERS.match(text)) else ""
    technical, plain = _PROGRAMS_HEADER.findall(block), _PERSONS_HEADER.findall(block)
    if technical:
        return block.count("\n") > 1
    return (
        not from_a_program
        and len(plain) > 1
        and "From" in plain
        and ("@" in block or "Subject" in plain)
    )


def is_separator(line: str, after: str) -> bool:
    """Whether a line begins a message in an mbox. Thunderbird's may say "From" and no more."""
    if not line.startswith("From") or line[4:5].strip():
        return False
    if _DATED_SEPARATOR.fullmatch(line):
        return True
    if len(line.split()) > 2 or line.rstrip().endswith((".", ",")):
        return bool(_PROGRAMS_HEADER.match(after) or after.startswith("From:"))
    return bool(_HEADERS.match(after + "\n"))


def messages(file: IO[bytes], start: bytes) -> Iterator[bytes]:
    # Not with `mailbox`, which needs a file of its own and splits at any line that opens "From ".
    marked = marked_in(start)
    message = bytearray()
    text = io.TextIOWrapper(file, marked or "latin-1", "replace")  # it makes line ends alike
    lines = iter(partial(text.readline, LARGEST_DOCUMENT + 1), "")
    for line, after in pairwise(chain(lines, [""])):
        if is_separator(line, after):
            if message.strip():
                yield bytes(message)
            message.clear()
        else:
            unescaped = line[1:] if line.startswith(">From ") else line
            message += unescaped.encode("utf-8" if marked else "latin-1")
            check_document_size(len(message))
    yield bytes(message)


def apple_message(data: bytes) -> bytes:
    """The message in an .emlx, which has its length before it and a property list after it."""
    # The length is wrong once line ends have been converted.
    message = data.lstrip().lstrip(b"0123456789")
    at = message.rfind(b"<?xml")
    return message[:at] if at >= 0 and b"<plist" in message[at:] else message


def is_wanted_folder(name: str) -> bool:
    """Whether a Maildir inside another, whose name begins with a dot, is worth reading."""
    return not _UNWANTED_FOLDERS.search(name)
