"""Unigram rescaling: an index's probabilities, scaled by how much the person uses each word.

    factor = ((uses + pseudocount) / (expected uses + pseudocount)) ** exponent

It brings their words forward where those fit, even in contexts that they have never written.
"""

from math import exp2

import numpy as np

from fewkeys.index.model import Index
from fewkeys.index.vocabulary import FIRST_WORD, Floats
from fewkeys.parameters import Parameters
from fewkeys.profile.unigrams import HALF_LIFE, Unigrams

_FACTOR_BOUNDS = 0.15, 50.0


class UnigramRescaling:
    def __init__(self, index: Index, words: Unigrams, parameters: Parameters) -> None:
        self._words, self._ids, self._parameters = words, index.vocabulary.ids, parameters
        self._shares = index.frequencies.copy()
        self._shares[:FIRST_WORD] = 0
        self._shares /= self._shares.sum() or 1
        self._uses = np.zeros_like(self._shares)
        self._clock = words.clock
        self._stale = words.watch()
        self._stale.update(words.rows)
        self._factors: Floats | None = None

    def factors(self) -> Floats | None:
        """One for each word id, or None if none of the words has been used."""
        if self._stale:
            self._catch_up()
            self._factors = self._work_out() if self._uses.any() else None
        return self._factors

    def _catch_up(self) -> None:
        words, stale = self._words, list(self._stale & self._ids.keys())
        self._stale.clear()
        self._uses *= exp2((self._clock - words.clock) / HALF_LIFE)
        self._clock = words.clock
        self._uses[[self._ids[word] for word in stale]] = [words.weight(word) for word in stale]

    def _work_out(self) -> Floats:
        pseudocount = self._parameters.profile_rescaling_pseudocount
        ratios = (self._uses + pseudocount) / (self._shares * self._uses.sum() + pseudocount)
        factors: Floats = np.exp(np.log(ratios) * self._parameters.profile_rescaling_exponent)
        factors.clip(*_FACTOR_BOUNDS, out=factors)
        factors /= factors.dot(self._shares) or 1  # so that, on average, probabilities sum to one
        factors[:FIRST_WORD] = 1
        return factors
