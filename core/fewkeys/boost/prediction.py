"""Boost's answer for one key, in the form that the blender takes."""

import heapq
from collections.abc import Callable, Iterator
from functools import partial
from itertools import islice
from operator import itemgetter

import regex

from fewkeys.boost import prompts
from fewkeys.boost.scorer import TokenProbabilities
from fewkeys.boost.word_probabilities import Branch, WordProbabilities
from fewkeys.boost.workers import Model
from fewkeys.index.model import Index
from fewkeys.prediction import Context, Prediction
from fewkeys.text.folding import fold
from fewkeys.text.tokens import START, WORD

_WORD = regex.compile(WORD)


class WordStart:
    def __init__(
        self,
        context: Context,
        english: Index,
        model: Model,
        ask: Callable[[str], TokenProbabilities | None],
    ) -> None:
        """`ask` gives the next_token after a text, or None if it is not ready."""
        self.context, self.ask = context, ask
        self.prompt, self._gap = prompts.prompt(context.lead)
        self._word_tokens, self._spaced = model.word_tokens[self._gap], model.word_tokens[" "]
        self._word_probabilities = partial(
            WordProbabilities,
            self._word_tokens,
            ngrams=english.distribution(english.encode(context.history)),
            opens_sentence=context.history[-1] == START,
        )
        self._plain: WordProbabilities | None = None
        self._branched: dict[int, WordProbabilities] = {}
        written = set(_WORD.findall(self.prompt))
        self.written = {form: fold(word) for word in written for form in (word, word.lower())}
        """The words that the model has read, each with its key."""

    def by_word(self, prefix: str) -> WordProbabilities | None:
        """One more pass is spent where it would best tell the words with this prefix apart."""
        if (next_token := self.ask(self.prompt)) is None:
            return None
        self._plain = self._plain or self._word_probabilities(next_token)
        token = self._plain.ambiguous_token(prefix)
        if token is None:
            return self._plain
        if token not in self._branched:
            if (further := self.ask(self.prompt + self._word_tokens.text_of(token))) is None:
                return self._plain
            self._branched[token] = self._word_probabilities(
                next_token, branch=Branch(token, further)
            )
        return self._branched[token]

    def followed_by(self, word: str) -> str:
        """The next word's prompt, if this is the word. So a pass for a guess is not made twice."""
        return self.prompt + self._gap + word

    def follower(self, word: str) -> tuple[int, float] | None:
        """The id of the likeliest word of one token after `word`, and its probability."""
        if (next_token := self.ask(self.followed_by(word))) is None:
            return None
        token = int((next_token * (self._spaced.word_of > 0)).argmax())
        return self._spaced.word_of.item(token), next_token.item(token)


# The model's share of the blend with nothing to read and with plenty, and the characters that
# earn half of the difference.
_LEAST_WEIGHT, _MOST_WEIGHT, _HALF_WAY = 0.5, 0.94, 6
_FAVOURITES = 6
_PERSONAL_STANDING = 0.5


class NeuralPrediction:
    def __init__(
        self, start: WordStart, by_word: WordProbabilities, others: Prediction, key: str
    ) -> None:
        self._start, self._by_word = start, by_word
        self._vocabulary = by_word.word_tokens.vocabulary
        read = len(start.prompt)
        self.weight = _LEAST_WEIGHT + (_MOST_WEIGHT - _LEAST_WEIGHT) * read / (read + _HALF_WAY)
        # Words that the other sources may know better than the index does, or that it lacks.
        words = [word for word, its_key in start.written.items() if its_key.startswith(key)]
        claims = {word: others.probability(word) for word in words}
        claims.update(islice(others.ranked(key), _FAVOURITES))
        self._favourites = {word: self._given(word, p) for word, p in claims.items() if p}

    def _given(self, word: str, claim: float) -> float:
        probability = self._by_word.probability_given(word, claim)
        if word in self._start.written:
            return probability
        # What lifts a word above the index is then the person's profile or their own indexes.
        # The model has read neither, so it must not outvote them.
        id_ = self._vocabulary.ids.get(word)
        lift = claim - (0.0 if id_ is None else self._by_word.ngrams.item(id_))
        return probability + _PERSONAL_STANDING * max(0.0, lift)

    def probability(self, word: str) -> float:
        if word in self._favourites:
            return self._favourites[word]
        id_ = self._vocabulary.ids.get(word)
        return 0.0 if id_ is None else self._by_word.probabilities.item(id_)

    def ranked(self, prefix: str, capitals_only: bool = False) -> Iterator[tuple[str, float]]:
        favourites = [
            (word, probability)
            for word, probability in self._favourites.items()
            if fold(word).startswith(prefix) and (word[0].isupper() or not capitals_only)
        ]
        favourites.sort(key=itemgetter(1), reverse=True)
        known = self._vocabulary.ranked(self._by_word.probabilities, prefix, capitals_only)
        rest = (entry for entry in known if entry[0] not in self._favourites)
        return heapq.merge(favourites, rest, key=itemgetter(1), reverse=True)

    def likeliest(self, prefix: str, count: int) -> list[str]:
        return [word for word, _ in islice(self.ranked(prefix), count)]

    def follower(self, word: str) -> tuple[str, float] | None:
        """The likeliest word after `word`, and its probability. It may cost a pass."""
        found = self._start.follower(self._by_word.likelier_case(word))
        return found and (self._vocabulary.words[found[0]], found[1])

    def with_capital(self, text: str) -> str:
        """A word or phrase, capitalised if the model expects that: "Golden Gate Bridge"."""
        word, space, rest = text.partition(" ")
        return self._by_word.likelier_case(word) + space + rest if word.islower() else text

    def next_prompts(self, count: int, prefix: str) -> list[str]:
        words = map(self._by_word.likelier_case, self.likeliest(prefix, count))
        return [self._start.followed_by(word) for word in words]
