"""An index as a source of suggestions."""

from collections.abc import Iterator
from functools import cached_property

from fewkeys.index.model import Index
from fewkeys.index.vocabulary import FIRST_WORD
from fewkeys.suggest.typos.speller import Speller


class IndexPrediction:
    """The probabilities of all of an index's words after one history."""

    def __init__(self, source: "IndexSource", history: tuple[str, ...]) -> None:
        self.source = source
        self.history = history
        self.history_ids = source.index.encode(history)
        self.probabilities = source.index.distribution(self.history_ids)
        self._vocabulary = source.index.vocabulary

    def probability(self, word: str) -> float:
        id_ = self._vocabulary.ids.get(word)
        return 0.0 if id_ is None else self.probabilities.item(id_)

    def ranked(self, prefix: str, capitals_only: bool = False) -> Iterator[tuple[str, float]]:
        return self._vocabulary.ranked(self.probabilities, prefix, capitals_only)


class IndexSource:
    def __init__(self, index: Index) -> None:
        self.index = index
        self._latest: IndexPrediction | None = None

    def predict(self, history: tuple[str, ...]) -> IndexPrediction:
        """Every letter of a word shares the work done at its start."""
        if self._latest is None or self._latest.history != history:
            self._latest = IndexPrediction(self, history)
        return self._latest

    @cached_property
    def speller(self) -> Speller:
        keys, is_english = self.index.vocabulary.keys, self.index.language.code == "en"
        return Speller(keys, self.index.unigrams, first=FIRST_WORD, english=is_english)
