"""What the indexes together know of words: their usual case, and which are misspellings."""

from collections.abc import Sequence
from functools import lru_cache

from fewkeys.index.model import Index
from fewkeys.index.vocabulary import UNKNOWN_ID
from fewkeys.parameters import Parameters
from fewkeys.spelling.speller import Speller
from fewkeys.text.folding import fold
from fewkeys.text.languages import ENGLISH

_SHORTEST_MISSPELT_NAME = 7


class Lexicon:
    def __init__(self, indexes: Sequence[Index], parameters: Parameters) -> None:
        self.spellers = {
            index: Speller(index.vocabulary, index.language is ENGLISH, parameters)
            for index in indexes
        }
        self._vocabularies = [index.vocabulary for index in indexes]
        self._is_misspelling = lru_cache(maxsize=4096)(self._judge)

    def knows(self, word: str) -> bool:
        return self._known_spelling(word, False) is not None

    def usual(self, word: str, opens_sentence: bool) -> str:
        """The word without capitals that are due only to its place, or to shouting."""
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
        """Whether it is unknown, and a near miss of a known word."""
        return not self.knows(word) and self._is_misspelling(word)

    def probability(self, word: str) -> float:
        """With no context, by the first index that knows the word."""
        for vocabulary in self._vocabularies:
            if (id_ := vocabulary.find(word)) != UNKNOWN_ID:
                return vocabulary.popularity.item(id_)
        return 0.0

    def _known_spelling(self, word: str, opens_sentence: bool) -> str | None:
        for vocabulary in self._vocabularies:
            if (id_ := vocabulary.find(word, opens_sentence)) != UNKNOWN_ID:
                return vocabulary.words[id_]
        return None

    def _judge(self, word: str) -> bool:
        key = fold(word)
        spellers = [speller for speller in self.spellers.values() if speller.is_misspelling(key)]
        if not word[:1].isupper():
            return bool(spellers)
        # Names lie close to words and to each other: Jon, Kaitlyn. But Wensday is misspelt.
        is_long = len(key) >= _SHORTEST_MISSPELT_NAME
        return is_long and any(speller.nearest(key).istitle() for speller in spellers)
