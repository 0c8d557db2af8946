"""An index as a source of suggestions."""

from collections.abc import Sequence
from functools import cached_property, lru_cache
from heapq import merge
from itertools import chain
from operator import itemgetter

import numpy as np

from fewkeys.index.model import Index
from fewkeys.index.rare_words import RareWords
from fewkeys.index.vocabulary import FIRST_WORD, UNKNOWN_ID, Floats
from fewkeys.index.word_classes import TOPIC_WINDOW
from fewkeys.parameters import Parameters
from fewkeys.prediction import Ranked
from fewkeys.text.cursor import Cursor

_LIKELY = np.float32(0.006)
_SHORTEST_RARE_PREFIX = 3  # with fewer letters, a common word always fits better


class IndexPrediction:
    """The probabilities of all of an index's words at one place."""

    def __init__(self, index: Index, history_ids: list[int], probabilities: Floats) -> None:
        self.index, self.history_ids, self.probabilities = index, history_ids, probabilities
        self._vocabulary = index.vocabulary
        self._likely: list[int] | None = None

    def probability(self, word: str) -> float:
        id_ = self._vocabulary.ids.get(word)
        if id_ is not None:
            return self.probabilities.item(id_)
        return self.rare_lift * self.index.rare.frequency(word) if self.index.rare else 0.0

    def ranked(self, prefix: str, capitals_only: bool = False) -> Ranked:
        if not (prefix or capitals_only):
            return self._next_words()
        common = self._ranked(prefix, capitals_only)
        if not self.index.rare or len(prefix) < _SHORTEST_RARE_PREFIX:
            return common
        return self._with_rare(common, self.index.rare, prefix, capitals_only)

    @cached_property
    def rare_lift(self) -> float:
        """How much likelier than usual a rare word is here: the n-grams know them as `<unk>`."""
        return self.probabilities.item(UNKNOWN_ID) / (self.index.frequencies.item(UNKNOWN_ID) or 1)

    def _next_words(self) -> Ranked:
        if self._likely is None:  # nearly always enough, for one pass over the words
            self._likely = self._likely_ids()
        for id_ in self._likely:
            yield self._vocabulary.words[id_], self.probabilities.item(id_)
        yield from self._vocabulary.ranked(self.probabilities * (self.probabilities < _LIKELY), "")

    def _likely_ids(self) -> list[int]:
        find = (self.probabilities >= _LIKELY).tobytes().find  # twice as quick as numpy's nonzero
        ids, id_ = [], FIRST_WORD - 1
        while (id_ := find(1, id_ + 1)) > 0:
            ids.append(id_)
        return sorted(ids, key=self.probabilities.data.__getitem__, reverse=True)

    def _ranked(self, prefix: str, capitals_only: bool) -> Ranked:
        return self._vocabulary.ranked(self.probabilities, prefix, capitals_only)

    def _with_rare(
        self, common: Ranked, rare: RareWords, prefix: str, capitals_only: bool
    ) -> Ranked:
        lift = self.rare_lift
        for pair in common:
            if pair[1] < lift * rare.highest_frequency:
                common = chain([pair], common)
                break
            yield pair
        words = rare.with_initial_of(prefix)
        ranked = words.ranked(words.popularity, prefix, capitals_only)
        lifted = ((word, lift * frequency) for word, frequency in ranked)
        yield from merge(common, lifted, key=itemgetter(1), reverse=True)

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
        self._plain, self._initial = plain, initial
        self._start, self._stop = start, stop = vocabulary.starting(initial)
        ids = filter(None, map(vocabulary.ids.get, words))
        fitting = plain.probabilities[start:stop]
        self._reweighted = classes.factors(plain.history_ids, ids, start, stop, parameters)
        self._reweighted *= fitting
        ones = _ones(stop - start)
        self._reweighted *= fitting.dot(ones) / (self._reweighted.dot(ones) or 1)

    def probability(self, word: str) -> float:
        id_ = self._vocabulary.ids.get(word)
        if id_ is not None and self._start <= id_ < self._stop:
            return self._reweighted.item(id_ - self._start)
        return super().probability(word)

    def _next_words(self) -> Ranked:
        return self._plain.ranked("")

    def _ranked(self, prefix: str, capitals_only: bool) -> Ranked:
        if not prefix.startswith(self._initial):
            return super()._ranked(prefix, capitals_only)
        return self._vocabulary.ranked(self._reweighted, prefix, capitals_only, self._start)


@lru_cache(maxsize=64)
def _ones(count: int) -> Floats:
    """A product with these takes a third of the time of a sum."""
    return np.ones(count, np.float32)


class SparsePrediction:
    """An index's answer for a few words, at little cost. It ranks only its likeliest."""

    def __init__(self, index: Index, history: tuple[str, ...]) -> None:
        self._index, self._runs = index, index.runs_after(index.encode(history))

    def probability(self, word: str) -> float:
        id_ = self._index.vocabulary.ids.get(word)
        return 0.0 if id_ is None else self._index.probability_in(self._runs, id_)

    def ranked(self, prefix: str, capitals_only: bool = False) -> Ranked:
        id_, probability = self._index.likeliest_follower(self._runs) or (0, 0.0)
        if id_ >= FIRST_WORD:
            yield self._index.vocabulary.words[id_], probability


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
