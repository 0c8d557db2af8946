"""Giving some of an index's files more say than their size would.

A model of those files alone is interpolated with the model of all of them. The result keeps the
whole corpus's n-grams, so the minimum count still holds for raw counts.
"""

from collections.abc import Iterable
from dataclasses import replace

from fewkeys.indexing.backoff_model import BackoffModel


def mixed(whole: BackoffModel, parts: Iterable[tuple[float, BackoffModel]]) -> BackoffModel:
    """Each part has its share of the probability, and `whole` what they leave."""
    ngrams = [whole.ngram_words(order) for order in range(2, whole.order + 1)]
    unigrams = whole.unigrams.copy()
    mixtures = [level.probabilities.copy() for level in whole.levels]
    for share, part in parts:  # one at a time, so that only one need be in memory
        unigrams += share * (part.unigrams - whole.unigrams)
        for mixture, level, words in zip(mixtures, whole.levels, ngrams, strict=True):
            mixture += share * (part.probabilities(words) - level.probabilities)
    model = replace(whole, unigrams=unigrams, levels=[])
    for level, mixture in zip(whole.levels, mixtures, strict=True):
        model = model.topped(replace(level, probabilities=mixture))
    return model
