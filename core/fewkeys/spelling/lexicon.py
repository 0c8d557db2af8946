"""What the indexes together know of words: their usual case, and which are misspellings."""

from collections.abc import Collection, Iterator, Sequence
from functools import cache, cached_property, lru_cache
from typing import TYPE_CHECKING

from fewkeys.index.model import Index
from fewkeys.index.vocabulary import UNKNOWN_ID, Vocabulary
from fewkeys.parameters import Parameters
from fewkeys.spelling.varieties import Variants
from fewkeys.text.folding import fold, without_possessive
from fewkeys.text.languages import ENGLISH, Language
from fewkeys.text.layouts import QWERTY, Neighbours

if TYPE_CHECKING:
    from fewkeys.spelling.speller import Speller

_SHORTEST_MISSPELT_NAME = 7
_LONGEST_ACRONYM = 5
_USES_EXPONENT, _USES_EXPONENT_OF_A_NAME = 2, 4


class Lexicon:
    def __init__(
        self,
        indexes: Sequence[Index],
        parameters: Parameters,
        own: Collection[Index] = (),
        keys: Neighbours = QWERTY,
    ) -> None:
        """`own` are those of the indexes that may hold a person's misspellings."""
        self._indexes, self._parameters, self._own = indexes, parameters, own
        self.keys = keys
        trusted = [index for index in indexes if index not in own]
        self._trusted = Lexicon(trusted, parameters) if own else self
        self._commonest = trusted[0].vocabulary.ids
        self.speller, self._of_language = cache(self._speller), cache(self._narrowed)
        self._misspelling_odds = lru_cache(maxsize=4096)(self._judge)

    @cached_property
    def variants(self) -> Variants:
        return Variants(line for index in self._indexes for line in index.variants())

    def knows(self, word: str) -> bool:
        return word in self._commonest or self._find(word) is not None

    def usual(self, word: str, opens_sentence: bool) -> str:
        """The word without capitals that are due only to its place, or to shouting."""
        if word.islower() and word in self._commonest:
            return word
        is_shouted = len(word) > 1 and word.isupper()
        if word[:1].isupper() and not (opens_sentence or is_shouted):
            return word  # a capital that was meant
        if found := self._find(word, opens_sentence):
            known = found[0].words[found[1]]
            return known if known.lower() == word.lower() else word
        if word.istitle() and self.is_misspelling(word.lower()):
            return word.lower()
        return word

    def is_misspelling(self, word: str, language: Language = ENGLISH) -> bool:
        """Whether it is unknown and has a plausible correction. A possessive goes by its stem.

        In another language than English, the correction must be a word of that language.
        """
        stem = self.stem(word)
        if self.knows(word) or (stem != word and self.knows(stem)):
            return False
        judges = {self._trusted, self} if language is ENGLISH else {self._of_language(language)}
        return any(judge._misspelling_odds(stem or word) > 1 for judge in judges)

    def stem(self, word: str) -> str:
        """Without `'s`, and without an elided word such as `l'` in any index's language."""
        if "'" not in word:
            return word
        elision = max(len(index.language.elision(word)) for index in self._indexes)
        return without_possessive(word[elision:])

    def probability(self, word: str) -> float:
        """With no context, by the first index that knows the word."""
        found = self._find(word)
        return found[0].popularity.item(found[1]) if found else 0.0

    def likeliest(self, prefix: str) -> float:
        """The probability, with no context, of the likeliest word that has a folded prefix."""
        spans = ((each, each.starting(prefix)) for _, each in self._vocabularies(prefix))
        return max(float(each.popularity[slice(*span)].max(initial=0)) for each, span in spans)

    def _narrowed(self, language: Language) -> "Lexicon":
        indexes = [index for index in self._indexes if index.language is language]
        return Lexicon(indexes or self._indexes, self._parameters)

    def _speller(self, index: Index, vocabulary: Vocabulary) -> "Speller":
        from fewkeys.spelling.speller import Speller  # the first suggestions need none

        return Speller(vocabulary, index.language is ENGLISH, self._parameters, self.keys)

    def _vocabularies(self, word: str) -> Iterator[tuple[Index, Vocabulary]]:
        for index in self._indexes:
            yield index, index.vocabulary
        for index in self._indexes:
            if index.rare:
                yield index, index.rare.with_initial_of(word)

    def _find(self, word: str, opens_sentence: bool = False) -> tuple[Vocabulary, int] | None:
        for index, vocabulary in self._vocabularies(word):
            if (id_ := vocabulary.find(word, opens_sentence)) != UNKNOWN_ID:
                if index in self._own and self._is_own_misspelling(word, index, id_):
                    continue
                # A rare name must not hide a misspelling, as Thier would "thier".
                is_rare_name = (
                    vocabulary is not index.vocabulary and vocabulary.words[id_].istitle()
                )
                return None if is_rare_name and word.islower() else (vocabulary, id_)
        return None

    def _is_own_misspelling(self, word: str, index: Index, id_: int) -> bool:
        """The more often a term is used, the nearer it may be to another word."""
        uses = index.frequencies.item(id_) * (index.words_read or 0)
        is_name = index.vocabulary.words[id_].istitle()
        allowed = max(uses ** (_USES_EXPONENT_OF_A_NAME if is_name else _USES_EXPONENT), 1)
        return not self._trusted.knows(word) and self._trusted._misspelling_odds(word) > allowed

    def _judge(self, word: str) -> float:
        """How much likelier a word is a mistake than new. Zero if its capital makes it a name."""
        key, spellers = fold(word), (self.speller(*pair) for pair in self._vocabularies(word))
        for speller in spellers:  # the rare words are seldom needed
            if (odds := speller.misspelling_odds(key)) > 1:
                break
        if not word[0].isupper() or (word.isupper() and len(key) > _LONGEST_ACRONYM):
            return odds
        # Names lie close to words and to each other: Jon, Kaitlyn. But Wensday is misspelt.
        if odds <= 1 or len(key) < _SHORTEST_MISSPELT_NAME:
            return 0.0
        is_like_a_name = odds > self._parameters.new_word_capital and speller.nearest(key).istitle()
        return odds if is_like_a_name or odds > self._parameters.misspelling_capital else 0.0
