"""What may be offered at a cursor, whatever its source."""

from collections.abc import Callable
from functools import lru_cache

from fewkeys.profile.personal import Profile
from fewkeys.spelling.lexicon import Lexicon
from fewkeys.suggest import tact
from fewkeys.suggest.offensive import is_offensive, is_offensive_phrase
from fewkeys.suggest.sources import Sources
from fewkeys.text.folding import spelling
from fewkeys.text.tokens import is_word, tokens


class CandidateFilter:
    """Keeps out offensive, blocked, private, secret and misspelt words, and applies tact."""

    def __init__(
        self,
        sources: Sources,
        profile: Profile,
        lexicon: Lexicon,
        is_on_no_list: Callable[[str], bool],
        allow_offensive: bool,
    ) -> None:
        self._cursor, self._document, self._guess = sources.cursor, sources.document, sources.guess
        self._profile, self._lexicon = profile, lexicon
        self._is_on_no_list = is_on_no_list
        self._is_filtered = not allow_offensive

    def is_ordinary(self, word: str) -> bool:
        """Whether it passes every test here in any context. Most words do, and this is quick."""
        return self._is_on_no_list(word) and not self._profile.blocks(word)

    def admits(self, text: str) -> bool:
        if " " in text:
            words = _words_of(text)
            is_listed = (
                self._is_filtered and self._is_english(words[0]) and is_offensive_phrase(words)
            )
            return not is_listed and all(map(self.admits, words))
        if self.is_unwanted(text):
            return False
        if self.is_known(text):
            return True
        is_misspelt = self._lexicon.is_misspelling(text, self._guess.language)
        return not (is_misspelt or self._document.was_private(text) or self._is_secret(text))

    def holds_back(self, text: str, *, is_correction: bool = False) -> bool:
        """Whether tact keeps a word, or any word of a phrase, from coming up yet."""
        key, history = self._cursor.key, self._cursor.history
        for word in _words_of(text):
            # A real word that is one letter away is no reason to think of it: dear, dead.
            is_meant = not (
                is_correction and tact.is_held_back(word, history, 0) and self.is_known(key)
            )
            if word != key and tact.is_held_back(word, history, len(key) * is_meant):
                return self._is_english(word)
            key, history = "", (*history, word)
        return False

    def is_typed_wrong(self) -> bool:
        cursor = self._cursor
        word = self._lexicon.usual(spelling(cursor.typed), cursor.opens_sentence)
        return self._lexicon.is_misspelling(word, self._guess.language)

    def is_unwanted(self, word: str) -> bool:
        if self._profile.blocks(word):
            return True
        is_listed = self._is_filtered and is_offensive(word)
        return is_listed and self._is_english(word) and not self._profile.keeps(word)

    def is_known(self, word: str) -> bool:
        """Or whether it is made from such a word, as a possessive is."""
        if self._lexicon.knows(word) or self._profile.keeps(word):
            return True
        return (stem := self._lexicon.stem(word)) != word and self.is_known(stem)

    def _is_secret(self, word: str) -> bool:
        """For an unknown word of this text. One that was learned has passed the gate."""
        if self._profile.data.words.spelt(word):
            return False
        return _ends_in_a_secret(self._document.lead_up_to(word, self._cursor.start))

    def _is_english(self, word: str) -> bool:
        """The lists are English. In another language, they spare the words of its own index."""
        group = self._guess.groups[0][1]
        return group.is_english or not group.general.index.vocabulary.find(word)


@lru_cache(maxsize=256)
def _ends_in_a_secret(text: str) -> bool:
    from fewkeys.text.secrets import secret_spans  # slow to load

    return any(end == len(text) for _, end in secret_spans(text))


def _words_of(phrase: str) -> list[str]:
    return list(filter(is_word, tokens(phrase))) if " " in phrase else [phrase]


def is_on_no_list(lexicon: Lexicon, word: str) -> bool:
    is_listed = (
        is_offensive(word) or tact.is_listed(word) or word.lower() in lexicon.variants.spellings
    )
    return not is_listed and lexicon.knows(word)
