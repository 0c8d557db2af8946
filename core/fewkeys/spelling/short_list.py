"""The first, rough stage: from all the words to the few that are worth an edit distance."""

from functools import cached_property
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from fewkeys.spelling.letters import Strings, Units
from fewkeys.spelling.levenshtein import LevenshteinAutomaton, count_memberships
from fewkeys.spelling.sounds import sound_keys

_SIZE = 64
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
        if len(ids) > _SIZE:
            estimates = probabilities.take(ids) * _VOTE_FACTORS.take(votes.take(ids))
            ids = ids[estimates.argpartition(-_SIZE)[-_SIZE:]]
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
