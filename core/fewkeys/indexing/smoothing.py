"""Estimators: each turns counts into a back-off model over the same n-grams."""

from collections.abc import Callable
from dataclasses import replace

import numpy as np

from fewkeys.errors import FewkeysError
from fewkeys.index.vocabulary import START_ID
from fewkeys.indexing.backoff_model import (
    AnyInts,
    BackoffModel,
    Floats,
    Ints,
    leftover_mass,
    rows_of,
    words_of,
)
from fewkeys.indexing.counts import Counts, spectrum_of

KNESER_NEY_FALLBACK_DISCOUNTS = (0.0, 0.5, 1.0, 1.5)
_KATZ_CUTOFF = 5  # higher counts are trusted as they are
_KATZ_FALLBACK_DISCOUNT = 0.5
_BUCKETS = 64  # of interpolation weights
_BISECTIONS = 16
_STUPID_BACKOFF = 0.4  # the factor for each word of context that is dropped
_ADD_K = 0.01  # Laplace's 1 would leave nearly all of the probability to what was never seen


def kneser_ney(counts: Counts) -> BackoffModel:
    """Interpolated modified Kneser-Ney (Chen and Goodman), in back-off form.

    The mass of n-grams below the minimum count goes to the lower order, like that of the discounts.
    """
    adjusted = counts.adjusted_unigrams
    unigrams = _kneser_ney_discounted(adjusted, spectrum_of(adjusted)) / adjusted.sum()
    model = _unigram_model(counts.words, unigrams)
    for order, counted in enumerate(counts.levels, 2):
        contexts = rows_of(counted.ngrams)
        probabilities = _kneser_ney_discounted(counted.adjusted.counts, counted.adjusted.spectrum)
        probabilities /= counted.adjusted.totals[contexts]
        level = counts.level(order, probabilities)
        backoffs = leftover_mass(level, probabilities)
        probabilities += backoffs[contexts] * model.lower_order(level)
        model.levels.append(counts.level(order, probabilities, backoffs))
    return model


def kneser_ney_discounts(spectrum: Ints) -> Floats:
    """The discounts for counts of 0, 1, 2 and more, given how many n-grams have each count."""
    if spectrum[1:4].all():
        counts = np.arange(1, 4)
        scale = spectrum[1] / (spectrum[1] + 2 * spectrum[2])
        estimated = counts - (counts + 1) * scale * spectrum[2:5] / spectrum[1:4]
        if ((estimated > 0) & (estimated < counts)).all():
            return np.append(0.0, estimated)
    return np.array(KNESER_NEY_FALLBACK_DISCOUNTS)


def _kneser_ney_discounted(counts: Ints, spectrum: Ints) -> Floats:
    return counts - kneser_ney_discounts(spectrum).take(counts, mode="clip")


def katz(counts: Counts) -> BackoffModel:
    """Katz back-off with Good-Turing discounts: only unseen n-grams use the lower order."""
    seen = counts.unigrams
    unigrams = _katz_frequencies(
        seen, spectrum_of(seen), np.zeros_like(seen), seen.sum(keepdims=True)
    )
    model = _unigram_model(counts.words, unigrams)
    for order, counted in enumerate(counts.levels, 2):
        raw = counted.raw
        probabilities = _katz_frequencies(
            raw.counts, raw.spectrum, rows_of(counted.ngrams), raw.totals
        )
        model = model.with_level(counts.level(order, probabilities))
    return model


def good_turing_discounts(spectrum: Ints) -> Floats:
    """The discounts for counts of 0 to 5 and more, given how many n-grams have each count."""
    counts = np.arange(1, _KATZ_CUTOFF + 1)
    with np.errstate(divide="ignore", invalid="ignore"):
        good_turing = (counts + 1) * spectrum[counts + 1] / spectrum[counts]
        trusted = (_KATZ_CUTOFF + 1) * spectrum[_KATZ_CUTOFF + 1] / spectrum[1]
        estimated = (counts - good_turing) / (1 - trusted)
    is_sound = (trusted < 1) & (estimated > 0) & (estimated < counts)
    return np.pad(np.where(is_sound, estimated, _KATZ_FALLBACK_DISCOUNT), 1)


def _katz_frequencies(counts: Ints, spectrum: Ints, contexts: Ints, totals: Ints) -> Floats:
    discounted = counts - good_turing_discounts(spectrum).take(counts, mode="clip")
    # Where every count is trusted, one more in the total leaves something for unseen words.
    is_full = np.bincount(contexts, discounted, len(totals)) >= totals
    return np.divide(discounted, (totals + is_full)[contexts], dtype=np.float64)


def interpolation(counts: Counts) -> BackoffModel:
    """Linear interpolation (Jelinek and Mercer), its weights fitted by deleted interpolation.

        P(word | context) = weight * frequency + (1 - weight) * P(word | shorter context)

    Contexts of an order share a weight if their counts have as many binary digits. It is the weight
    under which the model best predicts each token of the corpus when that token is left out.
    """
    seen = counts.unigrams
    uniform = np.full(len(seen), 1 / (len(seen) - 1))
    own, left_out = _fit(seen, np.zeros_like(seen), seen.sum(keepdims=True), uniform, 1)
    unigrams = own + (1 - own.sum()) * uniform
    unigrams[START_ID] = 0.0
    model = BackoffModel(counts.words, unigrams, [])
    deleted = BackoffModel(counts.words, left_out, [])  # each n-gram, had it been seen once less
    for order, counted in enumerate(counts.levels, 2):
        raw, contexts = counted.raw, rows_of(counted.ngrams)
        level = counts.level(order, np.empty(0))
        below, min_count = deleted.lower_order(level), counts.min_counts[order - 2]
        own, left_out = _fit(raw.counts, contexts, raw.totals, below, min_count)
        backoffs = leftover_mass(level, own)
        own += backoffs[contexts] * model.lower_order(level)
        model.levels.append(counts.level(order, own, backoffs))
        deleted.levels.append(counts.level(order, left_out))
    return model


def _fit(
    counts: Ints, contexts: Ints, totals: Ints, below: Floats, min_count: int
) -> tuple[Floats, Floats]:
    """Each n-gram's weighted frequency, and its probability with one of its tokens left out.

    A token's gain is by how much its context's frequencies predict it better than `below` does.
    """
    kept = np.bincount(contexts, counts, len(totals))
    others = np.maximum(totals - 1, 1)
    remaining = np.where(counts > min_count, counts - 1, 0)
    gains = (remaining / below - (kept[contexts] - counts + remaining)) / others[contexts]
    buckets = _bucket(others)
    weights = _likeliest_weights(
        gains=np.concatenate([gains, -kept / others]),  # then the tokens of n-grams not kept
        tokens=np.concatenate([counts, totals - kept]),
        buckets=np.concatenate([buckets[contexts], buckets]),
    )
    own_weights = weights[np.minimum(_bucket(totals), buckets.max(initial=0))]
    own = counts * (own_weights / totals)[contexts]
    return own, below * (1 + weights[buckets][contexts] * gains)


def _bucket(totals: Ints) -> AnyInts:
    return np.frexp(totals)[1].astype(np.intp)


def _likeliest_weights(gains: Floats, tokens: Floats, buckets: AnyInts) -> Floats:
    """Maximise Σ tokens · log(1 + weight · gain) in each bucket, by bisection on its slope.

    A prior of one token for each side keeps a weight from 0 and 1, where there is little text.
    """
    informative = (gains != 0) & (tokens > 0)
    inverses, tokens, buckets = 1 / gains[informative], tokens[informative], buckets[informative]
    weights = np.full(_BUCKETS, 0.5)
    for step in range(2, _BISECTIONS + 2):
        slopes = np.bincount(buckets, tokens / (inverses + weights[buckets]), _BUCKETS)
        weights += np.sign(slopes + 1 / weights - 1 / (1 - weights)) / 2**step
    return weights


def stupid_backoff(counts: Counts) -> BackoffModel:
    """Stupid Backoff (Brants and others): scores that rank words, and do not sum to one."""
    levels = [
        counts.level(
            order, level.raw.counts / level.raw.totals[rows_of(level.ngrams)], _STUPID_BACKOFF
        )
        for order, level in enumerate(counts.levels, 2)
    ]
    unigrams = counts.unigrams / counts.unigrams.sum()
    return BackoffModel(counts.words, unigrams, levels, normalised=False)


def add_k(counts: Counts) -> BackoffModel:
    """Add-k smoothing, a baseline for comparisons: after an unseen context all words are alike."""
    outcomes = len(counts.words) - 1
    unigrams = np.full(len(counts.words), 1 / outcomes)
    unigrams[START_ID] = 0.0
    model = BackoffModel(counts.words, unigrams, [])
    for order, counted in enumerate(counts.levels, 2):
        contexts = rows_of(counted.ngrams)
        probabilities = (counted.raw.counts + _ADD_K) / (
            counted.raw.totals[contexts] + _ADD_K * outcomes
        )
        level = counts.level(order, probabilities)
        if order <= len(counts.levels):  # a shorter context is whole only at a sentence's start
            whole = words_of(counted.contexts)[contexts] == START_ID
            level = replace(level, ngrams=level.ngrams[whole], probabilities=probabilities[whole])
        model = model.with_level(level)
    return model


def _unigram_model(words: list[str], discounted: Floats) -> BackoffModel:
    """Share the discounted mass equally among all words but `<s>`, which is never predicted."""
    unigrams = discounted + (1 - discounted.sum()) / (len(discounted) - 1)
    unigrams[START_ID] = 0.0
    return BackoffModel(words, unigrams, [])


Estimator = Callable[[Counts], BackoffModel]

ESTIMATORS: dict[str, Estimator] = {
    "kneser-ney": kneser_ney,
    "katz": katz,
    "interpolation": interpolation,
    "stupid-backoff": stupid_backoff,
}


def estimator(name: str) -> Estimator:
    if name not in ESTIMATORS:
        raise FewkeysError(f"there is no smoothing {name!r}: use {', '.join(ESTIMATORS)}")
    return ESTIMATORS[name]
