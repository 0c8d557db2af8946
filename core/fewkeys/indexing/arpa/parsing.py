"""An ARPA file's sections as arrays, a few megabytes at a time."""

import io
import re
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from itertools import groupby
from operator import itemgetter
from typing import IO

import numpy as np
from numpy.typing import NDArray

from fewkeys.errors import FewkeysError
from fewkeys.indexing.backoff_model import Floats, Listing
from fewkeys.indexing.chunks import WIDEST, ChunkNumbers, Places, SplitText

MOST_NGRAMS = 100_000_000
UNLISTED = -1
"""The id of a token that is in some n-gram and not among the unigrams."""

_BLOCK = 1 << 20
_LONGEST_LINE = 1 << 16
_MOST_HEADER_LINES = 1000
_COUNT = re.compile(rb"ngram\s+(\d\d?)\s*=\s*(\d{1,18})")
_HEADING = re.compile(rb"\\(?:(\d\d?)-grams:|end\\)")
_END = 0
_LOGARITHMS = (-99.0, 5.0)


class MalformedError(FewkeysError):
    """The message is a predicate: the caller puts the file's name before it."""


@dataclass(frozen=True)
class Arpa:
    tokens: list[bytes]
    listings: list[Listing]
    """Unigrams first. An id is a place in `tokens`."""


def parse(file: IO[bytes], highest_order: int) -> Arpa:
    text = io.TextIOWrapper(file, "latin-1")  # normalises line ends, and keeps all other bytes
    counts, line = _read_header(text)
    counts = counts[:highest_order]
    if sum(counts) > MOST_NGRAMS:
        raise MalformedError(f"has over {MOST_NGRAMS:,} n-grams: import it at a lower order")
    tokens = _Tokens()
    listings: list[Listing] = []
    for order, blocks in groupby(_blocks(text, line), itemgetter(0)):
        if order == _END or len(listings) == highest_order:
            break
        parts = [_parse_block(block, order, tokens, line) for _, line, block in blocks]
        listings.append(Listing(*map(np.concatenate, zip(*parts, strict=True))))
    else:
        raise MalformedError("is cut short: copy or download it again")
    found = [len(listing.ngrams) for listing in listings]
    if found + [0] * (len(counts) - len(found)) != counts:
        raise MalformedError(f"promises {counts} n-grams and lists {found}: make it again")
    return Arpa(list(tokens.ids), listings)


def _read_header(text: IO[str]) -> tuple[list[int], int]:
    """How many n-grams each order has, and the number of the line on which the unigrams begin."""
    counts: dict[int, int] = {}
    for number in range(1, _MOST_HEADER_LINES):
        line = text.readline(_LONGEST_LINE).encode("latin-1").strip()
        if match := _COUNT.fullmatch(line):
            counts[int(match[1])] = int(match[2])
        elif line == b"\\1-grams:" and counts:
            return [counts.get(order, 0) for order in range(1, max(counts) + 1)], number + 1
    raise MalformedError("is not an ARPA file: give the model as text, plain or compressed")


def _blocks(text: IO[str], line: int) -> Iterator[tuple[int, int, bytes]]:
    """Runs of whole lines within one section, each with its order and first line's number."""
    order = 1
    while block := (text.read(_BLOCK) + text.readline(_LONGEST_LINE)).encode("latin-1"):
        start = 0
        for heading in _HEADING.finditer(block):
            if block[heading.start() - 1 : heading.start()] in (b"\n", b""):
                yield order, line + block.count(b"\n", 0, start), block[start : heading.start()]
                if heading[1] and int(heading[1]) != order + 1:
                    raise MalformedError(
                        f"has its {int(heading[1])}-grams out of turn: make it again"
                    )
                order, start = int(heading[1] or _END), heading.end()
        yield order, line + block.count(b"\n", 0, start), block[start:]
        line += block.count(b"\n")


class _Tokens:
    """The unigrams' tokens, numbered in their order."""

    def __init__(self) -> None:
        self.ids: dict[bytes, int] = {}
        self._new = ChunkNumbers(lambda token: self.ids.setdefault(token, len(self.ids)))
        self._known = ChunkNumbers(lambda token: self.ids.get(token, UNLISTED))

    def numbers(self, order: int) -> ChunkNumbers:
        return self._new if order == 1 else self._known


def _parse_block(
    block: bytes, order: int, tokens: _Tokens, first_line: int
) -> tuple[NDArray[np.int32], Floats, Floats]:
    fields = SplitText(block + b"\n")
    line_ends = (fields.octets == ord("\n")).nonzero()[0]
    widths = np.diff(fields.starts.searchsorted(line_ends), prepend=0)
    lines = np.flatnonzero(widths)
    widths = widths[lines]
    firsts = widths.cumsum() - widths
    has_backoff = widths == order + 2
    is_sound = has_backoff | (widths == order + 1)
    probabilities = _powers(fields, firsts)
    backoffs = np.ones(len(firsts))
    backoffs[has_backoff] = _powers(fields, firsts[has_backoff] + order + 1)
    is_sound &= ~np.isnan(probabilities + backoffs)
    if not is_sound.all():
        line = first_line + lines[is_sound.argmin()]
        raise MalformedError(
            f"has no {order}-gram on line {line}: mend that line, or copy the file again"
        )
    at = (firsts[:, None] + np.arange(1, order + 1)).ravel()
    ngrams = tokens.numbers(order).of(fields, fields.starts.take(at), fields.stops.take(at))
    return ngrams.astype(np.int32).reshape(-1, order), np.minimum(probabilities, 1.0), backoffs


def _powers(fields: SplitText, at: Places) -> Floats:
    """Ten to the power of some fields, or NaN from the first on that is no number."""
    starts, stops = fields.starts.take(at), fields.stops.take(at)
    width = min(int((stops - starts).max(initial=1)), WIDEST)
    logarithms = fields.padded(starts, stops, width).view(f"S{width}").ravel().tolist()
    try:
        numbers = np.fromiter(map(float, logarithms), float, len(logarithms))
    except ValueError:
        numbers = np.full(len(logarithms), np.nan)
        with suppress(ValueError):
            for row, field in enumerate(logarithms):
                numbers[row] = float(field)
    np.power(10.0, numbers.clip(*_LOGARITHMS), out=numbers)
    return numbers
