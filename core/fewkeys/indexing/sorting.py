"""Counting the n-grams of one pile by sorting them, each packed into one 64-bit number.

From its highest bits down, the number holds a context (latest word first), the word that follows,
and the word before them all. Once sorted, runs of equal leading bits give a context's total and
an n-gram's count, and the changes within an n-gram's run give its adjusted count.
"""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from fewkeys.index.vocabulary import END_ID, START_ID
from fewkeys.indexing.backoff_model import AnyInts, Ints, keys_of
from fewkeys.indexing.counts import Frequencies, LevelCounts, spectrum_of

_Packed = NDArray[Any]  # uint64, which numpy's own types lose in a shift


class PileCounts:
    """The counts of some rows, for every order. `unigrams` has the raw and the adjusted ones."""

    def __init__(self, rows: AnyInts, vocabulary_size: int, min_counts: list[int]) -> None:
        self.levels: list[LevelCounts] = []
        self.unigrams = np.zeros((2, vocabulary_size), np.int64)
        self._bits = (vocabulary_size - 1).bit_length()
        self._last_word = np.uint64((1 << self._bits) - 1)
        self._parents: _Packed = np.zeros(1, np.uint64)  # the contexts kept in the level below
        self._unranked: _Packed | None = None
        order = rows.shape[1]
        contexts: _Packed = np.zeros(len(rows), np.uint64)
        for length, min_count in enumerate(min_counts, 2):
            earliest = rows[:, -length]
            contexts = self._fitted(self._packed(contexts, earliest), 1 + (length < order))
            ngrams = self._packed(contexts, rows[:, -1])
            if length == order:
                ngrams.sort()
                self._add_level(ngrams, None, min_count)
            else:
                widened = self._packed(ngrams, rows[:, -length - 1])
                widened.sort()
                self._add_level(widened >> self._bits, _changes(widened).cumsum(), min_count)
                inside = np.flatnonzero(earliest != END_ID)  # no n-gram spans two sentences
                rows, contexts = rows.take(inside, axis=0), contexts.take(inside)

    def _packed(self, numbers: _Packed, words: AnyInts) -> _Packed:
        packed = numbers << np.uint64(self._bits)
        packed |= words
        return packed

    def _fitted(self, contexts: _Packed, more_words: int) -> _Packed:
        """Contexts as they are if more words fit beside them, or else their ranks."""
        self._unranked = None
        if int(contexts.max(initial=0)).bit_length() + more_words * self._bits <= 64:
            return contexts
        self._unranked, ranks = np.unique(contexts, return_inverse=True)
        return ranks.view(np.uint64)

    def _spelled(self, contexts: _Packed) -> _Packed:
        return contexts if self._unranked is None else self._unranked[contexts]

    def _add_level(self, occurrences: _Packed, variety: Ints | None, min_count: int) -> None:
        """`variety` goes up along the sorted occurrences whenever the word before them changes."""
        bounds = np.flatnonzero(_changes(occurrences))
        ngrams, counts = occurrences.take(bounds[:-1]), np.diff(bounds)
        kept = np.flatnonzero(counts >= min_count)
        owners = ngrams.take(kept) >> self._bits
        is_first = _changes(owners)[:-1]
        contexts = owners[is_first]
        starts = occurrences.searchsorted(contexts << self._bits)
        stops = occurrences.searchsorted(contexts << self._bits | self._last_word, "right")
        spelled = self._spelled(contexts)
        earliest: _Packed = spelled & self._last_word
        raw = adjusted = Frequencies(counts.take(kept), stops - starts, spectrum_of(counts))
        if not self.levels:
            words = (ngrams & self._last_word).view(np.int64)
            self.unigrams[0] = np.bincount(words, counts, self.unigrams.shape[1])
            self.unigrams[1] = np.bincount(words, minlength=self.unigrams.shape[1])
        if variety is not None:
            opens = self._spelled(ngrams >> self._bits) & self._last_word == END_ID
            varieties = np.where(opens, counts, np.diff(variety.take(bounds)))
            totals = np.where(earliest == END_ID, raw.totals, variety[stops] - variety[starts])
            adjusted = Frequencies(varieties.take(kept), totals, spectrum_of(varieties))
        earliest[earliest == END_ID] = START_ID
        context_keys = keys_of(self._parents.searchsorted(spelled >> self._bits), earliest)
        ngram_keys = keys_of(is_first.cumsum() - 1, ngrams.take(kept) & self._last_word)
        self.levels.append(LevelCounts(context_keys, ngram_keys, raw, adjusted))
        self._parents = contexts


def _changes(values: _Packed) -> NDArray[np.bool_]:
    """Where a run of equal values begins, and one past the end."""
    changes = np.ones(len(values) + 1, np.bool_)
    np.not_equal(values[1:], values[:-1], out=changes[1:-1])
    return changes
