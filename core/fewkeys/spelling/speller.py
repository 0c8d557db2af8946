"""The words that a mistyped or misspelt key may stand for, and how likely each mistake is."""

from functools import cached_property, lru_cache
from heapq import nlargest
from math import exp
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from fewkeys.index.vocabulary import FIRST_WORD, UNKNOWN_ID, Floats, Vocabulary
from fewkeys.parameters import Parameters
from fewkeys.spelling.edit_distance import edit_costs
from fewkeys.spelling.letters import Strings, Units, units
from fewkeys.spelling.levenshtein import LevenshteinAutomaton, count_memberships
from fewkeys.spelling.sounds import sound_keys
from fewkeys.text.layouts import QWERTY, Neighbours
from fewkeys.text.tokens import LONGEST_WORD

_SHORT_LIST_SIZE = 64
_LENGTHS_FOR_EDITS = (2, 4, 6)  # with fewer letters, that many edits would fit nearly any word
_LENGTH_FOR_SOUND = 3
_SOUNDS_FOR_AN_EDIT = 3
_VOTE_FACTORS = 7 ** np.arange(12, dtype=np.float32)  # a rough P(typed | word), by votes


class ShortList(NamedTuple):
    ids: NDArray[np.intp]
    likeness: NDArray[np.uint8]
    """1 for a word that begins with the sounds that were typed; 2 if it has no others."""


class ShortLister:
    """A word gets a vote for each test of nearness that it passes, by spelling or by sound."""

    def __init__(self, words: Strings, by_sound: bool) -> None:
        self._words, self._uses_sound = words, by_sound
        self._by_spelling = LevenshteinAutomaton(words, len(_LENGTHS_FOR_EDITS))

    @cached_property
    def _by_sound(self) -> LevenshteinAutomaton:
        return LevenshteinAutomaton(Strings(sound_keys(self._words.flat)), 1)

    def choose(
        self, typed: Units, wanted: NDArray[np.bool_], probabilities: NDArray[np.float32]
    ) -> ShortList:
        """The likeliest of the wanted words. `typed` stands between two `END`s."""
        edits = sum(len(typed) - 2 >= length for length in _LENGTHS_FOR_EDITS)
        begun, whole = self._by_spelling.within(typed[1:-1], edits)
        alike, similar = self._sounding_like(typed)
        likeness = count_memberships(alike, len(self._words))
        votes = count_memberships([*begun[1:], whole[-1], *similar], len(self._words))
        votes += likeness
        ids = np.flatnonzero(wanted & (votes > 0))
        if len(ids) > _SHORT_LIST_SIZE:
            estimates = probabilities.take(ids) * _VOTE_FACTORS.take(votes.take(ids))
            ids = ids[estimates.argpartition(-_SHORT_LIST_SIZE)[-_SHORT_LIST_SIZE:]]
        return ShortList(ids, likeness.take(ids))

    def _sounding_like(self, typed: Units) -> tuple[list[int], list[int]]:
        """The sets that count towards `likeness`, and the others that earn a vote."""
        if not self._uses_sound or len(typed) - 2 < _LENGTH_FOR_SOUND:
            return [], []
        sounds = sound_keys(typed)[1:-1]
        if not len(sounds):
            return [], []
        begun, whole = self._by_sound.within(sounds, int(len(sounds) >= _SOUNDS_FOR_AN_EDIT))
        if len(sounds) == 1:  # "tea" and "to": too little to call alike
            return [], whole
        return [begun[0], whole[0]], [*begun[1:], *whole]


_MOST_DROPPED = 4  # letters
_MOST_FOUND = 12
_MOST_SPLITS = 2
_KEPT_KEYS = 1024
_COMMON = 1e-3  # the probability from which a single letter is a word, as "a" is
_NOTHING = np.empty(0, np.intp), np.empty(0, np.float32)


class Speller:
    def __init__(
        self,
        vocabulary: Vocabulary,
        english: bool,
        parameters: Parameters,
        keys: Neighbours = QWERTY,
    ) -> None:
        self._keys = keys
        self._vocabulary, self._english, self._parameters = vocabulary, english, parameters
        self._popularity, self._starting = vocabulary.popularity, vocabulary.starting
        self.commonest_near = lru_cache(_KEPT_KEYS)(
            lambda typed: self.near(typed, self._popularity, 0.0)
        )
        """`near`, with no context."""

    @cached_property
    def _words(self) -> Strings:
        return Strings.of(self._vocabulary.keys)

    @cached_property
    def _short_lister(self) -> ShortLister:
        return ShortLister(self._words, by_sound=self._english)

    def near(self, typed: str, probabilities: Floats, floor: float) -> list[tuple[int, float]]:
        """The best few ids of words that do not begin with `typed`, each with P(typed | word).

        `typed` may be all of the word or its beginning. Words are ranked by their probability times
        P(typed | word), and left out if that is under `floor`.
        """
        ids, chances = self._search(typed, probabilities, floor, is_finished=False)
        scores = chances * probabilities.take(ids)
        best = np.argsort(-scores)[:_MOST_FOUND]
        best = best[scores[best] >= floor]
        return list(zip(ids[best].tolist(), chances[best].tolist(), strict=True))

    def meant(self, key: str, count: int) -> list[tuple[int, float]]:
        """The likeliest words for a finished key, with no context, each with P(key | word)."""
        ids, chances = self._search(key, self._popularity, 0.0, is_finished=True)
        best = np.argsort(-chances * self._popularity.take(ids))[:count]
        best = best[chances[best] > 0]
        return list(zip(ids[best].tolist(), chances[best].tolist(), strict=True))

    def misspelling_odds(self, key: str) -> float:
        """How much likelier it is that a finished key is a mistake than a new word; 0 if known."""
        if self._knows(key):
            return 0.0
        parameters = self._parameters
        as_new = parameters.misspelling_threshold * parameters.misspelling_each_letter ** len(key)
        return self.as_mistake(key, as_new) / as_new if len(key) <= LONGEST_WORD else 0.0

    def as_mistake(self, key: str, floor: float = 0.0) -> float:
        """The probability of a finished key by its likeliest mistake, if that is over `floor`."""
        popularity, keys = self._popularity, self._vocabulary.keys
        ids, chances = self._search(key, popularity, floor, is_finished=True)
        mistakes = [float((chances * popularity.take(ids)).max(initial=0))]
        for first, second, chance in self.splits(key):
            if keys[first] + keys[second] == key:
                chance *= self._parameters.misspelling_pair_lift
                mistakes.append(popularity.item(first) * popularity.item(second) * chance)
        return max(mistakes)

    def nearest(self, key: str) -> str:
        """The word that a key is likeliest a mistake for, with no context."""
        near = self.near(key, self._popularity, 0.0)
        return self._vocabulary.words[near[0][0] if near else UNKNOWN_ID]

    def splits(self, typed: str) -> list[tuple[int, int, float]]:
        """The ids of two words that were run together, with P(typed | both).

        The second may be unfinished.
        """
        found = []
        for cut in range(1, min(len(typed), LONGEST_WORD)):
            start, stop = self._starting(typed[:cut])
            if start == stop:
                break
            if first := self._lone_word(typed[:cut]):
                found += [(first, *second) for second in self._second_words(typed[cut:])]
        popularity = self._popularity.item
        return nlargest(_MOST_SPLITS, found, lambda f: popularity(f[0]) * popularity(f[1]) * f[2])

    def _search(
        self, typed: str, probabilities: Floats, floor: float, *, is_finished: bool
    ) -> tuple[NDArray[np.intp], Floats]:
        """A short list of ids, and P(typed | word) for each."""
        parameters = self._parameters
        bonus = parameters.misspelling_sound_bonus if is_finished else parameters.typo_sound_bonus
        base = parameters.typo_cost + parameters.typo_two_letters_cost * (len(typed) == 2)
        wanted = probabilities >= floor / exp(2 * bonus * (len(typed) >= _LENGTH_FOR_SOUND) - base)
        wanted[:FIRST_WORD] = False
        if not is_finished:
            wanted[slice(*self._starting(typed))] = False
        if not (2 <= len(typed) <= LONGEST_WORD and wanted.any()):
            return _NOTHING
        text = units(f"\n{typed}\n")
        ids, likeness = self._short_lister.choose(text, wanted, probabilities)
        if not len(ids):
            return _NOTHING
        size = len(typed) + _MOST_DROPPED
        costs = edit_costs(text, self._words.beginnings(ids, size + 1), self._english, self._keys)
        is_cut_short = np.arange(size + 1)[:, None] != self._words.lengths(ids)
        costs[is_cut_short] += np.inf if is_finished else parameters.typo_unfinished_cost
        return ids, np.exp(np.minimum(bonus * likeness - base - costs.min(axis=0), 0))

    def _second_words(self, rest: str) -> list[tuple[int, float]]:
        start, stop = self._starting(rest)
        found, cost = [], self._parameters.typo_run_together_cost
        if whole := self._lone_word(rest):
            found.append((whole, exp(-cost)))
        if start < stop and len(rest) > 1:
            commonest = start + int(self._popularity[start:stop].argmax())
            if self._vocabulary.keys[commonest] != rest:
                found.append((commonest, exp(-cost - self._parameters.typo_unfinished_cost)))
        return found

    def _lone_word(self, key: str) -> int | None:
        """The id of a key's usual word ("us", not "US"). Few single letters count as words."""
        id_ = max(self._vocabulary.spellings(key), key=self._popularity.item, default=None)
        return id_ if id_ and (len(key) > 1 or self._popularity.item(id_) > _COMMON) else None

    def _knows(self, key: str) -> bool:
        return bool(self._vocabulary.spellings(key))
