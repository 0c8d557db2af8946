"""How much more, or less, a writer uses each of an index's words than its corpus did.

Scaling the index's probabilities by this (unigram rescaling) brings the writer's words forward just
where they fit, in contexts that they have never written. Each ratio is uses over expected
uses. A few made-up uses on both sides draw it towards a wider one: a word's towards its family's,
and a family's towards its topic's. So `paddled` also lifts `paddles`, and `kayak` a little.
"""

import numpy as np
from numpy.typing import NDArray

from fewkeys.index.model import Index
from fewkeys.index.vocabulary import FIRST_WORD
from fewkeys.index.word_classes import NO_TOPIC

_FAMILY_LETTERS = 6  # words that share so many first letters are taken for forms of one
_MADE_UP_OF_TOPIC, _MADE_UP_OF_FAMILY, _MADE_UP = 3.0, 0.6, 2.0
_MOST_SURPRISE = 2.0  # one word, used over and over, says little more of its topic
_STRENGTH, _LATE_STRENGTH = 0.6, 0.45
_BOUNDS = 0.15, 50.0

Floats = NDArray[np.float32]


class _Groups:
    """A division of the word ids."""

    def __init__(self, of_words: NDArray[np.intp], shares: Floats) -> None:
        self.of_words = of_words
        self.shares = np.bincount(of_words, shares).astype(np.float32)

    def sums(self, ids: NDArray[np.intp], values: Floats) -> Floats:
        return np.bincount(self.of_words[ids], values, len(self.shares)).astype(np.float32)


class Rescaler:
    def __init__(self, index: Index) -> None:
        vocabulary, sections = index.vocabulary, index.sections
        self._shares = index.frequencies.copy()
        self._shares[:FIRST_WORD] = 0
        self._shares /= self._shares.sum() or 1
        beginnings = np.array(vocabulary.keys, dtype=f"U{_FAMILY_LETTERS}")
        families = np.append(0, beginnings[1:] != beginnings[:-1]).cumsum()
        topics = sections.get("topics", np.full(len(vocabulary), NO_TOPIC))
        self._families = _Groups(families, self._shares)
        self._topics = _Groups(topics.astype(np.intp), self._shares)
        self._shares_of_kin = self._families.shares.take(families) - self._shares

    def factors(
        self, weights: Floats, lately: Floats, faith: tuple[float, float] = (1, 1)
    ) -> Floats:
        """One for each word id, from the writer's uses of each: in all, and lately.

        `faith` is how far to believe either, from 0 to 1.
        """
        used, shares = np.flatnonzero(weights > 0), self._shares
        total, topic_of = weights.sum(), self._topics.of_words
        topic = self._by_topic(weights, used, np.float32(1))
        late_topic = self._by_topic(lately, used, topic)

        kin = self._families.sums(used, weights[used]).take(self._families.of_words) - weights
        family = _ratio(kin, self._shares_of_kin * total, _MADE_UP_OF_FAMILY, topic.take(topic_of))
        usual = _ratio(weights, shares * total, _MADE_UP, family)
        late = _ratio(lately, usual * shares * lately.sum(), _MADE_UP, late_topic.take(topic_of))

        logs = np.log(usual) * (_STRENGTH * faith[0]) + np.log(late) * (_LATE_STRENGTH * faith[1])
        factors: Floats = np.exp(logs)
        factors.clip(*_BOUNDS, out=factors)
        factors /= (factors * shares).sum() or 1  # so that, on average, probabilities sum to one
        factors[:FIRST_WORD] = 1
        return factors

    def _by_topic(self, uses: Floats, used: NDArray[np.intp], usual: Floats | np.float32) -> Floats:
        total = uses.sum()
        telling = np.minimum(uses[used], self._shares[used] * (2 * total) + _MOST_SURPRISE)
        expected = self._topics.shares * total * usual
        ratios = _ratio(
            self._topics.sums(used, telling), expected, _MADE_UP_OF_TOPIC, np.float32(1)
        )
        ratios[NO_TOPIC] = 1
        return ratios


def _ratio(uses: Floats, expected: Floats, made_up: float, wider: Floats | np.float32) -> Floats:
    ratios: Floats = (uses + wider * made_up) / (expected + made_up)
    return ratios
