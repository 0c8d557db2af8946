"""A person's counts laid out by an index's word ids, to rescale that index by."""

from math import exp2

import numpy as np

from fewkeys.index.model import Index
from fewkeys.index.rescaling import Floats, Rescaler
from fewkeys.profile.trust import SINGLE_WORDS, TOPICAL_WORDS, Trust
from fewkeys.profile.unigrams import HALF_LIFE, SHORT_HALF_LIFE, Unigrams, Use

_UNUSED = Use()


class UnigramRescaling:
    def __init__(self, index: Index, words: Unigrams) -> None:
        self._words, self._ids, self._rescaler = words, index.vocabulary.ids, Rescaler(index)
        self._weights, self._lately = np.zeros((2, len(index.vocabulary)), np.float32)
        self._clock = words.clock
        self._stale = words.watch()
        self._stale.update(words.rows)
        self._factors: Floats | None = None

    def factors(self, trust: Trust) -> Floats | None:
        """One for each word id, or None if none of the words has been used."""
        if self._stale:
            self._catch_up()
            self._factors = None
            if self._weights.any():
                faith = trust.constancy(SINGLE_WORDS), trust.constancy(TOPICAL_WORDS)
                self._factors = self._rescaler.factors(self._weights, self._lately, faith)
        return self._factors

    def _catch_up(self) -> None:
        rows, clock = self._words.rows, self._words.clock
        self._weights *= exp2((self._clock - clock) / HALF_LIFE)
        self._lately *= exp2((self._clock - clock) / SHORT_HALF_LIFE)
        self._clock = clock
        stale = list(self._stale & self._ids.keys())
        self._stale.clear()
        if stale:
            ids = np.array([self._ids[word] for word in stale])
            uses = [rows.get(word, _UNUSED) for word in stale]
            weights, lately, stamps = (np.array([use[at] for use in uses]) for at in (1, 2, 3))
            self._weights[ids] = weights * np.exp2((stamps - clock) / HALF_LIFE)
            self._lately[ids] = lately * np.exp2((stamps - clock) / SHORT_HALF_LIFE)
        self._lately *= self._lately > 1e-6  # arithmetic on tiny floats is very slow
