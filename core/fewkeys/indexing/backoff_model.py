"""A back-off model in memory: what estimators make, and pruning and packing take.

Contexts form a tree that grows into the past: `a b c` is the child of `b c`. Contexts and n-grams
are both kept as sorted keys, each a row number and a word id in one integer:

    context `a b c`:   key(row of the context `b c` in the level below, a)
    n-gram `a b c d`:  key(row of the context `a b c` in this level, d)

The empty context, parent of those of one word, is row 0.
"""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import reduce
from typing import Any

import numpy as np
from numpy.typing import NDArray

from fewkeys.index.vocabulary import END_ID, MOST_WORDS, START_ID

Ints = NDArray[np.int64]
Floats = NDArray[np.float64]
AnyInts = NDArray[np.integer[Any]]

ABSENT = -1
_WORD_BITS = MOST_WORDS.bit_length()
_NO_MASS = 1e-12

_IDS_IN_A_KEY = 3


def keys_of(rows: AnyInts, words: AnyInts) -> Ints:
    keys = rows.astype(np.int64)
    keys <<= _WORD_BITS
    keys |= words.astype(np.int64, copy=False)
    return keys


def rows_of(keys: Ints) -> Ints:
    return keys >> _WORD_BITS


def words_of(keys: Ints) -> Ints:
    return keys & ((1 << _WORD_BITS) - 1)


def find(keys: Ints, wanted: Ints) -> Ints:
    """Where each wanted key is among sorted ones, or `ABSENT`."""
    if not len(keys):
        return np.full(len(wanted), ABSENT)
    at = keys.searchsorted(wanted)
    at[keys.take(at, mode="clip") != wanted] = ABSENT
    return at


@dataclass(frozen=True)
class Level:
    """The n-grams of one order above the first."""

    contexts: Ints
    backoffs: Floats
    """For each context, the weight of its parent's probabilities for words not listed here."""
    shares: Floats
    """For each context, the share of all tokens that come after it. Only pruning needs this."""
    ngrams: Ints
    probabilities: Floats


@dataclass(frozen=True)
class BackoffModel:
    words: list[str]
    """`MARKERS`, then spellings in the order of `fewkeys.index.vocabulary.sort_key`."""
    unigrams: Floats
    levels: list[Level]
    """Bigrams first."""
    normalised: bool = True
    """Whether the scores after every context are probabilities that sum to one."""

    @property
    def order(self) -> int:
        return len(self.levels) + 1

    def probabilities(self, ngrams: AnyInts) -> Floats:
        """P(last word | the others) for each row of word ids."""
        words = ngrams[:, -1]
        found = self.unigrams[words]
        known = np.arange(len(ngrams))
        rows = np.zeros(len(ngrams), np.int64)
        for level, earlier in zip(self.levels, ngrams.T[-2::-1], strict=False):
            rows = find(level.contexts, keys_of(rows, earlier[known]))
            known, rows = known[rows != ABSENT], rows[rows != ABSENT]
            found[known] *= level.backoffs[rows]
            at = find(level.ngrams, keys_of(rows, words[known]))
            found[known[at != ABSENT]] = level.probabilities[at[at != ABSENT]]
        return found

    def joint_probabilities(self, runs: AnyInts) -> Floats:
        """The probability of each row of word ids as a whole, by the chain rule."""
        found = self.unigrams[np.where(runs[:, 0] == START_ID, END_ID, runs[:, 0])]
        for length in range(2, runs.shape[1] + 1):
            found *= self.probabilities(runs[:, :length])
        return found

    def shares(self, contexts: AnyInts) -> Floats:
        """`Level.shares` for each row of word ids; zero for one that is no context here."""
        rows = np.zeros(len(contexts), np.int64)
        for level, earlier in zip(self.levels, contexts.T[::-1], strict=False):
            rows = find(level.contexts, keys_of(rows, earlier))  # no key is below zero
        return np.append(self.levels[contexts.shape[1] - 1].shares, 0.0)[rows]

    def context_words(self, order: int, rows: Ints) -> Ints:
        """Some contexts of an order as word ids, a row each, earliest word first."""
        columns = []
        for level in reversed(self.levels[: order - 1]):
            keys = level.contexts[rows]
            columns.append(words_of(keys))
            rows = rows_of(keys)
        return np.stack(columns, axis=1)

    def ngram_words(self, order: int) -> Ints:
        """All n-grams of an order as word ids, a row each."""
        keys = self.levels[order - 2].ngrams
        return np.column_stack([self.context_words(order, rows_of(keys)), words_of(keys)])

    def lower_order(self, level: Level) -> Floats:
        """P(word | context less its first word) for the n-grams of the next level up."""
        parents = rows_of(level.contexts)[rows_of(level.ngrams)]
        return self._after(len(self.levels), parents, words_of(level.ngrams))

    def up_to(self, order: int) -> "BackoffModel":
        return replace(self, levels=self.levels[: order - 1])

    def with_level(self, level: Level) -> "BackoffModel":
        """With one more level, whose back-off weights are set so that each context sums to one."""
        if self.normalised:
            spare = leftover_mass(level, level.probabilities)
            spare_below = leftover_mass(level, self.lower_order(level))
            backoffs = np.where(spare_below > _NO_MASS, spare / spare_below, 1.0)
            level = replace(level, backoffs=backoffs)
        return replace(self, levels=[*self.levels, level])

    def _after(self, depth: int, rows: Ints, words: Ints) -> Floats:
        if depth == 0:
            return self.unigrams[words]
        level = self.levels[depth - 1]
        at = find(level.ngrams, keys_of(rows, words))
        found = level.probabilities[at] if len(level.ngrams) else np.empty(len(at))
        absent = np.flatnonzero(at == ABSENT)
        rows = rows[absent]
        below = self._after(depth - 1, rows_of(level.contexts[rows]), words[absent])
        found[absent] = level.backoffs[rows] * below
        return found


def leftover_mass(level: Level, probabilities: Floats) -> Floats:
    """For each context, 1 minus the sum of these probabilities over its n-grams."""
    taken = np.bincount(rows_of(level.ngrams), probabilities, len(level.contexts))
    return (1.0 - taken).clip(min=_NO_MASS)


@dataclass(frozen=True)
class Listing:
    """The n-grams of one order as an ARPA file lists them, but as plain numbers, not logarithms."""

    ngrams: AnyInts
    """Word ids, a row for each n-gram, in any order. No two are alike."""
    probabilities: Floats
    backoffs: Floats
    """The weight of each n-gram when it is a context: 1 where none is given."""


def from_listings(words: list[str], listings: Sequence[Listing]) -> BackoffModel:
    """The model of some listings, unigrams first. A word that they lack has no probability."""
    unigrams = np.zeros(len(words))
    ids = listings[0].ngrams[:, 0]
    unigrams[ids] = listings[0].probabilities
    unigrams[START_ID] = 0.0
    model = BackoffModel(words, unigrams, [])
    # An n-gram is a context if it has followers or a back-off weight, or if such a one ends in it.
    repeats, histories = zip(
        *[_without_repeats(each.ngrams[:, :-1]) for each in listings[1:]], strict=True
    )
    weighted = [np.flatnonzero(listing.backoffs != 1) for listing in listings[:-1]]
    histories += tuple(each.ngrams[at] for each, at in zip(listings, weighted, strict=False))
    nodes = [np.zeros(len(history), np.int64) for history in histories]  # each one's row so far
    joint = unigrams[np.where(ids == START_ID, END_ID, ids)]  # the probability of each n-gram whole
    for depth, listing in enumerate(listings[1:], 1):
        deep = [at for at, history in enumerate(histories) if history.shape[1] >= depth]
        keys = [keys_of(nodes[at], histories[at][:, -depth]) for at in deep]
        contexts, rows = np.unique(np.concatenate(keys), return_inverse=True)
        for at, part in zip(deep, np.split(rows, np.cumsum([*map(len, keys)])), strict=False):
            nodes[at] = part
        listed, shorter = nodes[len(listings) + depth - 2], weighted[depth - 1]
        backoffs, shares = np.ones(len(contexts)), np.full(len(contexts), np.nan)
        backoffs[listed], shares[listed] = listings[depth - 1].backoffs[shorter], joint[shorter]
        rows = nodes[depth - 1].repeat(repeats[depth - 1])
        ngrams = keys_of(rows, listing.ngrams[:, -1])
        order = ngrams.argsort()
        level = Level(contexts, backoffs, shares, ngrams[order], listing.probabilities[order])
        model = replace(model, levels=[*model.levels, level])
        unlisted = np.flatnonzero(np.isnan(shares))
        shares[unlisted] = model.joint_probabilities(model.context_words(model.order, unlisted))
        joint = shares[rows] * listing.probabilities
    return model


def _without_repeats(rows: AnyInts) -> tuple[Ints, AnyInts]:
    """How long each run of equal rows is, and its row."""
    is_first = np.zeros(len(rows), np.bool_)
    is_first[:1] = True
    for column in rows.T:
        is_first[1:] |= column[1:] != column[:-1]
    starts = np.flatnonzero(is_first)
    return np.diff(starts, append=len(rows)), rows.take(starts, axis=0)


def group_rows(ngrams: AnyInts) -> tuple[Ints, Ints]:
    """A stable order that sorts the rows, and where in it each run of equal rows begins."""
    keys = [
        reduce(keys_of, ngrams.T[at : at + _IDS_IN_A_KEY])
        for at in range(0, ngrams.shape[1], _IDS_IN_A_KEY)
    ]
    order = np.lexsort(keys[::-1])
    is_first = np.any([np.diff(key[order], prepend=-1) != 0 for key in keys], axis=0)
    return order, np.flatnonzero(is_first)
