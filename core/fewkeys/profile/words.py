"""The words that a person has used, each with a weight that fades as they write on."""

from collections.abc import Collection, Mapping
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

    def spelt(self, word: str) -> list[str]:
        """The ways in which a word has been learned: as it is, or in another plain case."""
        cases = dict.fromkeys([word, word.lower(), word.capitalize(), word.upper()])
        return [each for each in cases if each in self.rows]

    def usual(self, word: str) -> str:
        return max(self.spelt(word), key=lambda each: self.use_of(each).times, default=word)

    def count(self, word: str, times: int, unsure: bool) -> None:
        """Note uses of a word, or with a negative number take them back."""
        use, self.clock = self.use_of(word), self.clock + max(times, 0)
        weight = max(use.weight_at(self.clock) + times, 0.0)
        self.put(word, Use(use.times + times, weight, self.clock, unsure and use.unsure))
        if not unsure and use.unsure:
            self.remove([guess for guess in self.spelt(word) if self.use_of(guess).unsure])
        self._make_room()

    def merge(self, others: Mapping[str, Use]) -> None:
        """Take in another profile's words, as of now, where it has seen as much of them."""
        self.__dict__.pop("tally", None)
        for word, use in others.items():
            if use.times >= self.use_of(word).times:
                self.put(word, use._replace(stamp=self.clock))
        self._make_room()

    def _make_room(self) -> None:
        if len(self.rows) > MOST_WORDS:
            faintest = sorted(self.rows, key=lambda word: self.use_of(word).weight_at(self.clock))
            self.remove(faintest[: -MOST_WORDS * 19 // 20])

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
