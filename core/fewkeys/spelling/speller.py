"""The words that a mistyped or misspelt key may stand for, and how likely each mistake is."""

from bisect import bisect_left, bisect_right
from collections.abc import Sequence
from functools import cached_property
from heapq import nlargest
from math import exp

import numpy as np
from numpy.typing import NDArray

from fewkeys.spelling.edit_distance import edit_costs
from fewkeys.spelling.inflections import regular_stems
from fewkeys.spelling.letters import Strings, units
from fewkeys.spelling.short_list import ShortLister
from fewkeys.text.folding import prefix_range
from fewkeys.text.tokens import LONGEST_WORD

# Costs are in nats, as in `mistakes`.
_GOING_WRONG = 2.1
_UNFINISHED = 2.2  # most mistakes are found in words that the person takes to be whole
_TWO_LETTERS = 1.2  # so few are most often just a start
_SOUNDING_ALIKE = -0.85  # for each degree of a short list's `likeness`
_RUN_TOGETHER = 5.0
_LIKELIEST = exp(-_GOING_WRONG - 2 * _SOUNDING_ALIKE)

_MOST_DROPPED = 4
_MOST_FOUND = 12
_MOST_SPLITS = 2
_COMMON = 1e-3
_NOTHING = np.empty(0, np.intp), np.empty(0, np.float32)

_NEW_WORD, _EACH_NEW_LETTER = 1e-4, 0.15
# To be called a slip takes more evidence than to be offered a correction: a slip is never learned.
_SLIP_BAR, _SLIP_BAR_EACH_LETTER = 3e-5, 0.4
_NEW_FORM = 0.5  # of the probability of its stem


def new_word_probability(key: str) -> float:
    """How likely it is that unknown letters are meant just as they stand."""
    return _NEW_WORD * _EACH_NEW_LETTER ** len(key)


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

    @cached_property
    def _words(self) -> Strings:
        return Strings.of(self._keys)

    @cached_property
    def _short_lister(self) -> ShortLister:
        return ShortLister(self._words, by_sound=self._english)

    def near(
        self, typed: str, probabilities: NDArray[np.float32], floor: float
    ) -> list[tuple[int, float]]:
        """The best few ids of words that do not begin with `typed`, each with P(typed | word).

        `typed` may be all of the word or its beginning. Words are ranked by their probability times
        P(typed | word), and left out if that is under `floor`.
        """
        ids, chances = self._search(typed, probabilities, floor, is_finished=False)
        scores = chances * probabilities.take(ids)
        best = np.argsort(-scores)[:_MOST_FOUND]
        best = best[scores[best] >= floor]
        return list(zip(ids[best].tolist(), chances[best].tolist(), strict=True))

    def is_misspelling(self, key: str) -> bool:
        """Whether a key is unknown, and likelier a mistake for a known word than a new word."""
        if self._knows(key):
            return False
        bar = _SLIP_BAR * _SLIP_BAR_EACH_LETTER ** len(key)
        for stem in regular_stems(key, self._knows) if self._english else ():
            bar += _NEW_FORM * self._popularity.item(self._commonest(stem))
        ids, chances = self._search(key, self._popularity, bar, is_finished=True)
        return bool((chances * self._popularity.take(ids) > bar).any())

    def splits(self, typed: str) -> list[tuple[int, int, float]]:
        """The ids of two words that were run together, with P(typed | both).

        The second may be unfinished.
        """
        found = []
        for cut in range(1, min(len(typed), LONGEST_WORD)):
            start, stop = self._starting(typed[:cut])
            if start == stop:
                break
            if self._stands_alone(typed[:cut]):
                first = self._commonest(typed[:cut])
                found += [(first, *second) for second in self._second_words(typed[cut:])]
        popularity = self._popularity.item
        return nlargest(_MOST_SPLITS, found, lambda f: popularity(f[0]) * popularity(f[1]) * f[2])

    def _search(
        self, typed: str, probabilities: NDArray[np.float32], floor: float, *, is_finished: bool
    ) -> tuple[NDArray[np.intp], NDArray[np.float32]]:
        """A short list of ids, and P(typed | word) for each."""
        wanted = probabilities >= floor / _LIKELIEST
        wanted[: self._first] = False
        if not is_finished:
            wanted[slice(*self._starting(typed))] = False
        if not (2 <= len(typed) <= LONGEST_WORD and wanted.any()):
            return _NOTHING
        text = units(f"\n{typed}\n")
        ids, likeness = self._short_lister.choose(text, wanted, probabilities)
        if not len(ids):
            return _NOTHING
        size = len(typed) + _MOST_DROPPED
        costs = edit_costs(text, self._words.beginnings(ids, size + 1), self._english)
        is_cut_short = np.arange(size + 1)[:, None] != self._words.lengths(ids)
        costs[is_cut_short] += np.inf if is_finished else _UNFINISHED
        going_wrong = _GOING_WRONG + _TWO_LETTERS * (len(typed) == 2)
        return ids, np.exp(-(going_wrong + costs.min(axis=0) + _SOUNDING_ALIKE * likeness))

    def _second_words(self, rest: str) -> list[tuple[int, float]]:
        start, stop = self._starting(rest)
        found = []
        if self._stands_alone(rest):
            found.append((self._commonest(rest), exp(-_RUN_TOGETHER)))
        if start < stop and len(rest) > 1:
            commonest = start + int(self._popularity[start:stop].argmax())
            if self._keys[commonest] != rest:
                found.append((commonest, exp(-_RUN_TOGETHER - _UNFINISHED)))
        return found

    def _stands_alone(self, key: str) -> bool:
        """Whether it is a word. Any letter may be in an index, but few are words as "a" is."""
        return self._knows(key) and (
            len(key) > 1 or self._popularity.item(self._commonest(key)) > _COMMON
        )

    def _commonest(self, key: str) -> int:
        """The id of a known key's usual word: "us" rather than "US"."""
        start = bisect_left(self._keys, key, self._first)
        stop = bisect_right(self._keys, key, start)
        return max(range(start, stop), key=self._popularity.item)

    def _starting(self, prefix: str) -> tuple[int, int]:
        return prefix_range(self._keys, prefix, self._first)

    def _knows(self, key: str) -> bool:
        at = bisect_left(self._keys, key, self._first)
        return at < len(self._keys) and self._keys[at] == key
