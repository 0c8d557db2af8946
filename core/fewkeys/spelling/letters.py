"""Letters as numbers, so that numpy can read many words at once.

`Strings` holds UTF-16 units. `numbers` maps those to a small alphabet, which indexes the tables of
rules. All letters outside it share one number.
"""

from collections.abc import Sequence
from typing import Self

import numpy as np
from numpy.typing import NDArray

END = ord("\n")
Units = NDArray[np.uint16]


def units(text: str) -> Units:
    return np.frombuffer(text.encode("utf-16-le", "surrogatepass"), "<u2")


class Strings:
    """In `flat`, every string stands between two `END`s."""

    def __init__(self, flat: Units) -> None:
        self.flat = flat
        breaks = np.flatnonzero(flat == END)
        self._before, self._after = breaks[:-1], breaks[1:]

    @classmethod
    def of(cls, strings: Sequence[str]) -> Self:
        return cls(units("\n".join(["", *strings, ""])))

    def __len__(self) -> int:
        return len(self._before)

    def lengths(self, ids: NDArray[np.intp]) -> NDArray[np.intp]:
        return self._after[ids] - self._before[ids] - 1

    def column(self, at: int) -> Units:
        """Each string's letter at a position, or `END`."""
        return self.flat.take(np.minimum(self._before + (at + 1), self._after))

    def beginnings(self, ids: NDArray[np.intp], size: int) -> Units:
        """A column for each id: `END`, then its first `size` letters, padded with `END`."""
        places: NDArray[np.intp] = np.arange(size + 1)[:, None] + self._before[ids]
        return self.flat.take(np.minimum(places, self._after[ids], out=places))


EDGE = "\n"
"""Stands before a word's first letter and after its last."""
NAMED = EDGE + "abcdefghijklmnopqrstuvwxyz'"
COUNT = len(NAMED) + 1

_NUMBERS = np.array([NAMED.find(chr(unit)) % COUNT for unit in range(128)], np.uint16)


def numbers(letters: Units) -> NDArray[np.uint16]:
    return _NUMBERS.take(letters, mode="clip")


def triples(numbers: NDArray[np.uint16]) -> NDArray[np.uint16]:
    """Each three letters in a row as one number: their cell in a table with three axes."""
    return (numbers[:-2] * COUNT + numbers[1:-1]) * COUNT + numbers[2:]


def among(*choices: str | None) -> tuple[NDArray[np.intp] | slice, ...]:
    """An index to a table's cells, from the letters allowed on each axis; `None` allows all."""
    axes = iter(np.ix_(*[list(map(NAMED.index, choice)) for choice in choices if choice]))
    return tuple([next(axes) if choice else slice(None) for choice in choices])
