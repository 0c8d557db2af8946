"""Sorting words into topics by the company they keep. `fewkeys.index.topics` reads the result."""

from collections.abc import Iterable

import numpy as np
from numpy.typing import NDArray

from fewkeys.index.container import Sections
from fewkeys.index.topics import NEUTRAL, NO_TOPIC, STEPS_PER_NAT
from fewkeys.index.vocabulary import FIRST_WORD
from fewkeys.indexing.backoff_model import AnyInts, Ints

_TOPICS = 512
_TOO_COMMON = 120  # words that belong to every topic
_MOST_WORDS = 1 << 16  # so that a pair fits 32 bits
_MOST_TOKENS = 20_000_000
_DISTANCES = (1, 2, 3, 4, 6, 8)
_DAMPING = 0.6  # a pair that one text repeats must not outweigh all others
_ROUNDS = 8
_SLICE = 1 << 21

Floats = NDArray[np.float32]


def topic_sections(streams: Iterable[AnyInts], counts: Ints) -> Sections:
    """`counts` is how often each word id occurs in `streams`."""
    by_count = np.argsort(-counts[FIRST_WORD:], kind="stable") + FIRST_WORD
    words = by_count[_TOO_COMMON:][:_MOST_WORDS]
    if len(words) < 4 * _TOPICS:
        return {}
    pairs = _Pairs(streams, words, counts)
    topics = np.full(len(words), _TOPICS - 1)  # all but the seeds start in the last
    topics[: 4 * _TOPICS : 4] = range(_TOPICS)
    for _ in range(_ROUNDS):  # k-means, with likelihood for distance
        company = pairs.company(topics)
        neighbours = _by_topic(company, topics)
        likelihoods = np.log(neighbours / neighbours.sum(axis=1, keepdims=True))
        topics = np.concatenate([(c @ likelihoods.T).argmax(1) for c in np.array_split(company, 8)])
    neighbours = _by_topic(pairs.company(topics), topics)
    by_chance = np.outer(neighbours.sum(axis=1), neighbours.sum(axis=0)) / neighbours.sum()
    steps = np.rint(np.log(neighbours / by_chance) * STEPS_PER_NAT) + NEUTRAL
    used, topics = np.unique(topics, return_inverse=True)
    affinities = np.pad(steps[np.ix_(used, used)].clip(0, 255), (1, 0), constant_values=NEUTRAL)
    of_words = np.full(len(counts), NO_TOPIC, "<u2")
    of_words[words] = topics + 1
    return {"topics": of_words, "affinities": affinities.astype(np.uint8).ravel()}


class _Pairs:
    """How often two of `words` stand near each other. They go by their places in `words`."""

    def __init__(self, streams: Iterable[AnyInts], words: Ints, counts: Ints) -> None:
        places = np.full(len(counts), -1, np.int32)
        places[words] = range(len(words))
        share = min(1.0, _MOST_TOKENS / counts[words].sum())
        runs = (places[stream[: int(share * len(stream))]] for stream in streams)
        text = np.concatenate([run[run >= 0] for run in runs]).view(np.uint32)
        keys = np.empty((len(_DISTANCES), len(text)), np.uint32)
        for row, distance in zip(keys, _DISTANCES, strict=True):
            np.bitwise_or(text << 16, np.roll(text, distance), out=row)
        flat = keys.ravel()
        flat.sort()
        self._size = len(words)
        self._slices = []
        for start in range(0, len(flat), _SLICE):
            pairs, times = np.unique(flat[start : start + _SLICE], return_counts=True)
            self._slices.append((pairs, times.astype(np.float32) ** _DAMPING))

    def company(self, topics: AnyInts) -> Floats:
        """For each word, the weight of its neighbours in each topic."""
        company = np.zeros(self._size * _TOPICS, np.float32)
        for pairs, weights in self._slices:
            ones, others = (pairs >> 16).astype(np.intp), (pairs & 0xFFFF).astype(np.intp)
            np.add.at(company, ones * _TOPICS + topics[others], weights)
            np.add.at(company, others * _TOPICS + topics[ones], weights)
        return company.reshape(-1, _TOPICS)


def _by_topic(company: Floats, topics: AnyInts) -> Floats:
    sums = [company[topics == topic].sum(axis=0) for topic in range(_TOPICS)]
    return np.array(sums, np.float32) + np.float32(0.5)  # no pair is impossible
