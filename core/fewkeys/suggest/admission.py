"""The test that a word or phrase must pass to be offered, whichever source it comes from."""

from fewkeys.prediction import Lexicon
from fewkeys.profile.personal import Profile
from fewkeys.suggest.offensive import is_offensive, is_offensive_phrase
from fewkeys.text.document import Document


class CandidateFilter:
    def __init__(
        self, profile: Profile, lexicon: Lexicon, document: Document, allow_offensive: bool
    ) -> None:
        self._profile, self._lexicon, self._document = profile, lexicon, document
        self._is_filtered = not allow_offensive

    def admits(self, text: str) -> bool:
        if " " in text:
            words = text.split()
            is_unwanted = self._is_filtered and is_offensive_phrase(words)
            return not is_unwanted and all(map(self.admits, words))
        if self._is_unwanted(text):
            return False
        if self._is_known(text):
            return True
        return not self._document.was_private(text) and not self._lexicon.is_misspelling(text)

    def admits_as_typed(self, word: str) -> bool:
        """Whether picking it as it stands would teach a new word."""
        return len(word) > 1 and not self._is_known(word) and not self._is_unwanted(word)

    def _is_unwanted(self, word: str) -> bool:
        return self._profile.blocks(word) or (self._is_filtered and is_offensive(word))

    def _is_known(self, word: str) -> bool:
        return self._lexicon.knows(word) or self._profile.keeps(word)
