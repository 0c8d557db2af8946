"""Plain text, streamed in blocks of whole paragraphs."""

import re
from collections.abc import Iterable, Iterator
from functools import partial
from io import IncrementalNewlineDecoder
from typing import IO
from unicodedata import normalize

from fewkeys.indexing.reading.findings import Findings
from fewkeys.indexing.reading.wrapping import unwrap, wrapping_width
from fewkeys.storage.decoding import decode, decode_stream

BLOCK_SIZE = 1 << 20
_STRAYS = "\0\x1a"
_COLOUR_CODE = re.compile(r"\x1b\[[\d;]*m")  # in text saved from a terminal
_BEST_CUTS = ("\n\n", ".\n", "\n", " ")
_CUT_WITHIN = 1 << 16


def read_plain(file: IO[bytes], findings: Findings) -> Iterator[str]:
    for block in _whole_paragraphs(_decoded_pieces(file, findings)):
        yield paragraphs(block, findings)


def text_of(data: bytes, findings: Findings) -> str:
    """A file that is parsed whole, as text."""
    text, findings.encoding = decode(data)
    return IncrementalNewlineDecoder(None, translate=True).decode(text, final=True)


def paragraphs(text: str, findings: Findings) -> str:
    """Text with a paragraph on each line, whether it was wrapped or not."""
    for stray in _STRAYS:
        if stray in text:
            findings.stray_characters += text.count(stray)
            text = text.replace(stray, " ")
    if "\x1b" in text:
        text = _COLOUR_CODE.sub("", text)
    width = wrapping_width(text)
    if width is None:
        return text
    unwrapped = unwrap(normalize("NFC", text), width)
    findings.joined_lines += text.count("\n") - unwrapped.count("\n")
    return unwrapped


def _decoded_pieces(file: IO[bytes], findings: Findings) -> Iterator[str]:
    line_ends = IncrementalNewlineDecoder(None, translate=True)
    for text, encoding in decode_stream(iter(partial(file.read, BLOCK_SIZE), b"")):
        if encoding != "ascii" or findings.encoding is None:
            findings.encoding = encoding
        yield line_ends.decode(text)


def _whole_paragraphs(pieces: Iterable[str]) -> Iterator[str]:
    held = ""
    for piece in pieces:
        cut = _last_cut(held)
        if cut:
            yield held[:cut]
        held = held[cut:] + piece
    if held:
        yield held


def _last_cut(text: str) -> int:
    for mark in _BEST_CUTS:
        at = text.rfind(mark, -_CUT_WITHIN)
        if at >= 0:
            return at + len(mark)
    return len(text)
