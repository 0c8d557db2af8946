"""Moving each word towards its frequency in English at large, wherever it stands in the model.

The corpus has a few large sources on few subjects, which puff up words such as `firewood`.
"""

from dataclasses import replace

import numpy as np

from fewkeys.index.vocabulary import FIRST_WORD
from fewkeys.indexing.backoff_model import BackoffModel, Floats, rows_of, words_of
from fewkeys_assets.recipe.vocabulary import Uses
from fewkeys_assets.recipe.word_lists import frequencies

EXPONENT = 0.7
_PSEUDOCOUNT = 3e-8  # as a frequency
_BOUNDS = 0.02, 6.0
_COMMON = 3e-4  # words this frequent differ by register, and the corpus's is the one wanted
_MOST_FROM_ONE_SOURCE = 0.3
_ENOUGH_TO_JUDGE = 40  # uses


def factors(words: list[str], shares: Floats, uses: dict[str, Uses]) -> Floats:
    """For each word id, given its share of the corpus."""
    lower = [word.lower() for word in words]
    _, groups = np.unique(lower, return_inverse=True)
    in_corpus = np.bincount(groups, shares)[groups] / shares[FIRST_WORD:].sum()
    at_large = np.array([frequencies().get(word, 0.0) for word in lower])
    exponents = EXPONENT * _COMMON / (_COMMON + np.maximum(at_large, in_corpus))
    found: Floats = ((at_large + _PSEUDOCOUNT) / (in_corpus + _PSEUDOCOUNT)) ** exponents
    # wordfreq cannot tell the name Strange from the adjective, but its sources show it.
    found = np.minimum(found, [_dispersion(word, uses.get(word.lower())) for word in words])
    found[:FIRST_WORD] = 1
    return found.clip(*_BOUNDS)


def rescaled(model: BackoffModel, factors: Floats) -> BackoffModel:
    """P(word | context) times the word's factor, normalised in every context."""
    unigrams = model.unigrams * factors
    totals = unigrams.sum(keepdims=True)  # of each context of the level below
    result = replace(model, unigrams=unigrams / totals, levels=[])
    for order, level in enumerate(model.levels, 2):
        rows, scale = rows_of(level.ngrams), factors[words_of(level.ngrams)]
        backed_off = level.backoffs[rows] * model.up_to(order - 1).lower_order(level)
        listed = np.bincount(rows, (level.probabilities - backed_off) * scale, len(level.contexts))
        totals = listed + level.backoffs * totals[rows_of(level.contexts)]
        probabilities = level.probabilities * scale / totals[rows]
        result = result.with_level(replace(level, probabilities=probabilities))
    return result


def _dispersion(word: str, uses: Uses | None) -> float:
    """The most that a capitalised word's factor may be, if one source has most of its uses."""
    by_source = uses.capitalised_by_source if uses and word.istitle() else None
    if not by_source or by_source.total() < _ENOUGH_TO_JUDGE or (uses and uses.is_name):
        return np.inf
    elsewhere = 1 - max(by_source.values()) / by_source.total()
    return elsewhere / (1 - _MOST_FROM_ONE_SOURCE) if elsewhere < 0.5 else np.inf
