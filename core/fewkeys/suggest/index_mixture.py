"""The indexes in use, and the weight of each: by language identification, then interpolation."""

from collections.abc import Callable, Sequence
from functools import cached_property
from math import exp, log
from typing import NamedTuple

import numpy as np

from fewkeys.index.model import Index
from fewkeys.index.vocabulary import FIRST_WORD, UNKNOWN_ID, Floats
from fewkeys.parameters import Parameters
from fewkeys.spelling.lexicon import Lexicon
from fewkeys.suggest.index_source import IndexPrediction, IndexSource
from fewkeys.text.cursor import Cursor
from fewkeys.text.languages import ENGLISH, Language
from fewkeys.text.layouts import Neighbours
from fewkeys.text.tokens import WORD, pattern
from fewkeys_assets import ENGLISH_INDEX

LANGUAGE_WINDOW = 8  # words
_MOST_UNKNOWN = 0.35  # with more of its text unknown to a larger index, it is in another language
_MOST_OWN_WEIGHT = 0.5
_WORDS_IF_UNTOLD = 100_000  # for an imported model
_WORDS = pattern(WORD)


class LanguageGroup:
    """The largest index of a language, and the smaller ones that are interpolated with it."""

    def __init__(self, general: Index, parameters: Parameters, is_english: bool) -> None:
        self._parameters, self.is_english = parameters, is_english
        self.general = IndexSource(general, parameters)
        self.own: list[IndexSource] = []

    def join(self, index: Index) -> bool:
        """Take an index in, if it is in this language."""
        general, parameters = self.general.index, self._parameters
        is_new = np.array([word not in general.vocabulary.ids for word in index.vocabulary.words])
        is_foreign = (
            index.frequencies[is_new].sum() > _MOST_UNKNOWN * index.frequencies[FIRST_WORD:].sum()
        )
        if is_foreign or index.language is not general.language:
            return False
        # A small index knows little of most words, so it backs off to a fraction of its unigrams.
        size = index.words_read or _WORDS_IF_UNTOLD
        fraction = size / (size + parameters.own_index_half)
        fractions = np.where(is_new, max(fraction, parameters.own_index_new_word), fraction)
        self.own.append(IndexSource(index, parameters, index.unigrams * fractions.astype("f4")))
        return True


class LanguageGuess(NamedTuple):
    words: list[str]
    """What it was guessed from."""
    groups: list[tuple[float, LanguageGroup]]
    """With their probabilities, the likeliest first."""
    language: Language

    def is_english(self) -> bool:
        """False also in a language of which there is no index."""
        group = self.groups[0][1]
        ids = group.general.index.vocabulary.ids
        known = [word in ids for word in self.words if not word[0].isupper()]
        return group.is_english and known.count(False) < max(2, known.count(True) + 1)


class IndexMixture:
    def __init__(self, indexes: Sequence[Index], parameters: Parameters, keys: Neighbours) -> None:
        self.indexes = sorted(indexes, key=lambda i: (i.path != ENGLISH_INDEX, -len(i.contexts)))
        """The most general first."""
        self._parameters = parameters
        self._groups: list[LanguageGroup] = []
        for index in self.indexes:
            if not any(group.join(index) for group in self._groups):
                # A second group that is labelled English has proved to be something else.
                is_english = index.language is ENGLISH and not any(
                    g.is_english for g in self._groups
                )
                self._groups.append(LanguageGroup(index, parameters, is_english))
        # Only the bundled index knows enough words to judge the spelling of another.
        judged = self._groups[0].own if self.indexes[0].rare else []
        self.lexicon = Lexicon(self.indexes, parameters, [source.index for source in judged], keys)

    @cached_property
    def spelling_vote(self) -> float:
        """Above zero if the person's own English indexes lean British."""
        variants, own = self.lexicon.variants, [source.index for source in self._groups[0].own]
        return sum(
            variants.votes[word] * index.frequencies.item(id_) * (index.words_read or 0)
            for index in own
            for word in variants.votes
            if (id_ := index.vocabulary.ids.get(word))
        )

    @property
    def general_indexes(self) -> list[Index]:
        """One for each language."""
        return [group.general.index for group in self._groups]

    def guess_language(self, words: list[str]) -> LanguageGuess:
        """The posterior of each group after some words. The first leads until shown wrong."""
        first, groups = self.indexes[0], [(1.0, self._groups[0])]
        if others := self._groups[1:]:
            odds = [
                1.0,
                *[exp(self._log_odds(each.general.index, first, words)) for each in others],
            ]
            weights = [
                max(each / sum(odds), self._parameters.language_least_weight) for each in odds
            ]
            groups = sorted(zip(weights, self._groups, strict=True), key=lambda pair: -pair[0])
        return LanguageGuess(words, groups, groups[0][1].general.index.language)

    def language_of(self, text: str) -> Language:
        """Of a text's last words."""
        words = _WORDS().findall(text[-20 * LANGUAGE_WINDOW :]) if len(self._groups) > 1 else []
        return self.guess_language(words[-LANGUAGE_WINDOW:]).language

    def predict(
        self,
        guess: LanguageGuess,
        cursor: Cursor,
        words: Sequence[str],
        rescaling: Callable[[Index], Floats | None],
    ) -> list[tuple[float, IndexPrediction]]:
        """Each index's weight and prediction, the leading one first."""
        weighted = []
        for weight, group in guess.groups:
            general = group.general.predict(cursor, words, rescaling(group.general.index))
            own, left = [], 1.0
            for source in group.own:
                share = min(self._parameters.own_index_weight, _MOST_OWN_WEIGHT / len(group.own))
                prediction = source.predict(cursor, words)
                own.append((weight * share, prediction))
                left -= share * min(prediction.mass, 1.0)
            weighted += [(weight * left, general), *own]
        return weighted

    def _log_odds(self, index: Index, first: Index, words: Sequence[str]) -> float:
        parameters, evidence = self._parameters, 0.0
        most = parameters.language_most_evidence
        for word in words:
            ratio = log(self._frequency(index, word) / self._frequency(first, word))
            evidence = evidence * parameters.language_decay + max(-most, min(most, ratio))
        return evidence - parameters.language_prior_cost

    def _frequency(self, index: Index, word: str) -> float:
        id_ = index.vocabulary.find(word, opens_sentence=True)
        frequency = 0.0 if id_ == UNKNOWN_ID else index.frequencies.item(id_)
        return frequency + self._parameters.language_unknown_word
