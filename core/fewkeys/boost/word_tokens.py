"""How the English index's words are spelt in the model's tokens."""

import re
from functools import lru_cache

import numpy as np

from fewkeys.boost.tokenizer import END_OF_TEXT, Tokenizer, Tokens
from fewkeys.index.vocabulary import FIRST_WORD, Vocabulary

_FOLLOWS_WORD = re.compile(r" [A-Za-z]|[.,?!]$")


class WordTokens:
    def __init__(self, vocabulary: Vocabulary, tokenizer: Tokenizer) -> None:
        self.vocabulary, self.texts = vocabulary, tokenizer.texts
        self.split = lru_cache(maxsize=4096)(tokenizer.split)
        forms = vocabulary.words, [other_case(word) for word in vocabulary.words]
        self.firsts = {
            gap: np.stack([tokenizer.first_tokens([gap + w for w in form]) for form in forms])
            for gap in (" ", "")
        }
        """Each word's first token: by what leads it, its case (usual, other) and its id."""
        for firsts in self.firsts.values():
            firsts[:, :FIRST_WORD] = END_OF_TEXT
        plain = [text.decode(errors="replace") for text in self.texts]
        self.ends_word = np.array([not _continues_word(text) for text in plain], np.float32)
        """1 for a token before which a word has ended."""
        self.follows_word = np.array(
            [bool(_FOLLOWS_WORD.match(text)) for text in plain], np.float32
        )
        """1 for a token that begins the next word, or is a mark that a phrase may hold."""
        ids = vocabulary.ids
        self.is_word = np.array([t.strip() in ids or t.strip().lower() in ids for t in plain])
        spaced, popularity = self.firsts[" "], vocabulary.popularity
        self._popularity = np.bincount(spaced[0], popularity, len(self.texts))

    def text_of(self, tokens: Tokens) -> str:
        return b"".join(self.texts[token] for token in tokens).decode(errors="replace")

    def share_of_first_token(self, word: str) -> float:
        """In any context, how many of the words that begin with this one's first token are it."""
        ids = self.vocabulary.ids
        if (id_ := ids.get(word, ids.get(word.lower()))) is None:
            return 0.0
        rivals: float = self._popularity.item(self.firsts[" "].item(0, id_))
        return self.vocabulary.popularity.item(id_) / rivals if rivals else 0.0


def other_case(word: str) -> str:
    return word.lower() if word[0].isupper() else word[0].upper() + word[1:]


def _continues_word(text: str) -> bool:
    return text[:1].isalnum() or text[:1] in "'’"
