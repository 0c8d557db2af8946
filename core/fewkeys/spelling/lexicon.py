"""What the indexes together know of words: their usual case, and which are misspellings."""

from collections.abc import Sequence
from functools import lru_cache
from operator import itemgetter

from fewkeys.index.model import Index
from fewkeys.index.vocabulary import UNKNOWN_ID
from fewkeys.parameters import Parameters
from fewkeys.spelling.speller import Speller
from fewkeys.text.folding import fold, without_possessive
from fewkeys.text.languages import ENGLISH

_SHORTEST_MISSPELT_NAME = 7
_LONGEST_ACRONYM = 5


class Lexicon:
    def __init__(self, indexes: Sequence[Index], parameters: Parameters) -> None:
        self.spellers = {
            index: Speller(index.vocabulary, index.language is ENGLISH, parameters)
            for index in indexes
        }
        self._parameters = parameters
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
        """Whether it is unknown and has a plausible correction. A possessive goes by its stem."""
        if self.knows(word) or self.knows(stem := without_possessive(word)):
            return False
        return self._is_misspelling(stem or word)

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
        odds, speller = max(
            ((each.misspelling_odds(key), each) for each in self.spellers.values()),
            key=itemgetter(0),
        )
        if not word[0].isupper() or (word.isupper() and len(key) > _LONGEST_ACRONYM):
            return odds > 1
        # Names lie close to words and to each other: Jon, Kaitlyn. But Wensday is misspelt.
        if odds <= 1 or len(key) < _SHORTEST_MISSPELT_NAME:
            return False
        is_like_a_name = odds > self._parameters.new_word_capital and speller.nearest(key).istitle()
        return is_like_a_name or odds > self._parameters.misspelling_capital
