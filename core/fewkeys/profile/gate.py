"""What may be kept of a person's writing. Every path into the profile goes through here."""

from fewkeys.prediction import Lexicon
from fewkeys.profile.personal import Profile
from fewkeys.text.document import Document
from fewkeys.text.edits import Suggestion


class Gate:
    def __init__(self, profile: Profile, lexicon: Lexicon, is_learning: bool) -> None:
        self._profile, self._lexicon, self._is_learning = profile, lexicon, is_learning

    def learn(self, text: str) -> None:
        if self._is_learning:
            self._profile.learn(text, self._lexicon)

    def learn_from(self, document: Document, cursor: int | None) -> None:
        if self._is_learning and not document.private:
            self._profile.learn_from(document, cursor, self._lexicon)

    def picked(self, suggestion: Suggestion, document: Document | None) -> None:
        is_private = document and document.is_private(*suggestion.edit[:2])
        if suggestion.kind == "as typed" and self._is_learning and not is_private:
            self._profile.add_word(suggestion.text)
