"""A file as the documents in it: runs of lines between blank ones."""

import re
from collections.abc import Iterator
from pathlib import Path
from unicodedata import normalize

from fewkeys.indexing.reading import read_text

LONGEST_DOCUMENT = 50_000  # characters; a longer one is taken as several
_BLANK_LINES = re.compile(r"\n\s*\n")


def read_documents(path: Path) -> Iterator[str]:
    unfinished = ""
    for block in read_text(path):
        *finished, rest = _BLANK_LINES.split(unfinished + normalize("NFC", block.decode()))
        *whole, unfinished = pieces(rest, LONGEST_DOCUMENT)
        whole[:0] = [piece for text in finished for piece in pieces(text, LONGEST_DOCUMENT)]
        yield from filter(None, map(str.strip, whole))
    if unfinished.strip():
        yield unfinished.strip()


def pieces(text: str, longest: int) -> Iterator[str]:
    """All of a text, cut at line ends where it has them, or else at spaces."""
    start = 0
    while (stop := start + longest) < len(text):
        stop = text.rfind("\n", start, stop) + 1 or text.rfind(" ", start, stop) + 1 or stop
        yield text[start:stop]
        start = stop
    yield text[start:]
