"""Linear interpolation (Jelinek and Mercer), its weights fitted by deleted interpolation.

    P(word | context) = weight * frequency + (1 - weight) * P(word | shorter context)

Contexts of an order share a weight if their counts have as many binary digits. It is the weight
under which the model best predicts each token of the corpus when that token is left out.
"""

import numpy as np

from fewkeys.index.vocabulary import START_ID
from fewkeys.indexing.backoff_model import AnyInts, BackoffModel, Floats, Ints, rows_of, spare_mass
from fewkeys.indexing.counts import Counts

_BUCKETS = 64
_BISECTIONS = 16


def interpolation(counts: Counts) -> BackoffModel:
    """What the weight leaves of a context, and all of its n-grams that were not kept, backs off."""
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
        below, min_count = deleted.shortened(level), counts.min_counts[order - 2]
        own, left_out = _fit(raw.counts, contexts, raw.totals, below, min_count)
        backoffs = spare_mass(level, own)
        own += backoffs[contexts] * model.shortened(level)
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
    telling = (gains != 0) & (tokens > 0)
    inverses, tokens, buckets = 1 / gains[telling], tokens[telling], buckets[telling]
    weights = np.full(_BUCKETS, 0.5)
    for step in range(2, _BISECTIONS + 2):
        slopes = np.bincount(buckets, tokens / (inverses + weights[buckets]), _BUCKETS)
        weights += np.sign(slopes + 1 / weights - 1 / (1 - weights)) / 2**step
    return weights
