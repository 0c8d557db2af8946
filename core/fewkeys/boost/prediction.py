"""Boost's answer for one key, in the form that the blend takes."""

import heapq
from collections.abc import Callable
from functools import partial
from itertools import islice
from operator import itemgetter

import regex

from fewkeys.boost import prompts
from fewkeys.boost.scorer import TokenProbabilities
from fewkeys.boost.word_probabilities import Branch, WordProbabilities
from fewkeys.boost.workers import Model
from fewkeys.index.model import Index
from fewkeys.parameters import Parameters
from fewkeys.prediction import Prediction, Ranked, fits, likeliest
from fewkeys.text.folding import fold
from fewkeys.text.tokens import START, WORD

_WORD = regex.compile(WORD)
_MOST_RESCORED = 6  # of the other sources' best words


class WordStart:
    """What the model expects where one word starts. All the word's letters share it."""

    def __init__(
        self,
        lead: str,
        history: tuple[str, ...],
        english: Index,
        model: Model,
        parameters: Parameters,
        ask: Callable[[str], TokenProbabilities | None],
    ) -> None:
        """`ask` gives the next-token probabilities after a text, or None if they are not ready."""
        self.lead, self.history, self.ask, self.parameters = lead, history, ask, parameters
        self.prompt, self._gap = prompts.prompt(lead)
        self._word_tokens, self._spaced = model.word_tokens[self._gap], model.word_tokens[" "]
        self._word_probabilities = partial(
            WordProbabilities,
            self._word_tokens,
            ngrams=english.distribution(english.encode(history)),
            opens_sentence=history[-1] == START,
            parameters=parameters,
        )
        self._plain: WordProbabilities | None = None
        self._branched: dict[int, WordProbabilities] = {}
        written = set(_WORD.findall(self.prompt))
        self.written = {form: fold(word) for word in written for form in (word, word.lower())}
        """The words that the model has read, each with its key."""

    def predict(self, others: Prediction, key: str) -> "NeuralPrediction | None":
        """None while the model has no answer. `others` is the blend of every other source."""
        by_word = self._by_word(key)
        return NeuralPrediction(self, by_word, others, key) if by_word else None

    def _by_word(self, prefix: str) -> WordProbabilities | None:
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


class NeuralPrediction:
    def __init__(
        self, start: WordStart, by_word: WordProbabilities, others: Prediction, key: str
    ) -> None:
        self._start, self._by_word = start, by_word
        self._vocabulary = by_word.word_tokens.vocabulary
        parameters, read = start.parameters, len(start.prompt)
        least, most = parameters.boost_least_weight, parameters.boost_most_weight
        self.weight = least + (most - least) * read / (read + parameters.boost_half)
        # Words that the other sources may know better than the index does, or that it lacks.
        words = [word for word, its_key in start.written.items() if its_key.startswith(key)]
        priors = {word: others.probability(word) for word in words}
        priors.update(islice(others.ranked(key), _MOST_RESCORED))
        self._rescored = {word: self._given(word, p) for word, p in priors.items() if p}

    def _given(self, word: str, prior: float) -> float:
        probability = self._by_word.probability_given(word, prior)
        if word in self._start.written:
            return probability
        # The model has not read the profile or the person's own indexes, so a word keeps part of
        # what those add to its probability.
        id_ = self._vocabulary.ids.get(word)
        lift = prior - (0.0 if id_ is None else self._by_word.ngrams.item(id_))
        return probability + self._start.parameters.boost_personal_lift * max(0.0, lift)

    def probability(self, word: str) -> float:
        if word in self._rescored:
            return self._rescored[word]
        id_ = self._vocabulary.ids.get(word)
        return 0.0 if id_ is None else self._by_word.probabilities.item(id_)

    def ranked(self, prefix: str, capitals_only: bool = False) -> Ranked:
        rescored = [
            (word, probability)
            for word, probability in self._rescored.items()
            if fits(word, prefix, capitals_only)
        ]
        rescored.sort(key=itemgetter(1), reverse=True)
        known = self._vocabulary.ranked(self._by_word.probabilities, prefix, capitals_only)
        rest = (entry for entry in known if entry[0] not in self._rescored)
        return heapq.merge(rescored, rest, key=itemgetter(1), reverse=True)

    def follower(self, word: str) -> tuple[str, float] | None:
        """The likeliest word after `word`, and its probability. It may cost a pass."""
        found = self._start.follower(self._by_word.likelier_case(word))
        return found and (self._vocabulary.words[found[0]], found[1])

    def with_capital(self, text: str) -> str:
        """A word or phrase, capitalised if the model expects that: "Golden Gate Bridge"."""
        word, space, rest = text.partition(" ")
        return self._by_word.likelier_case(word) + space + rest if word.islower() else text

    def next_prompts(self, count: int, prefix: str) -> list[str]:
        words = map(self._by_word.likelier_case, likeliest(self, prefix, count))
        return [self._start.followed_by(word) for word in words]
