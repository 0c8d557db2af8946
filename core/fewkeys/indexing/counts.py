"""What counting finds and estimators use. Keys are those of `backoff_model`."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np

from fewkeys.indexing.backoff_model import Floats, Ints, Level, keys_of, rows_of, words_of

SPECTRUM = 10


@dataclass(frozen=True)
class Frequencies:
    """The raw or the adjusted counts of the n-grams of one order."""

    counts: Ints
    """One for each n-gram that was kept."""
    totals: Ints
    """For each context, the sum over all its n-grams, whether they were kept or not."""
    spectrum: Ints
    """Counts of counts, over n-grams kept or not. The last is for `SPECTRUM` or more."""


def spectrum_of(counts: Ints) -> Ints:
    return np.bincount(np.minimum(counts, SPECTRUM), minlength=SPECTRUM + 1)


@dataclass(frozen=True)
class LevelCounts:
    """The n-grams of one order above the first."""

    contexts: Ints
    ngrams: Ints
    raw: Frequencies
    adjusted: Frequencies
    """Kneser-Ney's continuation counts. They are raw at the top order and after `<s>`."""


@dataclass(frozen=True)
class Counts:
    words: list[str]
    unigrams: Ints
    adjusted_unigrams: Ints
    levels: list[LevelCounts]
    """Bigrams first. Every part of an n-gram that is here is here too."""
    min_counts: list[int]
    """For each level, the raw count below which n-grams were not kept."""

    def level(self, order: int, probabilities: Floats, backoffs: Floats | float = 1.0) -> Level:
        """A model's level over the n-grams of an order."""
        counted = self.levels[order - 2]
        backoffs = np.broadcast_to(backoffs, len(counted.contexts))
        shares = counted.raw.totals / self.unigrams.sum()
        return Level(counted.contexts, backoffs, shares, counted.ngrams, probabilities)


def at_least(levels: Sequence[LevelCounts], min_counts: Sequence[int]) -> list[LevelCounts]:
    """Drop the n-grams below the minimum counts, and the contexts that this leaves empty."""
    kept_levels, parent_rows = [], np.zeros(1, np.int64)
    for level, min_count in zip(levels, min_counts, strict=True):
        kept = level.raw.counts >= min_count
        ngrams = level.ngrams[kept]
        used = np.zeros(len(level.contexts), np.bool_)
        used[rows_of(ngrams)] = True
        rows = used.cumsum() - 1
        raw, adjusted = (
            replace(frequencies, counts=frequencies.counts[kept], totals=frequencies.totals[used])
            for frequencies in (level.raw, level.adjusted)
        )
        contexts = _moved(level.contexts[used], parent_rows)
        kept_levels.append(LevelCounts(contexts, _moved(ngrams, rows), raw, adjusted))
        parent_rows = rows
    return kept_levels


def _moved(keys: Ints, new_rows: Ints) -> Ints:
    return keys_of(new_rows[rows_of(keys)], words_of(keys))


def joined(partitions: list[list[LevelCounts]]) -> list[LevelCounts]:
    """Concatenate the levels of consecutive partitions, emptying those to spare memory."""
    levels, parent_shifts = [], np.zeros(len(partitions), np.int64)
    while partitions[0]:
        parts = [partition.pop(0) for partition in partitions]
        firsts = np.cumsum([0, *(len(part.contexts) for part in parts[:-1])])
        shifts = keys_of(firsts, np.zeros_like(firsts))
        contexts = [part.contexts + by for part, by in zip(parts, parent_shifts, strict=True)]
        ngrams = [part.ngrams + by for part, by in zip(parts, shifts, strict=True)]
        raw = _joined([part.raw for part in parts])
        adjusted = _joined([part.adjusted for part in parts]) if partitions[0] else raw
        levels.append(LevelCounts(np.concatenate(contexts), np.concatenate(ngrams), raw, adjusted))
        parent_shifts = shifts
    return levels


def _joined(parts: list[Frequencies]) -> Frequencies:
    return Frequencies(
        np.concatenate([part.counts for part in parts]),
        np.concatenate([part.totals for part in parts]),
        np.sum([part.spectrum for part in parts], axis=0),
    )
