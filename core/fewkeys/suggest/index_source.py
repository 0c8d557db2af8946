"""An index as a source of suggestions."""

from collections.abc import Iterator, Sequence
from functools import cached_property, lru_cache
from itertools import islice

import numpy as np
from numpy.typing import NDArray

from fewkeys.index.model import Index
from fewkeys.index.vocabulary import FIRST_WORD, UNKNOWN_ID
from fewkeys.index.word_classes import WORDS_HEARD
from fewkeys.spelling.speller import Speller

Floats = NDArray[np.float32]
Ranked = Iterator[tuple[str, float]]


class IndexPrediction:
    """The probabilities of all of an index's words at one place."""

    def __init__(
        self, source: "IndexSource", history_ids: list[int], probabilities: Floats
    ) -> None:
        self.source = source
        self.history_ids = history_ids
        self.probabilities = probabilities
        self._vocabulary = source.index.vocabulary
        self._taken: dict[tuple[str, bool], list[str]] = {}

    def probability(self, word: str) -> float:
        id_ = self._vocabulary.ids.get(word)
        return 0.0 if id_ is None else self.probabilities.item(id_)

    def ranked(self, prefix: str, capitals_only: bool = False) -> Ranked:
        taken = self._taken[prefix, capitals_only] = []
        for entry in self._ranked(prefix, capitals_only):
            taken.append(entry[0])
            yield entry

    def _ranked(self, prefix: str, capitals_only: bool) -> Ranked:
        return self._vocabulary.ranked(self.probabilities, prefix, capitals_only)

    @cached_property
    def mass(self) -> float:
        return float(self.probabilities.sum())

    def likeliest(self, prefix: str, count: int) -> list[str]:
        """It is asked of the letters before the last, so the answer is usually at hand."""
        if len(taken := self._taken.get((prefix, False), [])) >= count:
            return taken[:count]
        return [word for word, _ in islice(self.ranked(prefix), count)]


class _Reshared(IndexPrediction):
    """The same once a letter is typed: the words with that initial share by their classes.

    It would take too long for all words, and the others matter only as corrections.
    """

    def __init__(self, plain: IndexPrediction, initial: str, words: tuple[str, ...]) -> None:
        super().__init__(plain.source, plain.history_ids, plain.probabilities)
        vocabulary, classes = self._vocabulary, self.source.index.classes
        assert classes
        self._plain, self._initial = plain, initial
        self._start, self._stop = start, stop = vocabulary.starting(initial)
        ids = [vocabulary.ids.get(word, UNKNOWN_ID) for word in words]
        fitting = plain.probabilities[start:stop]
        self._reshared = classes.factors(plain.history_ids, ids, start, stop)
        self._reshared *= fitting.sum() / (fitting.dot(self._reshared) or 1)
        self._reshared *= fitting

    def probability(self, word: str) -> float:
        id_ = self._vocabulary.ids.get(word)
        if id_ is not None and self._start <= id_ < self._stop:
            return self._reshared.item(id_ - self._start)
        return self._plain.probability(word)

    def _ranked(self, prefix: str, capitals_only: bool) -> Ranked:
        if not prefix.startswith(self._initial):
            return self._plain.ranked(prefix, capitals_only)
        return self._vocabulary.ranked(self._reshared, prefix, capitals_only, self._start)

    def likeliest(self, prefix: str, count: int) -> list[str]:
        return super().likeliest(prefix, count) if prefix else self._plain.likeliest("", count)


class IndexSource:
    """It keeps its latest predictions, as the letters of a word share the work done for them."""

    def __init__(self, index: Index, unigrams: Floats | None = None) -> None:
        self.index = index
        self._unigrams = unigrams
        self._leanings: Sequence[Floats] = ()
        self._after = lru_cache(maxsize=1)(self._predict_after)
        self._by_class = lru_cache(maxsize=1)(_Reshared)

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
        if self.index.classes:
            self.index.classes.adjust_common(history_ids, probabilities)
        for factors in self._leanings:
            probabilities *= factors
        return IndexPrediction(self, history_ids, probabilities)
