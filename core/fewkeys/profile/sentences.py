"""The sentences that a person has written more than once. Of the rest only a checksum is kept."""

from bisect import bisect_left
from collections.abc import Callable, Iterator, Sequence
from functools import cached_property
from typing import NamedTuple
from zlib import crc32

from fewkeys.text.folding import fold
from fewkeys.text.tokens import WORD, pattern

FEWEST_WORDS, LONGEST = 4, 200  # words; characters
MOST_ROWS = 5000
_HALF_LIFE = 60_000  # words
_MOST_MATCHES = 50
WORDS = pattern(WORD)


class StoredSentence(NamedTuple):
    uses: int
    stamp: int
    """The profile's clock at its last use."""
    text: str = ""
    """As it was last written. Empty until the second use."""

    def weight(self, clock: int) -> float:
        """Its uses after the first, which fade."""
        return (self.uses - 1) * float(0.5 ** (max(clock - self.stamp, 0) / _HALF_LIFE))


def key_of(text: str) -> str:
    """Capitals and punctuation make no other sentence of it."""
    return fold(" ".join(WORDS().findall(text)))


def ends_with(sentence: str, ending: str) -> bool:
    return f" {key_of(sentence)}".endswith(f" {key_of(ending)}")


def checksum_of(text: str) -> int:
    return crc32(key_of(text).encode())


class Sentences:
    def __init__(self, rows: dict[int, StoredSentence]) -> None:
        self.rows = rows
        """By checksum."""
        self.changed: set[int] = set()

    def count(self, text: str, clock: int) -> None:
        uses = known.uses + 1 if (known := self.rows.get(checksum_of(text))) else 1
        self.put(checksum_of(text), StoredSentence(uses, clock, text if uses > 1 else ""))

    def put(self, checksum: int, sentence: StoredSentence) -> None:
        self.rows[checksum] = sentence
        self.changed.add(checksum)
        if sentence.text:
            self.__dict__.pop("_sorted", None)
        if len(self.rows) > MOST_ROWS:
            rows, clock = self.rows, sentence.stamp
            by_worth = sorted(rows, key=lambda each: (rows[each].weight(clock), rows[each].stamp))
            self._drop(by_worth[: MOST_ROWS // 10])

    def remove(self, is_unwanted: Callable[[str], bool]) -> list[str]:
        """Those whose text is unwanted. It gives their texts."""
        found = {n: row.text for n, row in self.rows.items() if row.text and is_unwanted(row.text)}
        self._drop(list(found))
        return list(found.values())

    @property
    def any_repeated(self) -> bool:
        return bool(self._sorted)

    def has_ending(self, text: str) -> bool:
        return " " in text and any(ends_with(key, text) for key, _ in self._sorted)

    def starting(self, prefix: str) -> Iterator[StoredSentence]:
        """The repeated ones whose keys begin so."""
        at = bisect_left(self._sorted, (prefix,))
        for key, checksum in self._sorted[at : at + _MOST_MATCHES]:
            if not key.startswith(prefix):
                return
            yield self.rows[checksum]

    @cached_property
    def _sorted(self) -> list[tuple[str, int]]:
        return sorted((key_of(row.text), n) for n, row in self.rows.items() if row.text)

    def _drop(self, checksums: Sequence[int]) -> None:
        for checksum in checksums:
            del self.rows[checksum]
        self.changed.update(checksums)
        self.__dict__.pop("_sorted", None)
