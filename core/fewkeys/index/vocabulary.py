"""An index's words, numbered so that a typed prefix is one range of ids."""

from bisect import bisect_left
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from fewkeys.prediction import Ranked
from fewkeys.text.folding import fold, prefix_range
from fewkeys.text.tokens import END, MARKERS, START, UNKNOWN

FIRST_WORD = len(MARKERS)
UNKNOWN_ID, START_ID, END_ID = map(MARKERS.index, (UNKNOWN, START, END))
MOST_WORDS = 1_000_000
_LONGEST_LINE = 1000  # bytes, which no word of the tokenizer's comes near
_LONGEST_KEPT_PREFIX = 2  # these are few, and are asked for several times a word

Floats = NDArray[np.float32]


def line_ends(text: NDArray[np.uint8]) -> NDArray[np.intp]:
    """Of stored words. None may be empty or hold a control code, which could steer a terminal."""
    ends = np.flatnonzero(text <= ord(" "))
    sizes = np.diff(ends, prepend=-1, append=len(text)) - 1
    if not ((text[ends] == ord("\n")).all() and 0 < sizes.min() <= sizes.max() <= _LONGEST_LINE):
        raise ValueError("the words are damaged")
    return ends


def sort_key(word: str) -> tuple[str, str]:
    return fold(word), word


class Vocabulary:
    """The markers, then spellings in the order of `sort_key`."""

    def __init__(self, words: list[str], popularity: Floats) -> None:
        self.words = words
        self.ids = dict(zip(self.words, range(len(self.words)), strict=True))
        self.popularity = popularity
        """Each word's probability when nothing is known of its context."""
        self._ranges: dict[str, tuple[int, int]] = {"": (FIRST_WORD, len(words))}

    def __len__(self) -> int:
        return len(self.words)

    @cached_property
    def keys(self) -> list[str]:
        # Most words are their own key, and sharing those strings saves megabytes.
        return [(w if w.islower() else w.lower()) if w.isascii() else fold(w) for w in self.words]

    @cached_property
    def capitals(self) -> NDArray[np.bool_]:
        """Which words begin with a capital letter."""
        return np.strings.isupper(np.array(self.words, dtype="U1"))

    def starting(self, prefix: str) -> tuple[int, int]:
        """The range of ids whose keys begin with a folded prefix."""
        if not (found := self._ranges.get(prefix)):
            found = prefix_range(self.keys, prefix, FIRST_WORD)
            if len(prefix) <= _LONGEST_KEPT_PREFIX:
                self._ranges[prefix] = found
        return found

    def ranked(
        self,
        probabilities: NDArray[np.floating],
        prefix: str,
        capitals_only: bool = False,
        first: int = 0,
    ) -> Ranked:
        """The words whose keys begin with a folded prefix, by probabilities from id `first` on."""
        start, stop = self.starting(prefix)
        if start == stop:
            return
        left = probabilities[start - first : stop - first]
        left = left * self.capitals[start:stop] if capitals_only else left.copy()
        # Few are ever taken, and a vectorized argmax for each costs far less than a sort.
        while probability := left.item(best := int(left.argmax())):
            yield self.words[start + best], probability
            left[best] = 0

    def find(self, word: str, opens_sentence: bool = False) -> int:
        """The id of a token, however it was typed, or `UNKNOWN_ID`."""
        exact = self.ids.get(word)
        if exact is not None and not (
            opens_sentence and word[:1].isupper() and word[1:] == word[1:].lower()
        ):
            return exact
        lower = word.lower()
        if exact and len(word) == 1 and lower not in self.ids:  # so a launch needs no keys for "I"
            return exact
        ids = self.spellings(fold(word))
        if len(ids) == 1:
            return ids[0]
        return max(
            ids,
            key=lambda id_: (self.words[id_].lower() == lower, self.popularity[id_]),
            default=UNKNOWN_ID,
        )

    def spellings(self, key: str) -> range:
        """The ids of the words that fold to exactly this key."""
        keys = self.keys
        start = stop = bisect_left(keys, key, FIRST_WORD)
        while stop < len(keys) and keys[stop] == key:
            stop += 1
        return range(start, stop)
