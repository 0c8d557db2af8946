"""An index as a source of suggestions."""

from collections.abc import Iterator, Sequence
from functools import cached_property, lru_cache
from itertools import islice

import numpy as np
from numpy.typing import NDArray

from fewkeys.index.model import Index
from fewkeys.index.vocabulary import FIRST_WORD, UNKNOWN_ID
from fewkeys.index.word_classes import WORDS_HEARD
from fewkeys.suggest.typos.speller import Speller

Floats = NDArray[np.float32]


class IndexPrediction:
    """The probabilities of all of an index's words at one place."""

    def __init__(
        self,
        source: "IndexSource",
        history_ids: list[int],
        probabilities: Floats,
        at_word_start: "IndexPrediction | None" = None,
    ) -> None:
        self.source = source
        self.history_ids = history_ids
        self.probabilities = probabilities
        self._vocabulary = source.index.vocabulary
        self._at_word_start = at_word_start
        self._taken: dict[tuple[str, bool], list[str]] = {}

    def probability(self, word: str) -> float:
        id_ = self._vocabulary.ids.get(word)
        return 0.0 if id_ is None else self.probabilities.item(id_)

    def ranked(self, prefix: str, capitals_only: bool = False) -> Iterator[tuple[str, float]]:
        taken = self._taken[prefix, capitals_only] = []
        for entry in self._vocabulary.ranked(self.probabilities, prefix, capitals_only):
            taken.append(entry[0])
            yield entry

    @cached_property
    def mass(self) -> float:
        return float(self.probabilities.sum())

    def likeliest(self, prefix: str, count: int) -> list[str]:
        """It is asked of the letters before the last, so the answer is usually at hand."""
        if not prefix and self._at_word_start:
            return self._at_word_start.likeliest(prefix, count)
        if len(taken := self._taken.get((prefix, False), [])) >= count:
            return taken[:count]
        return [word for word, _ in islice(self.ranked(prefix), count)]


class IndexSource:
    """It keeps its latest predictions, as the letters of a word share the work done for them."""

    def __init__(self, index: Index, unigrams: Floats | None = None) -> None:
        self.index = index
        self._unigrams = unigrams
        self._leanings: Sequence[Floats] = ()
        self._after = lru_cache(maxsize=1)(self._predict_after)
        self._by_class = lru_cache(maxsize=1)(self._predict_by_class)

    @cached_property
    def speller(self) -> Speller:
        keys, is_english = self.index.vocabulary.keys, self.index.language.code == "en"
        return Speller(keys, self.index.unigrams, first=FIRST_WORD, english=is_english)

    def predict(
        self, history: tuple[str, ...], words: Sequence[str], key: str, leanings: Sequence[Floats]
    ) -> IndexPrediction:
        """`words` came before, `key` is typed, and `leanings` are factors by word id."""
        if [*map(id, leanings)] != [*map(id, self._leanings)]:
            self._leanings = leanings
            self._after.cache_clear()
        prediction = self._after(history)
        if key and self.index.classes:
            return self._by_class(prediction, key[0], tuple(words[-2 * WORDS_HEARD :]))
        return prediction

    def _predict_after(self, history: tuple[str, ...]) -> IndexPrediction:
        history_ids = self.index.encode(history)
        probabilities = self.index.distribution(history_ids, self._unigrams)
        for factors in self._leanings:
            probabilities *= factors
        return IndexPrediction(self, history_ids, probabilities)

    def _predict_by_class(
        self, plain: IndexPrediction, initial: str, words: tuple[str, ...]
    ) -> IndexPrediction:
        """Share out anew what the words with this initial have.

        Before the first letter the best words are common ones, which the n-grams know well.
        """
        classes, vocabulary = self.index.classes, self.index.vocabulary
        start, stop = vocabulary.starting(initial)
        if not classes or start == stop:
            return plain
        ids = [vocabulary.ids.get(word, UNKNOWN_ID) for word in words]
        factors = classes.factors(plain.history_ids, ids, start, stop)
        probabilities = plain.probabilities.copy()
        fitting = probabilities[start:stop]
        factors *= fitting.sum() / (fitting.dot(factors) or 1)
        fitting *= factors
        return IndexPrediction(self, plain.history_ids, probabilities, plain)
