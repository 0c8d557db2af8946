"""What can be chosen when building an index."""

import os
import re
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import NamedTuple

from fewkeys.errors import FewkeysError
from fewkeys.index.model import ORDERS
from fewkeys.index.vocabulary import FIRST_WORD, MOST_WORDS
from fewkeys.storage.encodings import codec
from fewkeys.text.languages import AUTOMATIC, language

MEGABYTE = 1_000_000
SMALLEST_SIZE = 10_000
LEAST_MEMORY = 500 * MEGABYTE
_MEMORY_FOR_CLASSES = 1500 * MEGABYTE
_UNITS = {"G": 1000 * MEGABYTE, "M": MEGABYTE, "K": 1000, "": 1}


class Favour(NamedTuple):
    """An interpolation weight for a model of just the files whose names match a pattern."""

    share: float
    patterns: tuple[str, ...]


@dataclass(frozen=True)
class BuildOptions:
    order: int = 4
    language: str = AUTOMATIC
    """A code such as `de`. By default it is found from the first text that is read."""
    smoothing: str = "kneser-ney"
    min_count: int | None = None
    """Rarer words and n-grams are left out. By default a small corpus keeps all of its own."""
    vocabulary: int = 65_000
    """The most words. Up to this many, an id takes two bytes and a 4-gram one machine word."""
    size: int = 20 * MEGABYTE
    """The most bytes that the index may take."""
    memory: int = 2000 * MEGABYTE
    sample: float = 1.0
    """The share of lines to read."""
    seed: int = 0
    """Decides which lines are in the sample."""
    block: tuple[Path, ...] = ()
    """Lists of words to leave out."""
    dictionaries: tuple[Path, ...] = ()
    """Word lists or Hunspell dictionaries. A word that is in none of them is left out."""
    favour: tuple[Favour, ...] = ()
    word_classes: bool = False
    """Whether to learn words' topics and roles, which is slow and needs much text."""
    keep_secrets: bool = False
    """Whether to index what is said about passwords and the like, as in a public corpus."""
    encoding: str | None = None
    """For files that are not in Unicode, in place of a guess."""
    file_encodings: tuple[tuple[str, str], ...] = ()
    """Real paths of files, each with an encoding of its own."""

    def encoding_of(self, path: Path) -> str | None:
        own = self._encodings_by_path
        return own.get(os.path.realpath(path), self.encoding) if own else self.encoding

    @cached_property
    def _encodings_by_path(self) -> dict[str, str]:
        return dict(self.file_encodings)

    def __post_init__(self) -> None:
        for name in {self.encoding, *self._encodings_by_path.values()} - {None}:
            codec(str(name))
        if self.language != AUTOMATIC:
            language(self.language)
        most_words = MOST_WORDS - FIRST_WORD
        shares = [share for share, _ in self.favour]
        for holds, rule in (
            (self.order in ORDERS, f"the order must be from {ORDERS[0]} to {ORDERS[-1]}"),
            (self.min_count is None or self.min_count > 0, "the minimum count must be 1 or more"),
            (0 < self.vocabulary <= most_words, f"the vocabulary must be 1 to {most_words} words"),
            (self.size >= SMALLEST_SIZE, f"the size must be {SMALLEST_SIZE // 1000}K or more"),
            (self.memory >= LEAST_MEMORY, f"memory must be {LEAST_MEMORY // MEGABYTE}M or more"),
            (0 < self.sample <= 1, "the sample must be a share above 0 and at most 1, such as 0.1"),
            (min(shares, default=1) > 0 and sum(shares) < 1, "favoured shares must sum to below 1"),
            (
                not shares or self.smoothing != "stupid-backoff",
                "Stupid Backoff cannot favour files",
            ),
            (
                not self.word_classes or self.memory >= _MEMORY_FOR_CLASSES,
                f"word classes need {size_text(_MEMORY_FOR_CLASSES)} of memory",
            ),
        ):
            if not holds:
                raise FewkeysError(rule)


def favour(text: str) -> Favour:
    """Read one written as `0.2=letters*,diary.txt`."""
    share, patterns = text.split("=", 1)
    return Favour(float(share), tuple(patterns.split(",")))


def byte_size(text: str) -> int:
    """The bytes in a size such as `500K`, `20 MB` or `1.5G`."""
    match = re.fullmatch(r"(\d{1,15}(?:\.\d+)?) ?([KMG]?)I?B?", text.upper())
    if not match:
        raise ValueError(text)
    return int(float(match[1]) * _UNITS[match[2]])


def size_text(size: int) -> str:
    unit = next((unit for unit, bytes_ in _UNITS.items() if size >= bytes_), "")
    return f"{round(size / _UNITS[unit], 1):g} {unit}B"
