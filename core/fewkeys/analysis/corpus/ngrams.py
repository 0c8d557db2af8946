"""The figures of a text's n-grams, from the indexer's counts."""

import math
from collections.abc import Callable, Iterator
from pathlib import Path

import numpy as np

from fewkeys.analysis.corpus.figures import LISTED, Listing, Ngrams, Share
from fewkeys.analysis.corpus.survey import Survey, Text
from fewkeys.index.model import ORDERS
from fewkeys.index.vocabulary import END_ID, FIRST_WORD
from fewkeys.indexing.backoff_model import AnyInts, BackoffModel, Ints
from fewkeys.indexing.counting import count_ngrams
from fewkeys.indexing.counts import Counts, spectrum_of
from fewkeys.indexing.spellings import Coding

_LONGEST = ORDERS[-1]
_TOKENS_FOR_REPEATS = 200_000
_MEMORY_BESIDES = 450_000_000  # most of it for the spellings of a large corpus
_MEMORY_PER_NGRAM = 120  # kept, or being sorted
_FEWEST_NGRAMS = 500_000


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
        self,
        memory: int,
        workers: int,
        scratch: Path | None,
        progress: Callable[[float], object] = float,
    ) -> list[Ngrams]:
        used = self._used()
        coding = self._narrowed(used)
        counts = count_ngrams(
            self._survey.streams(self._text, coding),
            coding,
            _LONGEST,
            # All are counted, but only those that could be among the commonest need be kept.
            min_count=1 + math.isqrt(self._totals[1] // _TOKENS_FOR_REPEATS),
            most=max((memory - _MEMORY_BESIDES) // _MEMORY_PER_NGRAM, _FEWEST_NGRAMS),
            workers=workers,
            scratch=scratch,
            progress=progress,
        )
        return [
            _figures(self._coding.words, self._totals.item(order), used[rows], *rest)
            for order, (rows, *rest) in enumerate(_by_order(counts), 1)
        ]

    def _used(self) -> Ints:
        """The markers and this text's words, commonest first: small ids are quicker to count."""
        seen = FIRST_WORD + np.flatnonzero(self.counts[FIRST_WORD:])
        return np.append(np.arange(FIRST_WORD), seen[np.argsort(-self.counts[seen])])

    def _narrowed(self, used: Ints) -> Coding:
        coding = self._coding
        ids = np.zeros(len(coding.words), np.min_scalar_type(len(used) - 1))
        ids[used] = np.arange(len(used))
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
