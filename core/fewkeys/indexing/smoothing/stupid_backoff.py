"""Stupid Backoff (Brants and others): scores that rank words, and are no probabilities."""

from fewkeys.indexing.backoff_model import BackoffModel, rows_of
from fewkeys.indexing.counts import Counts

BACKOFF = 0.4


def stupid_backoff(counts: Counts) -> BackoffModel:
    """A plain relative frequency, times `BACKOFF` for each word of context that was dropped."""
    levels = [
        counts.level(order, level.raw.counts / level.raw.totals[rows_of(level.ngrams)], BACKOFF)
        for order, level in enumerate(counts.levels, 2)
    ]
    unigrams = counts.unigrams / counts.unigrams.sum()
    return BackoffModel(counts.words, unigrams, levels, normalised=False)
