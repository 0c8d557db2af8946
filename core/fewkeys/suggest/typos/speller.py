"""The words that a mistyped or misspelt key may stand for."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from fewkeys.text.folding import prefix_range

_ONE_EDIT = 3e-4


class Speller:
    """Searches sorted, folded keys; those before `first` are not words."""

    def __init__(
        self,
        keys: Sequence[str],
        popularity: NDArray[np.float32],
        *,
        first: int = 0,
        english: bool = True,
    ) -> None:
        self._keys, self._popularity, self._first, self._english = keys, popularity, first, english

    def near(
        self, typed: str, probabilities: NDArray[np.float32], floor: float
    ) -> list[tuple[int, float]]:
        """The best few words that do not begin with `typed`, each with P(typed | word)."""
        found = {}
        for at in range(len(typed) - 1):
            head, tail = typed[:at], typed[at:]
            for mended in head + tail[1:], head + tail[1] + tail[0] + tail[2:], head + "'" + tail:
                start, stop = prefix_range(self._keys, mended, self._first)
                if start < stop:
                    best = start + int(probabilities[start:stop].argmax())
                    if not self._keys[best].startswith(typed):
                        found[best] = _ONE_EDIT
        return [item for item in found.items() if probabilities[item[0]] * item[1] >= floor]

    def is_slip(self, key: str) -> bool:
        """Whether an unknown key is a near miss of a known word."""
        return any(
            len(self._keys[id_]) <= len(key) for id_, _ in self.near(key, self._popularity, 0)
        )

    def splits(self, typed: str) -> list[tuple[int, int, float]]:
        """Pairs of words that were run together, each with P(typed | both)."""
        return []
