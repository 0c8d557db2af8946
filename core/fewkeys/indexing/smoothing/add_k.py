"""Add-k (Laplace) smoothing: a baseline to compare with, too poor to build an index by."""

from dataclasses import replace

import numpy as np

from fewkeys.index.vocabulary import START_ID
from fewkeys.indexing.backoff_model import BackoffModel, rows_of, words_of
from fewkeys.indexing.counts import Counts

K = 0.01  # Laplace's 1 would leave nearly all of the probability to what was never seen


def add_k(counts: Counts) -> BackoffModel:
    """Only the whole context counts: after one that was never seen, all words are alike."""
    outcomes = len(counts.words) - 1
    unigrams = np.full(len(counts.words), 1 / outcomes)
    unigrams[START_ID] = 0.0
    model = BackoffModel(counts.words, unigrams, [])
    for order, counted in enumerate(counts.levels, 2):
        contexts = rows_of(counted.ngrams)
        probabilities = (counted.raw.counts + K) / (counted.raw.totals[contexts] + K * outcomes)
        level = counts.level(order, probabilities)
        if order <= len(counts.levels):  # a shorter context is whole only at a sentence's start
            whole = words_of(counted.contexts)[contexts] == START_ID
            level = replace(level, ngrams=level.ngrams[whole], probabilities=probabilities[whole])
        model = model.topped(level)
    return model
