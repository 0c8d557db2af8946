"""The indexes in use, and the weight of each: by language identification, then interpolation."""

from collections.abc import Callable, Sequence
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
from fewkeys_assets import ENGLISH_INDEX

LANGUAGE_WINDOW = 8  # words
_MOST_UNKNOWN = 0.35  # with more of its text unknown to a larger index, it is in another language
_MOST_OWN_WEIGHT = 0.5
_WORDS_IF_UNTOLD = 100_000  # for an imported model


class LanguageGroup:
    """The largest index of a language, and the smaller ones that are interpolated with it."""

    def __init__(self, general: Index, parameters: Parameters) -> None:
        self._parameters = parameters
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
    is_english: bool
    """False also in a language of which there is no index."""


class IndexMixture:
    def __init__(self, indexes: Sequence[Index], parameters: Parameters) -> None:
        self.indexes = sorted(indexes, key=lambda i: (i.path != ENGLISH_INDEX, -len(i.contexts)))
        """The most general first."""
        self.lexicon = Lexicon(self.indexes, parameters)
        self._parameters = parameters
        self._groups: list[LanguageGroup] = []
        for index in self.indexes:
            if not any(group.join(index) for group in self._groups):
                self._groups.append(LanguageGroup(index, parameters))

    def guess_language(self, words: list[str]) -> LanguageGuess:
        """The posterior of each group after some words. The first leads until shown wrong."""
        first, *others = [group.general.index for group in self._groups]
        odds = [1.0, *[exp(self._log_odds(other, first, words)) for other in others]]
        weights = [max(each / sum(odds), self._parameters.language_least_weight) for each in odds]
        groups = sorted(zip(weights, self._groups, strict=True), key=lambda pair: -pair[0])
        language = groups[0][1].general.index.language
        known = [word in first.vocabulary.ids for word in words if not word[0].isupper()]
        is_foreign = known.count(False) >= max(2, known.count(True) + 1)
        return LanguageGuess(words, groups, language, language is ENGLISH and not is_foreign)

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
