"""Roles: classes of words that have the same next neighbours, much like parts of speech."""

from collections.abc import Callable, Iterable
from functools import partial

import numpy as np

from fewkeys.index.vocabulary import END_ID, FIRST_WORD, UNKNOWN_ID
from fewkeys.indexing.backoff_model import AnyInts, Floats, Ints
from fewkeys.indexing.word_classes import clustering
from fewkeys.storage.container import Sections

_ROLES = 128
_WORDS_A_ROLE = 16  # at least, as the table grows with the cube of the roles
_ROUNDS = 12
_DOUBT = 100  # made-up tokens that follow the shorter context's habits
# The n-grams know most of what the last word says, and less of what the one before it adds.
_SAY_OF_LAST, _SAY_OF_EARLIER = 0.18, 0.45


def role_sections(streams: Callable[[], Iterable[AnyInts]], counts: Ints) -> Sections:
    words = np.append(range(FIRST_WORD), clustering.by_count(counts))[: clustering.MOST_WORDS]
    count = min(_ROLES, FIRST_WORD + 1 + len(words) // _WORDS_A_ROLE)
    pairs = clustering.Pairs(streams(), words, counts, distances=[1])
    company_of = partial(pairs.company, count=count, sides_apart=True)
    seeds = np.minimum(np.arange(len(words)), count - 1)
    found = clustering.cluster(company_of, seeds, _ROUNDS, fixed=FIRST_WORD)
    roles = np.full(len(counts), UNKNOWN_ID, np.uint8)  # a marker's role has the marker's number
    roles[words] = np.unique(found, return_inverse=True)[1]
    return {"roles": roles, "transitions": clustering.as_bytes(_transitions(streams(), roles))}


def _transitions(streams: Iterable[AnyInts], roles: AnyInts) -> Floats:
    count = int(roles.max()) + 1
    seen = np.zeros(count**3)
    for stream in streams:
        coming = roles[stream].astype(np.intp)
        last = np.roll(coming, 1)
        earlier = np.where(last == END_ID, END_ID, np.roll(last, 1))
        seen += np.bincount((earlier * count + last) * count + coming, minlength=len(seen))
    triples = seen.reshape(count, count, count)
    anywhere = _shares(triples.sum(axis=(0, 1)), np.full(count, 1 / count))
    after_one = _shares(triples.sum(axis=0), anywhere)
    after_two = _shares(triples, after_one)
    nats: Floats = _SAY_OF_EARLIER * np.log(after_two / after_one)
    return nats + _SAY_OF_LAST * np.log(after_one / anywhere)


def _shares(seen: Floats, shorter: Floats) -> Floats:
    shares: Floats = (seen + _DOUBT * shorter) / (seen.sum(axis=-1, keepdims=True) + _DOUBT)
    return shares
