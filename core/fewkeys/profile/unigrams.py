"""The words that a person has used, with counts that fade as they write on."""

from collections.abc import Collection, Mapping
from functools import cached_property
from math import exp2
from typing import NamedTuple

from fewkeys.text.word_weights import WordWeights

MOST_WORDS = 15_000
HALF_LIFE = 30_000
"""A use counts half once so many more words have been written."""

_LEAST_WEIGHT = 0.05  # a name from long ago must still beat far-fetched corrections
_ADDED_IN_ALL = 200.0  # a long word list must not drown what was learned


class Use(NamedTuple):
    times: int = 0
    weight: float = 0.0
    stamp: int = 0
    """The clock when `weight` was right."""
    rarity: float = 1.0
    """From 0 for a word that the indexes offer readily, to 1 for one that they lack."""
    unsure: bool = True
    """Seen only where its capitals tell nothing."""

    def at(self, clock: int, more: int = 0) -> "Use":
        times, weight, stamp, rarity, unsure = self
        weight = max(weight * exp2((stamp - clock) / HALF_LIFE) + more, 0.0)
        return Use(times + more, weight, clock, rarity, unsure)


Row = tuple[int, float, int, float, bool]
"""A `Use`, or the plain tuple that the database gives for one."""


class Unigrams:
    def __init__(self, rows: dict[str, Row], added: set[str], clock: int) -> None:
        self.rows = rows
        self.added = added
        self.clock = clock
        """How many words have been learned, ever."""
        self.total = 0.0
        """The sum of `weights`."""
        self._epoch = clock
        self._watchers: list[set[str]] = []
        self.changed = self.watch()

    def watch(self) -> set[str]:
        """A set that gains each word whose row changes. Its holder empties it."""
        self._watchers.append(set())
        return self._watchers[-1]

    def use_of(self, word: str) -> Use:
        return Use(*self.rows.get(word, ()))

    def weight(self, word: str) -> float:
        """Its faded count as of now."""
        row = self.rows.get(word)
        return row[1] * exp2((row[2] - self.clock) / HALF_LIFE) if row else 0.0

    def spelt(self, word: str) -> list[str]:
        """The ways in which a word has been learned: as it is, or in another plain case."""
        cases = dict.fromkeys([word, word.lower(), word.capitalize(), word.upper()])
        return [each for each in cases if each in self.rows]

    def usual(self, word: str) -> str:
        return max(self.spelt(word), key=lambda each: self.use_of(each).times, default=word)

    @cached_property
    def weights(self) -> WordWeights:
        """Each word's faded count times its rarity, as the indexes offer common words anyway."""
        self._epoch = self.clock
        weights = dict(zip(self.rows, map(self._unigram_weight, self.rows.values()), strict=True))
        added_weight = self._added_weight()
        for word in self.added:
            weights[word] = weights.get(word, 0.0) + added_weight
        self.total = sum(weights.values())
        return WordWeights(weights)

    def _unigram_weight(self, row: Row) -> float:
        """As of `_epoch`: later uses count more, so that earlier ones need no update."""
        _, weight, stamp, rarity, _ = row
        return rarity * (_LEAST_WEIGHT + weight * exp2((stamp - self._epoch) / HALF_LIFE))

    def _added_weight(self) -> float:
        return _ADDED_IN_ALL / max(len(self.added), _ADDED_IN_ALL)

    def count(self, word: str, rarity: float, unsure: bool) -> None:
        self.clock += 1
        use = self.use_of(word).at(self.clock, more=1)
        self._put(word, (*use[:3], rarity, unsure and use.unsure))
        if use.unsure and not unsure:
            self.remove([guess for guess in self.spelt(word) if self.use_of(guess).unsure])
        self._make_room()

    def take_back(self, word: str) -> None:
        self._put(word, self.use_of(word).at(self.clock, more=-1))

    def merge(self, others: Mapping[str, Use]) -> None:
        """Take in another profile's words, as of now, where it has seen as much of them."""
        self._drop_weights()
        for word, use in others.items():
            if use.times >= self.use_of(word).times:
                self._put(word, use._replace(stamp=self.clock))
        self._make_room()

    def remove(self, words: Collection[str]) -> None:
        for word in words:
            self._put(word, Use())

    def set_added(self, words: Collection[str], added: bool) -> None:
        self.added = self.added.union(words) if added else self.added.difference(words)
        if len(words) > 100:
            self._drop_weights()
        for word in words:
            self._reweigh(word)

    def _make_room(self) -> None:
        if len(self.rows) > MOST_WORDS:
            least_used = sorted(self.rows, key=self.weight)
            self.remove(least_used[: -MOST_WORDS * 19 // 20])

    def _put(self, word: str, row: Row) -> None:
        if row[0] > 0:
            self.rows[word] = row
        else:
            self.rows.pop(word, None)
        for watcher in self._watchers:
            watcher.add(word)
        self._reweigh(word)

    def _reweigh(self, word: str) -> None:
        if self.clock - self._epoch > 2 * HALF_LIFE:
            self._drop_weights()
        if "weights" in self.__dict__:
            weight = self._added_weight() if word in self.added else 0.0
            if row := self.rows.get(word):
                weight += self._unigram_weight(row)
            self.total += weight - self.weights.weights.get(word, 0.0)
            self.weights.set(word, weight)

    def _drop_weights(self) -> None:
        self.__dict__.pop("weights", None)
