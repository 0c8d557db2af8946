"""What a text shows before it is tokens: its lines, and what the tokenizer does not spell."""

from collections import Counter
from dataclasses import dataclass, field
from functools import cache, lru_cache

import numpy as np

from fewkeys.text.tokens import LONGEST_CHUNK, NUMBER, UNKNOWN, scan

_FIRST_UNSPACED = "\u0e00"  # Thai; Lao, Burmese, Khmer, Japanese and Chinese come after it


@dataclass
class Surface:
    lines: int = 0
    characters: int = 0
    longest_line: int = 0
    numbers: Counter[str] = field(default_factory=Counter)
    unspaced: Counter[str] = field(default_factory=Counter)
    """Runs of letters in scripts that put no spaces between words."""

    def read(self, block: bytes) -> None:
        """Take in some whole lines of UTF-8."""
        text = block.decode()
        lengths = list(map(len, text.split("\n")))
        self.lines += len(lengths) - 1
        self.characters += len(text)
        self.longest_line = max(self.longest_line, *lengths)
        for chunk, times in _chunks_worth_a_look(block).items():
            for marker, written in _unspelled(chunk):
                (self.numbers if marker == NUMBER else self.unspaced)[written] += times

    def include(self, other: "Surface") -> None:
        self.lines += other.lines
        self.characters += other.characters
        self.longest_line = max(self.longest_line, other.longest_line)
        self.numbers.update(other.numbers)
        self.unspaced.update(other.unspaced)


def _chunks_worth_a_look(block: bytes) -> Counter[bytes]:
    kinds = np.frombuffer(block.translate(_byte_kinds()), np.uint8)
    spaces = np.append(-1, np.flatnonzero(kinds == ord(" ")))
    after = np.unique(spaces.searchsorted(np.flatnonzero(kinds == ord("0"))))
    starts, stops = (spaces[after - 1] + 1).tolist(), spaces[after].tolist()
    return Counter([block[start:stop] for start, stop in zip(starts, stops, strict=True)])


@cache
def _byte_kinds() -> bytes:
    """A table that makes white space " ", and "0" of what may begin a digit or unspaced letter."""
    digits = {each.encode()[0] for each in map(chr, range(0xE00)) if each.isdecimal()}
    telling = digits | set(range(0xE0, 0x100)) - {0xE2}  # that one begins dashes and quotes
    return bytes(
        ord(" " if bytes([byte]).isspace() else "0" if byte in telling else "a")
        for byte in range(256)
    )


@lru_cache(maxsize=1 << 16)
def _unspelled(chunk: bytes) -> list[tuple[str, str]]:
    found = []
    for part in chunk.decode().split():
        for token, start, end in scan(part):
            written = part[start:end][:LONGEST_CHUNK]
            is_unspaced = (
                token == UNKNOWN and written[0] >= _FIRST_UNSPACED and written[0].isalpha()
            )
            if token == NUMBER or is_unspaced:
                found.append((token, written))
    return found
