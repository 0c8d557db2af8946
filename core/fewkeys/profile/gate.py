"""What may be kept of a person's writing. Every path into the profile goes through here.

Nothing passes in private mode or with learning off. Secrets and misspellings never do.
"""

from collections.abc import Container, Iterable

from fewkeys.profile.extraction import Extractor
from fewkeys.profile.personal import Profile
from fewkeys.profile.sensitive import Secrets
from fewkeys.spelling.lexicon import Lexicon
from fewkeys.text.document import Document, Passage
from fewkeys.text.edits import Suggestion

_PASSAGE_LENGTH = 50_000  # characters of a long text that are learned at a time


class Gate:
    def __init__(self, profile: Profile, lexicon: Lexicon, is_learning: bool) -> None:
        self._profile, self._lexicon, self._is_learning = profile, lexicon, is_learning

    def learn(self, text: str) -> None:
        start = 0
        while start < len(text):
            end = text.find("\n", start + _PASSAGE_LENGTH) + 1 or len(text)
            self._learn([Passage(text[start:end], 0, end - start)], ())
            start = end

    def learn_from(self, document: Document, cursor: int | None) -> None:
        if not document.private and (passages := document.take_settled(cursor)):
            self._learn(passages, self._profile.forgotten)

    def picked(self, suggestion: Suggestion, document: Document | None) -> None:
        is_private = document and document.is_private(*suggestion.edit[:2])
        if suggestion.kind == "as typed" and self._is_learning and not is_private:
            self._profile.add_word(suggestion.text)

    def _learn(self, passages: Iterable[Passage], forgotten: Container[str]) -> None:
        if not self._is_learning:
            return
        lexicon, words = self._lexicon, self._profile.data.words

        def admits(word: str) -> bool:
            is_misspelling = word not in words.added and lexicon.is_misspelling(word)
            return not is_misspelling and word.lower() not in forgotten

        extractor = Extractor(lexicon, words, admits, Secrets(lexicon))
        for passage in passages:
            extractor.read(passage)
        self._profile.observe(extractor.observations)
