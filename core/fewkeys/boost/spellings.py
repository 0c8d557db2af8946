"""How the model spells words: the first two pieces of each, in its usual case and the other."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from fewkeys.boost.pieces import NO_PIECE, Splitter
from fewkeys.index.vocabulary import FIRST_WORD, Vocabulary


class Spellings:
    """For words that follow `gap`, which is a space or nothing."""

    def __init__(self, vocabulary: Vocabulary, splitter: Splitter, gap: str) -> None:
        self.vocabulary, self._splitter, self._gap = vocabulary, splitter, gap
        self.firsts, self.seconds = self._split(vocabulary.words)
        """By case (usual, other) and word id. A word of one piece has `NO_PIECE` second."""
        self.firsts[:, :FIRST_WORD] = NO_PIECE

        is_whole = self.seconds == NO_PIECE
        self.word_of = np.zeros(len(splitter.texts), np.intp)
        """The id of the word that each piece spells out alone, or 0."""
        for case in 1, 0:
            self.word_of[self.firsts[case, is_whole[case]]] = np.flatnonzero(is_whole[case])
        self.word_of[NO_PIECE] = 0
        self.ends_word = np.array([not _continues_word(text) for text in splitter.texts])

    def of(self, word: str) -> list[tuple[int, int]]:
        """One word's first and second piece, by case. It need not be in the vocabulary."""
        if (id_ := self.vocabulary.ids.get(word)) is not None:
            return [(self.firsts.item(case, id_), self.seconds.item(case, id_)) for case in (0, 1)]
        spelled = (self._splitter.split(self._gap + form) for form in (word, other_case(word)))
        return [(pieces[0], (*pieces, NO_PIECE)[1]) for pieces in spelled]

    def text_of(self, piece: int) -> str:
        return self._splitter.texts[piece].decode(errors="ignore")

    def _split(self, words: Sequence[str]) -> tuple[NDArray[np.intp], NDArray[np.intp]]:
        forms = words, map(other_case, words)
        rows = [self._splitter.first_pieces([self._gap + w for w in form], 2) for form in forms]
        firsts, seconds = np.array(rows, np.intp).transpose(2, 0, 1).copy()
        return firsts, seconds


def other_case(word: str) -> str:
    return word.lower() if word[0].isupper() else word[0].upper() + word[1:]


def _continues_word(text: bytes) -> bool:
    return text.removeprefix(b"'")[:1].isalnum()
