"""The figures of a text's n-grams, from the indexer's counts."""

import math
from collections.abc import Callable, Iterator
from pathlib import Path

import numpy as np

from fewkeys.analysis.corpus.figures import LISTED, FrequencyList, NgramStatistics, Share
from fewkeys.analysis.corpus.tokenized import Text, TokenizedCorpus
from fewkeys.index.model import ORDERS
from fewkeys.index.vocabulary import END_ID, FIRST_WORD
from fewkeys.indexing.backoff_model import AnyInts, BackoffModel, Ints
from fewkeys.indexing.counting import count_ngrams
from fewkeys.indexing.counts import Counts, spectrum_of
from fewkeys.indexing.spellings import WordMap

_LONGEST = ORDERS[-1]
_TOKENS_FOR_REPEATS = 200_000
_MEMORY_BESIDES = 450_000_000  # most of it for the spellings of a large corpus
_MEMORY_PER_NGRAM = 120  # kept, or being sorted
_FEWEST_NGRAMS = 500_000


class TextCounter:
    """Counts a text's words when it is made, and its n-grams on demand."""

    def __init__(self, corpus: TokenizedCorpus, text: Text, word_map: WordMap) -> None:
        self._corpus, self._text, self._word_map = corpus, text, word_map
        self.counts: Ints = np.zeros(len(word_map.words), np.int64)
        self._totals = np.zeros(_LONGEST + 1, np.int64)  # by order
        for ids in corpus.streams(text, word_map):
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
    ) -> list[NgramStatistics]:
        used = self._used()
        word_map = self._narrowed(used)
        counts = count_ngrams(
            self._corpus.streams(self._text, word_map),
            word_map,
            _LONGEST,
            # All are counted, but only those that could be among the commonest need be kept.
            min_count=1 + math.isqrt(self._totals[1] // _TOKENS_FOR_REPEATS),
            most=max((memory - _MEMORY_BESIDES) // _MEMORY_PER_NGRAM, _FEWEST_NGRAMS),
            workers=workers,
            scratch=scratch,
            progress=progress,
        )
        return [
            _figures(self._word_map.words, self._totals.item(order), used[rows], *rest)
            for order, (rows, *rest) in enumerate(_by_order(counts), 1)
        ]

    def _used(self) -> Ints:
        """The markers and this text's words, commonest first: small ids are quicker to count."""
        seen = FIRST_WORD + np.flatnonzero(self.counts[FIRST_WORD:])
        return np.append(np.arange(FIRST_WORD), seen[np.argsort(-self.counts[seen])])

    def _narrowed(self, used: Ints) -> WordMap:
        word_map = self._word_map
        ids = np.zeros(len(word_map.words), np.min_scalar_type(len(used) - 1))
        ids[used] = np.arange(len(used))
        words = [word_map.words[id_] for id_ in used.tolist()]
        return WordMap(words, self.counts[used], ids[word_map.inside], ids[word_map.opening])


def _by_order(counts: Counts) -> Iterator[tuple[AnyInts, Ints, Ints]]:
    """The kept n-grams as rows of ids, their counts, and the spectrum of all."""
    seen = np.flatnonzero(counts.unigrams)
    yield seen[:, np.newaxis], counts.unigrams[seen], spectrum_of(counts.unigrams[seen])
    nothing = np.empty(0)
    tree = BackoffModel(counts.words, nothing, [counts.level(order, nothing) for order in ORDERS])
    for order, level in enumerate(counts.levels, 2):
        yield tree.ngram_words(order), level.raw.counts, level.raw.spectrum


def _figures(
    words: list[str], total: int, rows: AnyInts, counts: Ints, spectrum: Ints
) -> NgramStatistics:
    distinct, once_only = int(spectrum[1:].sum()), int(spectrum[1])
    wordy = np.flatnonzero((rows >= FIRST_WORD).all(axis=1))
    commonest = _commonest(words, rows[wordy], counts[wordy])
    ten = [count for _, count in commonest[:10]]
    share = Share.of(len(ten), distinct, sum(ten), total)
    return NgramStatistics(
        rows.shape[1], total, distinct, distinct - once_only, once_only, commonest, share
    )


def _commonest(words: list[str], rows: AnyInts, counts: Ints) -> FrequencyList:
    """The commonest n-grams, with ties in a repeatable order."""
    lowest = np.sort(counts)[-LISTED:][:1].sum()
    rows, counts = rows[counts >= lowest], counts[counts >= lowest]
    best = np.lexsort([*rows.T[::-1], -counts])[:LISTED]
    return [(" ".join(words[id_] for id_ in rows[at]), int(counts[at])) for at in best]
