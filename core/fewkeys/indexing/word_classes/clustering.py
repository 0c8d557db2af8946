"""Sorting words by their neighbours: k-means, with likelihood for distance."""

from collections.abc import Callable, Iterable, Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from fewkeys.index.vocabulary import FIRST_WORD
from fewkeys.index.word_classes import NEUTRAL, STEPS_PER_NAT
from fewkeys.indexing.backoff_model import AnyInts, Ints

MOST_WORDS = 1 << 16  # so that a pair fits 32 bits
_MOST_PAIRS = 120_000_000
_DAMPING = 0.6  # a pair that one text repeats must not outweigh all others
_SLICE = 1 << 21

Floats = NDArray[np.float32]


def by_count(counts: Ints) -> Ints:
    """The ids of all words but the markers, commonest first."""
    return np.argsort(-counts[FIRST_WORD:], kind="stable") + FIRST_WORD


class Pairs:
    """How often two of `words` stand so far apart, other words aside. They go by their places."""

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

    def company(self, classes: AnyInts, count: int, *, sides_apart: bool) -> Floats:
        """For each word, the weight of its neighbours in each class: perhaps before, then after."""
        width = 2 * count if sides_apart else count
        company = np.zeros(self._size * width, np.float32)
        for pairs, weights in self._slices:
            later, earlier = (pairs >> 16).astype(np.intp), (pairs & 0xFFFF).astype(np.intp)
            np.add.at(company, later * width + classes[earlier], weights)
            np.add.at(company, earlier * width + (width - count) + classes[later], weights)
        return company.reshape(-1, width)


def cluster(
    company_of: Callable[[AnyInts], Floats], seeds: AnyInts, rounds: int, fixed: int = 0
) -> AnyInts:
    """Better classes than the seeds. The first `fixed` words keep theirs to themselves."""
    classes, count = seeds, int(seeds.max()) + 1
    for _ in range(rounds):
        company = company_of(classes)
        profiles = by_class(company, classes, count)[fixed:]
        likelihoods = np.log(profiles / profiles.sum(axis=1, keepdims=True))
        best = [(part @ likelihoods.T).argmax(axis=1) for part in np.array_split(company, 8)]
        classes = np.concatenate(best) + fixed
        classes[:fixed] = range(fixed)
    return classes


def by_class(company: Floats, classes: AnyInts, count: int) -> Floats:
    sums: Floats = np.stack([company[classes == each].sum(axis=0) for each in range(count)])
    sums += 0.5  # no pair is impossible
    return sums


def as_bytes(nats: NDArray[np.floating[Any]]) -> NDArray[np.uint8]:
    steps: NDArray[np.floating[Any]] = np.rint(nats * STEPS_PER_NAT) + NEUTRAL
    return steps.clip(0, 255).astype(np.uint8).ravel()
