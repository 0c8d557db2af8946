"""Katz back-off, with Good-Turing discounts."""

import numpy as np

from fewkeys.index.vocabulary import START_ID
from fewkeys.indexing.backoff_model import BackoffModel, Floats, Ints, rows_of
from fewkeys.indexing.counts import Counts, spectrum_of

HIGHEST_DISCOUNTED = 5  # higher counts are trusted as they are
FALLBACK_DISCOUNT = 0.5


def katz(counts: Counts) -> BackoffModel:
    """A seen n-gram has its discounted frequency. Only unseen ones ask the shorter context."""
    seen = counts.unigrams
    unigrams = _frequencies(seen, spectrum_of(seen), np.zeros_like(seen), seen.sum(keepdims=True))
    unigrams += (1 - unigrams.sum()) / (len(unigrams) - 1)
    unigrams[START_ID] = 0.0
    model = BackoffModel(counts.words, unigrams, [])
    for order, counted in enumerate(counts.levels, 2):
        raw = counted.raw
        probabilities = _frequencies(raw.counts, raw.spectrum, rows_of(counted.ngrams), raw.totals)
        model = model.topped(counts.level(order, probabilities))
    return model


def discounts(spectrum: Ints) -> Floats:
    """What to take from counts of 0 to 5 and more, given how many n-grams have each count."""
    counts = np.arange(1, HIGHEST_DISCOUNTED + 1)
    with np.errstate(divide="ignore", invalid="ignore"):
        good_turing = (counts + 1) * spectrum[counts + 1] / spectrum[counts]
        trusted = (HIGHEST_DISCOUNTED + 1) * spectrum[HIGHEST_DISCOUNTED + 1] / spectrum[1]
        estimated = (counts - good_turing) / (1 - trusted)
    is_sound = (trusted < 1) & (estimated > 0) & (estimated < counts)
    return np.pad(np.where(is_sound, estimated, FALLBACK_DISCOUNT), 1)


def _frequencies(counts: Ints, spectrum: Ints, contexts: Ints, totals: Ints) -> Floats:
    discounted = counts - discounts(spectrum).take(counts, mode="clip")
    # Where every count is trusted, one more in the total leaves something for unseen words.
    is_full = np.bincount(contexts, discounted, len(totals)) >= totals
    return np.divide(discounted, (totals + is_full)[contexts], dtype=np.float64)
