"""From the probabilities of pieces to those of words.

The words that begin with one piece are a group. They share its probability by their claims, which
are their n-gram probabilities.
"""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from fewkeys.boost.pieces import NO_PIECE
from fewkeys.boost.reader import Outlook
from fewkeys.boost.spellings import Spellings, other_case

_CAPITALISED_IN_SENTENCE = 0.05
_NAME_IN_LOWER_CASE = 0.03
_UNKNOWN_WORDS = 1e-5  # their claim on a piece that is no word itself
_WORTH_A_BRANCH = 0.15


class Branch(NamedTuple):
    """What the model expects after one first piece, whose words then group by their second."""

    piece: int
    outlook: Outlook


class Forecast:
    def __init__(
        self,
        spellings: Spellings,
        outlook: Outlook,
        ngrams: NDArray[np.float32],
        opens_sentence: bool,
        branch: Branch | None = None,
    ) -> None:
        self.spellings, self.ngrams, self._branch = spellings, ngrams, branch
        self._capitalised = 1.0 if opens_sentence else _CAPITALISED_IN_SENTENCE
        recased = np.where(spellings.vocabulary.capitals, _NAME_IN_LOWER_CASE, self._capitalised)
        claims = np.stack([ngrams, ngrams * recased])
        groups, self._masses = spellings.firsts, outlook.copy()
        self._masses[NO_PIECE] = 0
        if branch:
            seconds = branch.outlook * outlook[branch.piece]
            seconds[NO_PIECE] = seconds.sum(where=spellings.ends_word)
            self._masses = np.concatenate([self._masses, seconds])
            groups = np.where(groups == branch.piece, spellings.seconds + len(outlook), groups)
        self._claims = np.bincount(groups.ravel(), claims.ravel(), len(self._masses)) + 1e-30
        self._claims[: len(outlook)] += _UNKNOWN_WORDS * (spellings.word_of == 0)
        self._by_case = claims * (self._masses / self._claims).take(groups)
        self.probabilities: NDArray[np.float64] = self._by_case.sum(axis=0)
        """By word id."""

    def probability_given(self, word: str, claim: float) -> float:
        """For any word, with this claim in place of its own."""
        id_ = self.spellings.vocabulary.ids.get(word)
        counted = 0.0 if id_ is None else self.ngrams.item(id_)
        recased = _NAME_IN_LOWER_CASE if word[0].isupper() else self._capitalised
        total = 0.0
        for (group, second), share in zip(self.spellings.of(word), (1, recased), strict=True):
            if self._branch and group == self._branch.piece:
                group = len(self._branch.outlook) + second
            rivals = max(0.0, self._claims.item(group) - counted * share)
            total += self._masses.item(group) * claim * share / (rivals + claim * share)
        return total

    def likelier_case(self, word: str) -> str:
        id_ = self.spellings.vocabulary.ids.get(word)
        is_recased = id_ is not None and self._by_case[1, id_] > self._by_case[0, id_]
        return other_case(word) if is_recased else word

    def unsettled_piece(self, prefix: str) -> int | None:
        """The first piece that longer words with this prefix stake most on, if that is much."""
        span = np.s_[:, slice(*self.spellings.vocabulary.starting(prefix))]
        stakes = self._by_case[span] * (self.spellings.seconds[span] != NO_PIECE)
        by_piece = np.bincount(self.spellings.firsts[span].ravel(), stakes.ravel(), minlength=1)
        piece = int(by_piece.argmax())
        return piece if by_piece[piece] > _WORTH_A_BRANCH * self._by_case[span].sum() else None
