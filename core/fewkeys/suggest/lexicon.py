"""What the indexes together know of words: their usual case, and which are slips."""

from collections.abc import Sequence
from functools import lru_cache

from fewkeys.index.vocabulary import UNKNOWN_ID
from fewkeys.suggest.index_source import IndexSource
from fewkeys.text.folding import fold

_SHORTEST_MISSPELT_NAME = 7


class IndexLexicon:
    def __init__(self, sources: Sequence[IndexSource]) -> None:
        self._sources = sources
        self._vocabularies = [source.index.vocabulary for source in sources]
        self._is_misspelling = lru_cache(maxsize=4096)(self._judge_misspelling)

    def knows(self, word: str) -> bool:
        return self._known_spelling(word, False) is not None

    def usual(self, word: str, opens_sentence: bool) -> str:
        is_shouted = len(word) > 1 and word.isupper()
        if word[:1].isupper() and not (opens_sentence or is_shouted):
            return word  # a capital that was meant
        known = self._known_spelling(word, opens_sentence)
        if known is not None:
            return known if known.lower() == word.lower() else word
        if word.istitle() and self.is_misspelling(word.lower()):
            return word.lower()
        return word

    def is_misspelling(self, word: str) -> bool:
        return not self.knows(word) and self._is_misspelling(word)

    def probability(self, history: tuple[str, ...], word: str) -> float:
        """By the first index that knows the word."""
        for source in self._sources:
            *context, id_ = source.index.encode([*history, word])
            if id_ != UNKNOWN_ID:
                return source.index.probability(context, id_)
        return 0.0

    def _known_spelling(self, word: str, opens_sentence: bool) -> str | None:
        for vocabulary in self._vocabularies:
            if (id_ := vocabulary.find(word, opens_sentence)) != UNKNOWN_ID:
                return vocabulary.words[id_]
        return None

    def _judge_misspelling(self, word: str) -> bool:
        key = fold(word)
        sources = [source for source in self._sources if source.speller.is_misspelling(key)]
        if not word[:1].isupper():
            return bool(sources)
        # Names lie close to words and to each other: Jon, Kaitlyn. But Wensday is a slip.
        return len(key) >= _SHORTEST_MISSPELT_NAME and any(
            _nearest(source, key).istitle() for source in sources
        )


def _nearest(source: IndexSource, key: str) -> str:
    popularity = source.index.unigrams
    near = source.speller.near(key, popularity, 0.0)
    best = max(near, key=lambda pair: popularity[pair[0]] * pair[1], default=(UNKNOWN_ID, 0.0))
    return source.index.vocabulary.words[best[0]]
