"""Interpolated modified Kneser-Ney (Chen and Goodman), kept in back-off form."""

import numpy as np

from fewkeys.index.vocabulary import START_ID
from fewkeys.indexing.backoff_model import BackoffModel, Floats, Ints, rows_of, spare_mass
from fewkeys.indexing.counts import Counts, spectrum_of

FALLBACK_DISCOUNTS = (0.0, 0.5, 1.0, 1.5)


def kneser_ney(counts: Counts) -> BackoffModel:
    """What discounts take from a context, and all of its n-grams that were not kept, backs off."""
    adjusted = counts.adjusted_unigrams
    unigrams = _discounted(adjusted, spectrum_of(adjusted)) / adjusted.sum()
    unigrams += (1 - unigrams.sum()) / (len(unigrams) - 1)
    unigrams[START_ID] = 0.0
    model = BackoffModel(counts.words, unigrams, [])
    for order, counted in enumerate(counts.levels, 2):
        contexts = rows_of(counted.ngrams)
        probabilities = _discounted(counted.adjusted.counts, counted.adjusted.spectrum)
        probabilities /= counted.adjusted.totals[contexts]
        level = counts.level(order, probabilities)
        backoffs = spare_mass(level, probabilities)
        probabilities += backoffs[contexts] * model.shortened(level)
        model.levels.append(counts.level(order, probabilities, backoffs))
    return model


def discounts(spectrum: Ints) -> Floats:
    """What to take from counts of 0, 1, 2 and more, given how many n-grams have each count."""
    if spectrum[1:4].all():
        counts = np.arange(1, 4)
        scale = spectrum[1] / (spectrum[1] + 2 * spectrum[2])
        estimated = counts - (counts + 1) * scale * spectrum[2:5] / spectrum[1:4]
        if ((estimated > 0) & (estimated < counts)).all():
            return np.append(0.0, estimated)
    return np.array(FALLBACK_DISCOUNTS)


def _discounted(counts: Ints, spectrum: Ints) -> Floats:
    return counts - discounts(spectrum).take(counts, mode="clip")
