"""Guessing the case of a word that a text has only at a sentence's start, or shouted."""

from functools import cached_property

from fewkeys.errors import FewkeysError
from fewkeys.index.model import Index
from fewkeys.index.vocabulary import UNKNOWN_ID, Vocabulary
from fewkeys.indexing.wordlists import WordSet
from fewkeys.text.languages import ENGLISH, Language
from fewkeys_assets import ENGLISH_INDEX

_LONGEST_ACRONYM = 4


class CaseGuesser:
    """Asks the dictionaries, if any were given, or else for English the bundled index."""

    def __init__(self, language: Language, dictionaries: WordSet | None) -> None:
        self._language, self._dictionaries = language, dictionaries

    def __call__(self, word: str) -> str:
        lower = self._language.lower(word)
        capitalised = self._language.capitalise(lower)
        if self._dictionaries is not None:
            return next(filter(self._dictionaries.has_exactly, [lower, capitalised]), word)
        if self._english is not None:
            found = self._english.find(capitalised, opens_sentence=True)
            known = self._english.words[found]
            # What English does not know is most often a name.
            return known if found != UNKNOWN_ID and known.lower() == lower else word
        is_shouted = word.isupper() and len(word) > _LONGEST_ACRONYM
        return lower if word == capitalised or is_shouted else word

    @cached_property
    def _english(self) -> Vocabulary | None:
        try:
            return Index(ENGLISH_INDEX).vocabulary if self._language is ENGLISH else None
        except FewkeysError:  # as when that index is the one being built
            return None
