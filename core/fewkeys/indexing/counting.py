"""Counting a corpus's n-grams within a limit on memory, a pile at a time."""

import tempfile
from collections.abc import Callable, Iterable, Iterator
from pathlib import Path
from typing import NamedTuple

import numpy as np

from fewkeys.indexing.backoff_model import AnyInts, Ints, words_of
from fewkeys.indexing.counts import Counts, Frequencies, LevelCounts, at_least, joined, spectrum_of
from fewkeys.indexing.parallel import in_threads
from fewkeys.indexing.partitions import Piles
from fewkeys.indexing.sorting import PileCounts
from fewkeys.indexing.spellings import Coding


class _Counted(NamedTuple):
    levels: list[LevelCounts]
    unigrams: Ints
    min_counts: list[int]


def count_ngrams(
    streams: Iterable[AnyInts],
    coding: Coding,
    order: int,
    *,
    min_count: int = 1,
    most: int,
    workers: int = 1,
    scratch: Path | None = None,
    progress: Callable[[float], object] = float,
) -> Counts:
    """Count runs of word ids, each made of whole sentences that end in `END_ID`.

    At most `most` n-grams are kept: if need be the minimum count rises, for the longest first.
    """
    size = len(coding.words)
    most_rows = most // (3 * workers)  # so that sorting takes less memory than pruning will
    unigrams = np.zeros((2, size), np.int64)
    min_counts = [min_count] * (order - 1)
    kept: list[list[LevelCounts]] = []
    with tempfile.TemporaryFile(dir=scratch) as file:
        piles = Piles(file, order, coding.counts)
        piles.fill(streams, workers)

        def count_pile(pile: int) -> _Counted:
            floors = min_counts  # they may rise meanwhile
            if piles.can_slice(pile) and piles.rows_in(pile) > most_rows:
                return _count_slices(piles.slices(pile, most_rows), size, floors)
            whole = PileCounts(piles.read(pile), size, floors)
            return _Counted(whole.levels, whole.unigrams, floors)

        for pile in in_threads(count_pile, range(len(piles)), workers):
            unigrams += pile.unigrams
            is_current = pile.min_counts == min_counts
            kept.append(pile.levels if is_current else at_least(pile.levels, min_counts))
            while sum(len(level.ngrams) for levels in kept for level in levels) > most:
                min_counts = [*min_counts[1:], min_counts[0] + 1]
                for levels in kept:
                    levels[:] = at_least(levels, min_counts)
            progress(len(kept) / len(piles))
    return Counts(coding.words, unigrams[0], unigrams[1], joined(kept), min_counts)


def _count_slices(slices: Iterator[AnyInts], size: int, min_counts: list[int]) -> _Counted:
    """The slices of one word's pile share only its bigrams, whose counts add up."""
    sums, longer = np.zeros((2, size), np.int64), []
    for rows in slices:
        bigrams, *rest = PileCounts(rows, size, [1, *min_counts[1:]]).levels
        sums[:, words_of(bigrams.ngrams)] += np.stack([bigrams.raw.counts, bigrams.adjusted.counts])
        longer.append(rest)
    followers = np.flatnonzero(sums[0])
    raw, adjusted = (
        Frequencies(counts, counts.sum(keepdims=True), spectrum_of(counts))
        for counts in sums[:, followers]
    )
    levels = [LevelCounts(bigrams.contexts, followers, raw, adjusted), *joined(longer)]
    return _Counted(at_least(levels, min_counts), np.stack([sums[0], sums[0] > 0]), min_counts)
