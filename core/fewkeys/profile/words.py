"""The words that a person has used, each with a weight that fades as they write on."""

from collections.abc import Collection
from functools import cached_property
from math import exp2
from typing import NamedTuple

from fewkeys.text.tally import Tally

MOST_WORDS = 20_000
HALF_LIFE = 30_000
"""A use counts half once so many more words have been written."""

_FAINTEST = 0.05  # a name from long ago must still beat far-fetched corrections
_ADDED_IN_ALL = 500.0  # a long word list must not drown what was learned


class Use(NamedTuple):
    times: int
    weight: float
    stamp: int
    """The clock when `weight` was right."""
    unsure: bool
    """Seen only where its capitals tell nothing."""

    def weight_at(self, clock: int) -> float:
        return self.weight * exp2((self.stamp - clock) / HALF_LIFE)


class Words:
    def __init__(self, rows: dict[str, tuple[int, float, int, bool]], added: set[str], clock: int):
        self.rows = rows
        self.added = added
        self.clock = clock
        """How many words have been learned, ever."""
        self.changed: set[str] = set()
        self.total = 0.0
        self._epoch = clock

    def use_of(self, word: str) -> Use:
        return Use(*self.rows.get(word, (0, 0.0, self.clock, True)))

    @cached_property
    def tally(self) -> Tally:
        """Weights as of `_epoch`: later uses count more, so that earlier ones need no update."""
        self._epoch = clock = self.clock
        weights = {
            word: _FAINTEST + weight * exp2((stamp - clock) / HALF_LIFE)
            for word, (_, weight, stamp, _) in self.rows.items()
        }
        for word in self.added:
            weights[word] = weights.get(word, 0.0) + self._added_weight
        self.total = sum(weights.values())
        return Tally(weights)

    @property
    def _added_weight(self) -> float:
        return min(1.0, _ADDED_IN_ALL / len(self.added))

    def count(self, word: str, times: int, unsure: bool) -> None:
        """Note uses of a word, or with a negative number take them back."""
        use, self.clock = self.use_of(word), self.clock + max(times, 0)
        weight = max(use.weight_at(self.clock) + times, 0.0)
        self.put(word, Use(use.times + times, weight, self.clock, unsure and use.unsure))
        if not unsure and use.unsure:
            for guess in {word.capitalize(), word.upper(), word.lower()} - {word}:
                if guess in self.rows and self.use_of(guess).unsure:
                    self.remove([guess])
        if len(self.rows) > MOST_WORDS:
            weights = {word: self.use_of(word).weight_at(self.clock) for word in self.rows}
            self.remove(
                sorted(weights, key=weights.__getitem__)[: len(weights) - MOST_WORDS * 19 // 20]
            )

    def put(self, word: str, use: Use) -> None:
        if use.times > 0:
            self.rows[word] = use
        else:
            self.rows.pop(word, None)
        self.changed.add(word)
        self._reweigh(word)

    def remove(self, words: Collection[str]) -> None:
        for word in words:
            self.put(word, Use(0, 0.0, 0, True))

    def set_added(self, words: Collection[str], added: bool) -> None:
        self.added = self.added.union(words) if added else self.added.difference(words)
        if len(words) > 100:
            self.__dict__.pop("tally", None)
        for word in words:
            self._reweigh(word)

    def _reweigh(self, word: str) -> None:
        if self.clock - self._epoch > 4 * HALF_LIFE:
            self.__dict__.pop("tally", None)
        if "tally" in self.__dict__:
            weight = self._added_weight if word in self.added else 0.0
            if word in self.rows:
                weight += _FAINTEST + self.use_of(word).weight_at(self._epoch)
            self.total += weight - self.tally.weights.get(word, 0.0)
            self.tally.set(word, weight)
