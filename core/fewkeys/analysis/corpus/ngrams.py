"""The figures of a text's n-grams, from the indexer's counts."""

import math
from collections.abc import Callable, Iterator
from dataclasses import replace
from pathlib import Path

import numpy as np

from fewkeys.analysis.corpus.figures import LISTED, Listing, Ngrams, Share
from fewkeys.analysis.corpus.survey import Survey, Text
from fewkeys.index.model import ORDERS
from fewkeys.index.vocabulary import END_ID, FIRST_WORD
from fewkeys.indexing.backoff_model import AnyInts, BackoffModel, Ints
from fewkeys.indexing.counts import Counts, spectrum_of
from fewkeys.indexing.options import BuildOptions
from fewkeys.indexing.spellings import Coding
from fewkeys.indexing.stages import counts_for

_LONGEST = ORDERS[-1]
_TOKENS_FOR_REPEATS = 200_000


class Census:
    """How often each word of a coding occurs in a text, and from that its n-grams."""

    def __init__(self, survey: Survey, text: Text, coding: Coding) -> None:
        self._survey, self._text, self._coding = survey, text, coding
        self.counts: Ints = np.zeros(len(coding.words), np.int64)
        self._totals = np.zeros(_LONGEST + 1, np.int64)  # by order
        for ids in survey.streams(text, coding):
            self.counts += np.bincount(ids, minlength=len(self.counts))
            lengths = np.diff(np.flatnonzero(ids == END_ID), prepend=-1)  # with the end
            for order in range(1, _LONGEST + 1):
                self._totals[order] += np.maximum(lengths - max(order - 2, 0), 0).sum()

    def ngrams(
        self, options: BuildOptions, scratch: Path | None, progress: Callable[[float], object]
    ) -> list[Ngrams]:
        coding = self._own_coding()
        # All are counted, but only those that could be among the commonest need be kept.
        min_count = 1 + math.isqrt(self._totals[1] // _TOKENS_FOR_REPEATS)
        streams, options = (
            self._survey.streams(self._text, coding),
            replace(options, order=_LONGEST),
        )
        counts = counts_for(streams, coding, options, min_count, scratch, progress)
        return [
            _figures(counts.words, self._totals.item(order), *counted)
            for order, counted in enumerate(_by_order(counts), 1)
        ]

    def _own_coding(self) -> Coding:
        """Of just this text's words, as smaller ids are quicker to count."""
        coding, is_used = self._coding, self.counts > 0
        is_used[:FIRST_WORD] = True
        used = np.flatnonzero(is_used)
        ids = (is_used.cumsum() - 1).astype(np.min_scalar_type(len(used) - 1))
        words = [coding.words[id_] for id_ in used.tolist()]
        return Coding(words, self.counts[used], ids[coding.inside], ids[coding.opening])


def _by_order(counts: Counts) -> Iterator[tuple[AnyInts, Ints, Ints]]:
    """The kept n-grams as rows of ids, their counts, and the spectrum of all."""
    seen = np.flatnonzero(counts.unigrams)
    yield seen[:, np.newaxis], counts.unigrams[seen], spectrum_of(counts.unigrams[seen])
    nothing = np.empty(0)
    tree = BackoffModel(counts.words, nothing, [counts.level(order, nothing) for order in ORDERS])
    for order, level in enumerate(counts.levels, 2):
        yield tree.ngram_words(order), level.raw.counts, level.raw.spectrum


def _figures(words: list[str], total: int, rows: AnyInts, counts: Ints, spectrum: Ints) -> Ngrams:
    distinct, once_only = int(spectrum[1:].sum()), int(spectrum[1])
    wordy = np.flatnonzero((rows >= FIRST_WORD).all(axis=1))
    commonest = _commonest(words, rows[wordy], counts[wordy])
    ten = [count for _, count in commonest[:10]]
    share = Share.of(len(ten), distinct, sum(ten), total)
    return Ngrams(rows.shape[1], total, distinct, distinct - once_only, once_only, commonest, share)


def _commonest(words: list[str], rows: AnyInts, counts: Ints) -> Listing:
    """Ties are in alphabetical order."""
    lowest = np.sort(counts)[-LISTED:][:1].sum()
    rows, counts = rows[counts >= lowest], counts[counts >= lowest]
    best = np.lexsort([*rows.T[::-1], -counts])[:LISTED]
    return [(" ".join(words[id_] for id_ in rows[at]), int(counts[at])) for at in best]
