"""An index as a source of suggestions."""

from collections.abc import Sequence
from functools import cached_property, lru_cache

from fewkeys.index.model import Index
from fewkeys.index.vocabulary import UNKNOWN_ID, Floats
from fewkeys.index.word_classes import TOPIC_WINDOW
from fewkeys.parameters import Parameters
from fewkeys.prediction import Ranked
from fewkeys.text.cursor import Cursor


class IndexPrediction:
    """The probabilities of all of an index's words at one place."""

    def __init__(self, index: Index, history_ids: list[int], probabilities: Floats) -> None:
        self.index, self.history_ids, self.probabilities = index, history_ids, probabilities
        self._vocabulary = index.vocabulary

    def probability(self, word: str) -> float:
        id_ = self._vocabulary.ids.get(word)
        return 0.0 if id_ is None else self.probabilities.item(id_)

    def ranked(self, prefix: str, capitals_only: bool = False) -> Ranked:
        return self._vocabulary.ranked(self.probabilities, prefix, capitals_only)

    @cached_property
    def mass(self) -> float:
        return float(self.probabilities.sum())


class _ClassPrediction(IndexPrediction):
    """Once a letter is typed, the words with that initial are reweighted by their classes.

    It would take too long for all words, and the others matter only as corrections.
    """

    def __init__(
        self, plain: IndexPrediction, initial: str, words: tuple[str, ...], parameters: Parameters
    ) -> None:
        super().__init__(plain.index, plain.history_ids, plain.probabilities)
        vocabulary, classes = self._vocabulary, self.index.classes
        assert classes
        self._initial = initial
        self._start, self._stop = start, stop = vocabulary.starting(initial)
        ids = [vocabulary.ids.get(word, UNKNOWN_ID) for word in words]
        fitting = plain.probabilities[start:stop]
        self._reweighted = classes.factors(plain.history_ids, ids, start, stop, parameters)
        self._reweighted *= fitting.sum() / (fitting.dot(self._reweighted) or 1)
        self._reweighted *= fitting

    def probability(self, word: str) -> float:
        id_ = self._vocabulary.ids.get(word)
        if id_ is not None and self._start <= id_ < self._stop:
            return self._reweighted.item(id_ - self._start)
        return super().probability(word)

    def ranked(self, prefix: str, capitals_only: bool = False) -> Ranked:
        if not prefix.startswith(self._initial):
            return super().ranked(prefix, capitals_only)
        return self._vocabulary.ranked(self._reweighted, prefix, capitals_only, self._start)


class IndexSource:
    """It keeps its latest predictions, as the letters of a word share the work done for them."""

    def __init__(
        self, index: Index, parameters: Parameters, unigrams: Floats | None = None
    ) -> None:
        self.index, self._parameters, self._unigrams = index, parameters, unigrams
        self._rescaling: Floats | None = None
        self._after = lru_cache(maxsize=1)(self._predict_after)
        self._by_class = lru_cache(maxsize=1)(_ClassPrediction)

    def predict(
        self, cursor: Cursor, words: Sequence[str], rescaling: Floats | None = None
    ) -> IndexPrediction:
        """`words` came before the cursor. `rescaling` has a factor for each word id."""
        if rescaling is not self._rescaling:
            self._rescaling = rescaling
            self._after.cache_clear()
        prediction = self._after(cursor.history)
        if cursor.key and self.index.classes:
            latest = tuple(words[-2 * TOPIC_WINDOW :])  # about half of all words have a topic
            return self._by_class(prediction, cursor.key[0], latest, self._parameters)
        return prediction

    def _predict_after(self, history: tuple[str, ...]) -> IndexPrediction:
        history_ids = self.index.encode(history)
        probabilities = self.index.distribution(history_ids, self._unigrams)
        if self.index.classes:
            self.index.classes.adjust_common(history_ids, probabilities)
        if self._rescaling is not None:
            probabilities *= self._rescaling
        return IndexPrediction(self.index, history_ids, probabilities)
