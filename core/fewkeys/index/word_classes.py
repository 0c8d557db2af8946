"""What classes of words say of a word that no n-gram has seen in this place.

A word has a topic, by the company it keeps, and a role, by its next neighbours: `walked` and
`drove` share both, `walked` and `said` only a role. Tables hold affinities, a byte each: the
logarithm of how much more often than by chance the classes meet.
"""

from collections.abc import Iterable, Sequence
from functools import lru_cache

import numpy as np
from numpy.typing import NDArray

from fewkeys.index.vocabulary import END_ID, START_ID
from fewkeys.parameters import Parameters
from fewkeys.storage.container import Sections

NO_TOPIC = 0  # of markers and the commonest words
STEPS_PER_NAT = 40
NEUTRAL = 128  # the byte for an affinity of zero

TOPIC_WINDOW = 16  # words that have a topic
_NATS = (np.arange(256, dtype=np.float32) - NEUTRAL) / np.float32(STEPS_PER_NAT)
_FACTORS, _MILD_FACTORS = np.exp(_NATS), np.exp(_NATS / 2)
_COMMON = 3e-4  # the unigram probability from which a word is adjusted before any letter is typed


class WordClasses:
    def __init__(self, sections: Sections) -> None:
        self._topics, self._affinities = _classes(sections, "topics", "affinities", 2)
        self._roles, self._transitions = _classes(sections, "roles", "transitions", 3)
        self._topic_of, self._role_of = sections["topics"].data, sections["roles"].data
        self._common = np.flatnonzero(sections["unigrams"] > _COMMON)
        self._common_roles = self._roles[self._common]
        self._by_topic = lru_cache(maxsize=1)(self._topic_factors)  # half of all words have none

    def adjust_common(self, history: Sequence[int], probabilities: NDArray[np.float32]) -> None:
        """Scale the commonest words a little by their roles. The n-grams know them fairly well."""
        by_role = _MILD_FACTORS.take(self._after(history))
        common = probabilities.take(self._common)
        probabilities.put(self._common, common * by_role.take(self._common_roles))

    def _after(self, history: Sequence[int]) -> NDArray[np.uint8]:
        *_, earlier, latest = END_ID, *history
        row: NDArray[np.uint8] = self._transitions[
            self._role_of[END_ID if earlier == START_ID else earlier],
            self._role_of[END_ID if latest == START_ID else latest],
        ]
        return row

    def factors(
        self,
        history: Sequence[int],
        words: Iterable[int],
        start: int,
        stop: int,
        parameters: Parameters,
    ) -> NDArray[np.float32]:
        """How a range of word ids is favoured by the sentence so far, and by the last words."""
        by_role = _FACTORS.take(self._after(history))
        factors: NDArray[np.float32] = by_role.take(self._roles[start:stop], mode="wrap")
        if topics := tuple(filter(None, map(self._topic_of.__getitem__, words))):
            by_topic = self._by_topic(topics[-TOPIC_WINDOW:], parameters)
            factors *= by_topic.take(self._topics[start:stop], mode="wrap")
        return factors

    def _topic_factors(
        self, topics: tuple[int, ...], parameters: Parameters
    ) -> NDArray[np.float32]:
        """Up to a common factor."""
        rows = self._affinities.take(topics, axis=0).astype(np.float32)
        factors: NDArray[np.float32] = np.exp(_topic_weights(len(topics), parameters).dot(rows))
        return factors


@lru_cache(maxsize=2 * TOPIC_WINDOW)
def _topic_weights(count: int, parameters: Parameters) -> NDArray[np.float32]:
    """For the last so many words, latest last. In nats, they sum to at most the exponent."""
    recency = (parameters.topic_decay ** np.arange(count)[::-1]).astype(np.float32)
    scale = parameters.topic_exponent / (recency.sum() + parameters.topic_half)
    return recency * np.float32(scale / STEPS_PER_NAT)


def _classes(
    sections: Sections, name: str, table: str, dimensions: int
) -> tuple[NDArray[np.intp], NDArray[np.uint8]]:
    of_words, affinities = sections[name], sections[table]
    is_whole = of_words.dtype.kind == "u" and affinities.dtype == np.uint8
    if not is_whole or len(of_words) != len(sections["unigrams"]):
        raise ValueError(f"the {name} do not fit the words")
    return of_words.astype(np.intp), affinities.reshape([int(of_words.max()) + 1] * dimensions)
