"""How much more, or less, a person uses each of an index's words than its corpus did.

Scaling the index's probabilities by this (unigram rescaling) brings the person's words forward just
where they fit, in contexts that the person has never written.
"""

from math import exp2

import numpy as np
from numpy.typing import NDArray

from fewkeys.index.model import Index
from fewkeys.index.vocabulary import FIRST_WORD
from fewkeys.profile.words import HALF_LIFE, SHORT_HALF_LIFE, Use, Words

_FAMILY_LETTERS = 6  # words that share so many first letters are taken for forms of one
_FAMILY_DOUBT, _DOUBT, _LATE_DOUBT = 0.6, 1.0, 2.0  # made-up uses, just as expected, on both sides
_STRENGTH, _LATE_STRENGTH = 0.7, 0.6
_BOUNDS = 0.15, 50.0
_UNUSED = Use()

Floats = NDArray[np.float32]


class Leanings:
    def __init__(self, index: Index, words: Words) -> None:
        vocabulary = index.vocabulary
        self._words, self._ids = words, vocabulary.ids
        self._shares: Floats = index.sections.get("frequencies", index.unigrams).astype(np.float32)
        self._shares[:FIRST_WORD] = 0
        self._shares /= self._shares.sum() or 1
        beginnings = np.array(vocabulary.keys, dtype=f"U{_FAMILY_LETTERS}")
        self._family = np.append(0, beginnings[1:] != beginnings[:-1]).cumsum()
        self._kin_shares = self._of_kin(self._shares)
        self._weights, self._lately = np.zeros((2, len(vocabulary)), np.float32)
        self._clock = words.clock
        self._stale = words.watch()
        self._stale.update(words.rows)
        self._factors: Floats | None = None

    def factors(self) -> Floats | None:
        """One for each word id, or None if none of the words has been used."""
        if self._stale:
            self._catch_up()
            self._factors = self._compare() if self._weights.any() else None
        return self._factors

    def _catch_up(self) -> None:
        rows, clock = self._words.rows, self._words.clock
        self._weights *= exp2((self._clock - clock) / HALF_LIFE)
        self._lately *= exp2((self._clock - clock) / SHORT_HALF_LIFE)
        self._clock = clock
        stale = [word for word in self._stale if word in self._ids]
        self._stale.clear()
        if stale:
            ids = np.array([self._ids[word] for word in stale])
            _, weights, lately, stamps, *_ = zip(
                *[rows.get(w, _UNUSED) for w in stale], strict=True
            )
            ages = clock - np.array(stamps)
            self._weights[ids] = weights * np.exp2(-ages / HALF_LIFE)
            self._lately[ids] = lately * np.exp2(-ages / SHORT_HALF_LIFE)
        self._lately[self._lately < 1e-6] = 0  # arithmetic on tiny floats is very slow

    def _compare(self) -> Floats:
        """Uses over expected uses: of a word's kin, then of itself, then of itself lately."""
        weights, lately, shares = self._weights, self._lately, self._shares
        total = weights.sum()
        kin = (self._of_kin(weights) + _FAMILY_DOUBT) / (self._kin_shares * total + _FAMILY_DOUBT)
        usual = (weights + _DOUBT * kin) / (shares * total + _DOUBT)
        late = (lately + _LATE_DOUBT) / (usual * shares * lately.sum() + _LATE_DOUBT)
        factors: Floats = np.exp(np.log(usual) * _STRENGTH + np.log(late) * _LATE_STRENGTH)
        factors.clip(*_BOUNDS, out=factors)
        factors /= (factors * shares).sum() or 1  # so that, on average, probabilities sum to one
        factors[:FIRST_WORD] = 1
        return factors

    def _of_kin(self, values: Floats) -> Floats:
        """For each word, the sum over the others of its family."""
        sums = np.bincount(self._family, values).astype(np.float32)
        return sums.take(self._family) - values
