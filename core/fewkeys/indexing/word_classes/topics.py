"""Topics: classes of words that keep the same company."""

from collections.abc import Iterable
from functools import partial

import numpy as np

from fewkeys.index.word_classes import NO_TOPIC
from fewkeys.indexing.backoff_model import AnyInts, Ints
from fewkeys.indexing.word_classes import clustering
from fewkeys.storage.container import Sections

_TOPICS = 512
_TOO_COMMON = 120  # words that belong to every topic
_DISTANCES = (1, 2, 3, 4, 6, 8)
_ROUNDS = 8


def topic_sections(streams: Iterable[AnyInts], counts: Ints) -> Sections:
    words = clustering.by_count(counts)[_TOO_COMMON:][: clustering.MOST_WORDS]
    if len(words) < 4 * _TOPICS:
        return {}
    pairs = clustering.Pairs(streams, words, counts, _DISTANCES)
    company_of = partial(pairs.company, count=_TOPICS, sides_apart=False)
    seeds = np.full(len(words), _TOPICS - 1)
    seeds[: 4 * _TOPICS : 4] = range(_TOPICS)
    topics = clustering.cluster(company_of, seeds, _ROUNDS)
    met = clustering.by_class(company_of(topics), topics, _TOPICS)
    by_chance = np.outer(met.sum(axis=1), met.sum(axis=0)) / met.sum()
    used, topics = np.unique(topics, return_inverse=True)
    affinities = np.pad(np.log(met / by_chance)[np.ix_(used, used)], (1, 0))
    of_words = np.full(len(counts), NO_TOPIC, "<u2")
    of_words[words] = topics + 1
    return {"topics": of_words, "affinities": clustering.as_bytes(affinities)}
