"""Plain text: decoded, cleaned, and streamed in blocks with a paragraph on each line.

Hard-wrapped paragraphs are rejoined. In wrapped text, a line that stops in mid-sentence is nearly
always full: the next word would not have fitted. In a chat log, such lines have any length.
"""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from functools import partial
from io import IncrementalNewlineDecoder
from itertools import pairwise
from typing import IO
from unicodedata import normalize

from fewkeys.indexing.reading.prose import check_prose
from fewkeys.storage.decoding import Decoded, decode, decode_stream

BLOCK_SIZE = 1 << 20
_STRAYS = "\0\x1a"
_COLOUR_CODE = re.compile(r"\x1b\[[\d;]*m")  # in text saved from a terminal
_BEST_CUTS = ("\n\n", ".\n", "\n", " ")
_CUT_WITHIN = 1 << 16

WIDTHS = range(36, 161)
_SAMPLE = 1 << 14
_NEARLY = 0.9  # proportional type and `fmt` leave lines a little short
_SENTENCE_END = re.compile(r"""[.!?…]["'”’»)\]]*$""")
_BROKEN_AT_HYPHEN = re.compile(r"\S-$")


@dataclass
class Findings:
    """What reading a file found out, besides its text."""

    chosen: str | None = None
    """The encoding that the person named, to be used in place of a guess."""
    name: str = ""
    """The file, or the member of an archive, that is being read."""
    encoding: str | None = None
    """The codec of the last text decoded. Formats such as PDF have none."""
    stray_characters: int = 0
    """How many NUL and Ctrl-Z characters became spaces."""
    joined_lines: int = 0
    """How many line breaks were taken for hard wrapping, and removed."""
    skipped: list[str] = field(default_factory=list)
    """A line for each member of an archive that could not be read."""
    doubts: dict[str, None] = field(default_factory=dict)
    """A line for each encoding that was guessed, or that did not fit."""

    def note(self, decoded: Decoded) -> None:
        if decoded.encoding != "ascii" or self.encoding is None:
            self.encoding = decoded.encoding
        if doubt := decoded.doubt(self.name):
            self.doubts[doubt] = None


def read_plain(file: IO[bytes], suffix: str, findings: Findings) -> Iterator[str]:
    for number, block in enumerate(_whole_paragraphs(_decoded_pieces(file, findings))):
        if not number:
            check_prose(block, suffix)
        yield paragraphs(block, findings)


def text_of(data: bytes, findings: Findings, declared: str | None = None) -> str:
    """Decode a whole file, and normalise its line ends.

    What a mailbox's message declares outranks the person's choice, which is one for all of them.
    """
    decoded = decode(data, None if declared else findings.chosen, declared)
    findings.note(decoded)
    text = decoded.text
    return IncrementalNewlineDecoder(None, translate=True).decode(text, final=True)


def cleaned(text: str, findings: Findings) -> str:
    for stray in _STRAYS:
        if stray in text:
            findings.stray_characters += text.count(stray)
            text = text.replace(stray, " ")
    return _COLOUR_CODE.sub("", text) if "\x1b" in text else text


def paragraphs(text: str, findings: Findings) -> str:
    """Text with a paragraph on each line, whether it was wrapped or not."""
    text = cleaned(text, findings)
    width = _wrapping_width(text)
    if width is None:
        return text
    # Composing a long run of accents takes quadratic time, and such a line is not wrapped.
    lines = (normalize("NFC", line) if len(line) < 1000 else line for line in text.split("\n"))
    unwrapped = unwrap(text if text.isascii() else "\n".join(lines), width)
    findings.joined_lines += text.count("\n") - unwrapped.count("\n")
    return unwrapped


def _decoded_pieces(file: IO[bytes], findings: Findings) -> Iterator[str]:
    line_ends = IncrementalNewlineDecoder(None, translate=True)
    for piece in decode_stream(iter(partial(file.read, BLOCK_SIZE), b""), findings.chosen):
        findings.note(piece)
        yield line_ends.decode(piece.text)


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


def _wrapping_width(text: str) -> int | None:
    """The width at which the text is wrapped, if it is."""
    start = max(0, len(text) - _SAMPLE) // 2  # past any title page and contents
    lines = [line.rstrip() for line in text[start : start + _SAMPLE].split("\n")]
    breaks = [pair for pair in pairwise(lines) if all(pair) and not _ends_sentence(pair[0])]
    if not breaks or not any(map(_ends_sentence, lines)):
        return None
    width = full_length([line for line, _ in breaks])
    if width not in WIDTHS:
        return None
    after_full = [after for line, after in breaks if _reach(line, after) > width * _NEARLY]
    continuations = sum(not after.lstrip()[0].isupper() for after in after_full)
    overlong = sum(len(line) > width * 1.2 for line in lines)
    is_wrapped = (
        len(after_full) > max(len(breaks) / 2, overlong * 3)
        and continuations >= len(after_full) / 3
    )
    return width if is_wrapped else None


def full_length(lines: Sequence[str]) -> int:
    """How long a full line is. A few may be longer, holding an address or a row of a table."""
    return sorted(map(len, lines))[len(lines) * 9 // 10]


def unwrap(text: str, width: int) -> str:
    """The text with a paragraph on each line."""
    lines = [line.rstrip() for line in text.split("\n")]
    parts = [lines[0]]
    for line, after in pairwise(lines):
        if line and after and _runs_on(line, after, width):
            parts += "" if _BROKEN_AT_HYPHEN.search(line[-2:]) else " ", after.lstrip()
        else:
            parts += "\n", after
    return "".join(parts)


def _runs_on(line: str, after: str, width: int) -> bool:
    reach = _reach(line, after)
    if _ends_sentence(line):
        return reach > width >= len(line) * _NEARLY
    return reach > width * (0.5 if after.lstrip()[0].islower() else _NEARLY)


def _reach(line: str, after: str) -> int:
    """How long the line would be with the next word on it."""
    return len(line) + 1 + len(after.split(maxsplit=1)[0])


def _ends_sentence(line: str) -> bool:
    return line.endswith(".") or bool(_SENTENCE_END.search(line[-4:]))
