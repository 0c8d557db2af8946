"""Many strings in one array, so that numpy can read all of them at once."""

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
