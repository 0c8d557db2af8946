"""An index's second tier: words with a frequency and no n-grams.

Among the others they would double the size of every follower, and slow every key. They are decoded
an initial at a time, when first asked for.
"""

from bisect import bisect_left
from functools import cache

import numpy as np

from fewkeys.index.vocabulary import FIRST_WORD, Floats, Vocabulary, line_ends
from fewkeys.storage.container import Sections
from fewkeys.text.folding import fold
from fewkeys.text.tokens import MARKERS


class RareWords:
    def __init__(self, sections: Sections) -> None:
        self._text = sections["rare_words"]
        self._frequencies: Floats = sections["rare_frequencies"]
        self._starts = np.concatenate([[0], line_ends(self._text) + 1, [len(self._text) + 1]])
        is_whole = len(self._frequencies) == len(self) and self._frequencies.dtype == np.float32
        if not (is_whole and ((self._frequencies >= 0) & (self._frequencies < 1)).all()):
            raise ValueError("the rare words do not fit their frequencies")
        self.highest_frequency = float(self._frequencies.max())
        self._with_initial = cache(self._decode)

    def __len__(self) -> int:
        return len(self._starts) - 1

    def with_initial_of(self, word: str) -> Vocabulary:
        """Their popularity is their frequency."""
        return self._with_initial(fold(word[:1])[:1])

    def frequency(self, word: str) -> float:
        words = self.with_initial_of(word)
        id_ = words.ids.get(word)
        return 0.0 if id_ is None else words.popularity.item(id_)

    def _decode(self, initial: str) -> Vocabulary:
        def initial_of(at: int) -> str:
            return fold(self._lines(at, at + 1))[:1]

        start = bisect_left(range(len(self)), initial, key=initial_of)
        stop = bisect_left(range(len(self)), initial + "\0", start, key=initial_of)
        words = self._lines(start, stop).split("\n") if start < stop else []
        return Vocabulary(
            [*MARKERS, *words], np.pad(self._frequencies[start:stop], (FIRST_WORD, 0))
        )

    def _lines(self, start: int, stop: int) -> str:
        return str(
            self._text[self._starts[start] : self._starts[stop] - 1].data, "utf-8", "replace"
        )
