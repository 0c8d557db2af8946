"""From the probabilities of tokens to those of words.

The words that begin with one token are a group, and share its probability in proportion to their
priors, which are their n-gram probabilities.
"""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from fewkeys.boost.scorer import TokenProbabilities
from fewkeys.boost.tokenizer import NO_TOKEN, Tokenizer
from fewkeys.index.vocabulary import FIRST_WORD, Vocabulary
from fewkeys.parameters import Parameters


class WordTokens:
    """Each word's first two tokens, after a `gap` that is a space or nothing."""

    def __init__(self, vocabulary: Vocabulary, tokenizer: Tokenizer, gap: str) -> None:
        self.vocabulary, self._tokenizer, self._gap = vocabulary, tokenizer, gap
        self.firsts, self.seconds = self._split(vocabulary.words)
        """By case (usual, other) and word id. A word of one token has `NO_TOKEN` second."""
        self.firsts[:, :FIRST_WORD] = NO_TOKEN

        is_whole = self.seconds == NO_TOKEN
        self.word_of = np.zeros(len(tokenizer.texts), np.intp)
        """The id of the word that each token spells out alone, or 0."""
        for case in 1, 0:
            self.word_of[self.firsts[case, is_whole[case]]] = np.flatnonzero(is_whole[case])
        self.word_of[NO_TOKEN] = 0
        self.ends_word = np.array([not _continues_word(text) for text in tokenizer.texts])

    def of(self, word: str) -> list[tuple[int, int]]:
        """One word's first and second token, by case. It need not be in the vocabulary."""
        if (id_ := self.vocabulary.ids.get(word)) is not None:
            return [(self.firsts.item(case, id_), self.seconds.item(case, id_)) for case in (0, 1)]
        spelled = (self._tokenizer.split(self._gap + form) for form in (word, other_case(word)))
        return [(tokens[0], (*tokens, NO_TOKEN)[1]) for tokens in spelled]

    def text_of(self, token: int) -> str:
        return self._tokenizer.texts[token].decode(errors="ignore")

    def _split(self, words: Sequence[str]) -> tuple[NDArray[np.intp], NDArray[np.intp]]:
        forms = words, map(other_case, words)
        rows = [self._tokenizer.first_tokens([self._gap + w for w in form], 2) for form in forms]
        firsts, seconds = np.array(rows, np.intp).transpose(2, 0, 1).copy()
        return firsts, seconds


def other_case(word: str) -> str:
    return word.lower() if word[0].isupper() else word[0].upper() + word[1:]


def _continues_word(text: bytes) -> bool:
    return text.removeprefix(b"'")[:1].isalnum()


class Branch(NamedTuple):
    """What the model expects after one first token, whose words then group by their second."""

    token: int
    next_token: TokenProbabilities


class WordProbabilities:
    def __init__(
        self,
        word_tokens: WordTokens,
        next_token: TokenProbabilities,
        ngrams: NDArray[np.float32],
        opens_sentence: bool,
        parameters: Parameters,
        branch: Branch | None = None,
    ) -> None:
        self.word_tokens, self.ngrams, self._branch = word_tokens, ngrams, branch
        self._parameters, self._lowered = parameters, parameters.boost_name_in_lower_case
        self._capitalised = 1.0 if opens_sentence else parameters.boost_capitalised_in_sentence
        recased = np.where(word_tokens.vocabulary.capitals, self._lowered, self._capitalised)
        priors = np.stack([ngrams, ngrams * recased])
        groups, self._masses = word_tokens.firsts, next_token.copy()
        self._masses[NO_TOKEN] = 0
        if branch:
            seconds = branch.next_token * next_token[branch.token]
            seconds[NO_TOKEN] = seconds.sum(where=word_tokens.ends_word)
            self._masses = np.concatenate([self._masses, seconds])
            groups = np.where(groups == branch.token, word_tokens.seconds + len(next_token), groups)
        self._priors = np.bincount(groups.ravel(), priors.ravel(), len(self._masses)) + 1e-30
        self._priors[: len(next_token)] += parameters.boost_unknown_words * (
            word_tokens.word_of == 0
        )
        self._by_case = priors * (self._masses / self._priors).take(groups)
        self.probabilities: NDArray[np.float64] = self._by_case.sum(axis=0)
        """By word id."""

    def probability_given(self, word: str, prior: float) -> float:
        """For any word, with this prior in place of its own."""
        id_ = self.word_tokens.vocabulary.ids.get(word)
        counted = 0.0 if id_ is None else self.ngrams.item(id_)
        recased = self._lowered if word[0].isupper() else self._capitalised
        total = 0.0
        for (group, second), share in zip(self.word_tokens.of(word), (1, recased), strict=True):
            if self._branch and group == self._branch.token:
                group = len(self._branch.next_token) + second
            rivals = max(0.0, self._priors.item(group) - counted * share)
            total += self._masses.item(group) * prior * share / (rivals + prior * share)
        return total

    def likelier_case(self, word: str) -> str:
        id_ = self.word_tokens.vocabulary.ids.get(word)
        is_recased = id_ is not None and self._by_case[1, id_] > self._by_case[0, id_]
        return other_case(word) if is_recased else word

    def ambiguous_token(self, prefix: str) -> int | None:
        """The likeliest first token of the longer words with this prefix, if worth another pass."""
        span = np.s_[:, slice(*self.word_tokens.vocabulary.starting(prefix))]
        of_longer = self._by_case[span] * (self.word_tokens.seconds[span] != NO_TOKEN)
        by_token = np.bincount(
            self.word_tokens.firsts[span].ravel(), of_longer.ravel(), minlength=1
        )
        token = int(by_token.argmax())
        least = self._parameters.boost_second_pass_share * self._by_case[span].sum()
        return token if by_token[token] > least else None
