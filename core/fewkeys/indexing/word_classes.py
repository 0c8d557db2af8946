"""Clustering words by their neighbours: k-means, with likelihood for distance.

A topic is a class of words that occur near the same words. A role is a class of words with the same
immediate neighbours, much like a part of speech. `fewkeys.index.word_classes` reads the result.
"""

from collections.abc import Callable, Iterable, Sequence
from functools import partial
from typing import Any

import numpy as np
from numpy.typing import NDArray

from fewkeys.index.vocabulary import END_ID, FIRST_WORD, UNKNOWN_ID
from fewkeys.index.word_classes import NEUTRAL, NO_TOPIC, STEPS_PER_NAT
from fewkeys.indexing.backoff_model import AnyInts, Floats, Ints
from fewkeys.storage.container import Sections

TOPICS = 512
STOP_WORD_COUNT = 120  # the commonest words belong to every topic, so they get none
_TOPIC_DISTANCES = (1, 2, 3, 4, 6, 8)
_TOPIC_ROUNDS = 8

_ROLES = 128
_WORDS_A_ROLE = 16  # at least, as the table grows with the cube of the roles
_ROLE_ROUNDS = 12
_PSEUDOCOUNT = 100  # smooths role transitions towards those of the shorter context
# The n-grams already capture most of the last word's effect, and less of the earlier word's.
_LAST_ROLE_WEIGHT = 0.18
_EARLIER_ROLE_WEIGHT = 0.45

_MOST_CLUSTERED = 1 << 16  # so that a pair fits 32 bits
_MOST_PAIRS = 120_000_000
_DAMPING = 0.6  # an exponent on counts: a pair that one text repeats must not outweigh all others
_SLICE = 1 << 21

_Weights = NDArray[np.float32]


def class_sections(streams: Callable[[], Iterable[AnyInts]], counts: Ints) -> Sections:
    """The sections for topics and roles, or none if the vocabulary is too small for them."""
    topics = _topic_sections(streams(), counts)
    return topics and {**topics, **_role_sections(streams, counts)}


def _topic_sections(streams: Iterable[AnyInts], counts: Ints) -> Sections:
    words = _by_count(counts)[STOP_WORD_COUNT:][:_MOST_CLUSTERED]
    if len(words) < 4 * TOPICS:
        return {}
    pairs = _Pairs(streams, words, counts, _TOPIC_DISTANCES)
    neighbours_of = partial(pairs.neighbours, count=TOPICS, sides_apart=False)
    seeds = np.full(len(words), TOPICS - 1)
    seeds[: 4 * TOPICS : 4] = range(TOPICS)
    topics = _cluster(neighbours_of, seeds, _TOPIC_ROUNDS)
    observed = _by_class(neighbours_of(topics), topics, TOPICS)
    expected = np.outer(observed.sum(axis=1), observed.sum(axis=0)) / observed.sum()
    used, topics = np.unique(topics, return_inverse=True)
    affinities = np.pad(np.log(observed / expected)[np.ix_(used, used)], (1, 0))
    of_words = np.full(len(counts), NO_TOPIC, "<u2")
    of_words[words] = topics + 1
    return {"topics": of_words, "affinities": _as_bytes(affinities)}


def _role_sections(streams: Callable[[], Iterable[AnyInts]], counts: Ints) -> Sections:
    words = np.append(range(FIRST_WORD), _by_count(counts))[:_MOST_CLUSTERED]
    count = min(_ROLES, FIRST_WORD + 1 + len(words) // _WORDS_A_ROLE)
    pairs = _Pairs(streams(), words, counts, distances=[1])
    neighbours_of = partial(pairs.neighbours, count=count, sides_apart=True)
    seeds = np.minimum(np.arange(len(words)), count - 1)
    found = _cluster(neighbours_of, seeds, _ROLE_ROUNDS, fixed=FIRST_WORD)
    roles = np.full(len(counts), UNKNOWN_ID, np.uint8)  # a marker's role has the marker's number
    roles[words] = np.unique(found, return_inverse=True)[1]
    return {"roles": roles, "transitions": _as_bytes(_transitions(streams(), roles))}


def _transitions(streams: Iterable[AnyInts], roles: AnyInts) -> Floats:
    count = int(roles.max()) + 1
    seen = np.zeros(count**3)
    for stream in streams:
        coming = roles[stream].astype(np.intp)
        last = np.roll(coming, 1)
        earlier = np.where(last == END_ID, END_ID, np.roll(last, 1))
        seen += np.bincount((earlier * count + last) * count + coming, minlength=len(seen))
    triples = seen.reshape(count, count, count)
    anywhere = _smoothed(triples.sum(axis=(0, 1)), np.full(count, 1 / count))
    after_one = _smoothed(triples.sum(axis=0), anywhere)
    after_two = _smoothed(triples, after_one)
    nats: Floats = _EARLIER_ROLE_WEIGHT * np.log(after_two / after_one)
    return nats + _LAST_ROLE_WEIGHT * np.log(after_one / anywhere)


def _smoothed(seen: Floats, shorter: Floats) -> Floats:
    shares: Floats = (seen + _PSEUDOCOUNT * shorter) / (
        seen.sum(axis=-1, keepdims=True) + _PSEUDOCOUNT
    )
    return shares


def _by_count(counts: Ints) -> Ints:
    """The ids of all words but the markers, commonest first."""
    return np.argsort(-counts[FIRST_WORD:], kind="stable") + FIRST_WORD


class _Pairs:
    """Counts of pairs of `words` at these distances. A word's id here is its index in `words`."""

    def __init__(
        self, streams: Iterable[AnyInts], words: Ints, counts: Ints, distances: Sequence[int]
    ) -> None:
        places = np.full(len(counts), -1, np.int32)
        places[words] = range(len(words))
        share = min(1.0, _MOST_PAIRS / len(distances) / counts[words].sum())
        runs = (places[stream[: int(share * len(stream))]] for stream in streams)
        text = np.concatenate([run[run >= 0] for run in runs]).view(np.uint32)
        keys = np.empty((len(distances), len(text)), np.uint32)
        for row, distance in zip(keys, distances, strict=True):
            np.bitwise_or(text << 16, np.roll(text, distance), out=row)
        flat = keys.ravel()
        flat.sort()
        self._size = len(words)
        self._slices = []
        for start in range(0, len(flat), _SLICE):
            pairs, times = np.unique(flat[start : start + _SLICE], return_counts=True)
            self._slices.append((pairs, times.astype(np.float32) ** _DAMPING))

    def neighbours(self, classes: AnyInts, count: int, *, sides_apart: bool) -> _Weights:
        """Each word's co-occurrences with each class: left, then right, if `sides_apart`."""
        width = 2 * count if sides_apart else count
        neighbours = np.zeros(self._size * width, np.float32)
        for pairs, weights in self._slices:
            later, earlier = (pairs >> 16).astype(np.intp), (pairs & 0xFFFF).astype(np.intp)
            np.add.at(neighbours, later * width + classes[earlier], weights)
            np.add.at(neighbours, earlier * width + (width - count) + classes[later], weights)
        return neighbours.reshape(-1, width)


def _cluster(
    neighbours_of: Callable[[AnyInts], _Weights], seeds: AnyInts, rounds: int, fixed: int = 0
) -> AnyInts:
    """Run k-means from the seed classes. Each of the first `fixed` words is a class alone."""
    classes, count = seeds, int(seeds.max()) + 1
    for _ in range(rounds):
        neighbours = neighbours_of(classes)
        profiles = _by_class(neighbours, classes, count)[fixed:]
        likelihoods = np.log(profiles / profiles.sum(axis=1, keepdims=True))
        best = [(part @ likelihoods.T).argmax(axis=1) for part in np.array_split(neighbours, 8)]
        classes = np.concatenate(best) + fixed
        classes[:fixed] = range(fixed)
    return classes


def _by_class(neighbours: _Weights, classes: AnyInts, count: int) -> _Weights:
    sums: _Weights = np.stack([neighbours[classes == each].sum(axis=0) for each in range(count)])
    sums += 0.5  # no pair is impossible
    return sums


def _as_bytes(nats: NDArray[np.floating[Any]]) -> NDArray[np.uint8]:
    steps: NDArray[np.floating[Any]] = np.rint(nats * STEPS_PER_NAT) + NEUTRAL
    return steps.clip(0, 255).astype(np.uint8).ravel()
