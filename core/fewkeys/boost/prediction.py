"""Boost's probabilities for the coming word, in the form that the blend takes.

To score a word whole takes a pass, so each starts with an estimate: the words that begin with one
token share its probability in proportion to their priors. Those that may be offered are rescored.
Either way the model's probability is interpolated log-linearly with the prior.
"""

import heapq
from collections.abc import Sequence
from itertools import islice
from operator import attrgetter, itemgetter
from typing import NamedTuple

import numpy as np

from fewkeys.boost.context import Context
from fewkeys.boost.scorer import TokenProbabilities
from fewkeys.boost.tokenizer import END_OF_TEXT, Tokens
from fewkeys.boost.word_tokens import other_case
from fewkeys.index.vocabulary import Floats
from fewkeys.parameters import Parameters
from fewkeys.prediction import Prediction, Ranked, fits
from fewkeys.text.folding import fold
from fewkeys.text.tokens import WORD, pattern

_WORDS = pattern(WORD)
_MOST_FROM_OTHERS = 6  # of the other sources' best words
_TINY = 1e-30


class Form(NamedTuple):
    """A word in one case."""

    text: str
    tokens: Tokens
    prior: float
    share: float
    """Of its first token's probability."""
    probability: float


class WordStart:
    """What the model expects where one word starts. All the word's letters share it."""

    def __init__(
        self,
        context: Context,
        prompt: tuple[str, str],
        next_token: TokenProbabilities,
        ngrams: Floats,
        opens_sentence: bool,
        parameters: Parameters,
    ) -> None:
        self.context, self.parameters, self._ngrams = context, parameters, ngrams
        self._next_token, word_tokens = next_token, context.word_tokens
        text, self.gap = prompt
        least, most = parameters.boost_least_exponent, parameters.boost_most_exponent
        self._exponent = least + (most - least) * len(text) / (len(text) + parameters.boost_half)
        words = set(_WORDS().findall(text))
        self.written = {form: fold(word) for word in words for form in (word, word.lower())}
        """The words that the model has read, each with its key."""
        self.vocabulary = vocabulary = word_tokens.vocabulary
        capitalised = 1.0 if opens_sentence else parameters.boost_capitalised_in_sentence
        self._recasing = np.array([capitalised, parameters.boost_name_in_lower_case], np.float32)
        firsts = word_tokens.firsts[self.gap]
        priors = np.stack([ngrams, ngrams * np.where(vocabulary.capitals, *self._recasing[::-1])])
        known = np.bincount(firsts.ravel(), priors.ravel(), len(next_token)).astype(np.float32)
        self._priors = known + np.where(
            word_tokens.is_word, *np.array([_TINY, parameters.boost_unknown_words], np.float32)
        )
        lifts = next_token / self._priors
        lifts[END_OF_TEXT] = 0
        softened = lifts ** np.float32(self._exponent)
        self._scale = float(known @ lifts / (known @ softened + _TINY))  # words keep their total
        priors *= (softened * np.float32(self._scale)).take(firsts)
        self.estimates: Floats = priors.sum(axis=0)
        """By word id."""

    def ngram(self, word: str) -> float:
        id_ = self.vocabulary.ids.get(word)
        return 0.0 if id_ is None else self._ngrams.item(id_)

    def forms(self, word: str, prior: float) -> list[Form]:
        """Any word's estimates, as it is and in its other case, with this prior for its own."""
        counted, forms = self.ngram(word), []
        for text, odds in (word, 1.0), (other_case(word), self._odds_of_recasing(word)):
            tokens = self.context.word_tokens.split(self.gap + text)
            rivals = max(0.0, self._priors.item(tokens[0]) - counted * odds) + _TINY
            share = prior * odds / (rivals + prior * odds)
            probability = self._interpolated(share * self._next_token.item(tokens[0]), prior * odds)
            forms.append(Form(text, tokens, prior * odds, share, probability))
        return forms

    def scored_whole(self, word: str, form: Form) -> Form:
        """`may` and `May` are two words, and each has a share of the other's tokens."""
        if (whole := self.context.whole_word(form.tokens)) is None:
            return form
        twin = other_case(word)
        rival = self.ngram(twin) * (self._odds_of_recasing(twin) if form.text == word else 1.0)
        whole *= form.prior / (form.prior + rival + _TINY)
        return form._replace(probability=self._interpolated(whole, form.prior))

    def _interpolated(self, probability: float, prior: float) -> float:
        exponent = self._exponent
        return float(self._scale * probability**exponent * prior ** (1 - exponent))

    def _odds_of_recasing(self, word: str) -> float:
        return float(self._recasing.item(int(word[0].isupper())))


class NeuralPrediction:
    def __init__(self, start: WordStart, others: Prediction, key: str) -> None:
        """`others` is the blend of every other source."""
        self._start, self._others, self.weight = start, others, start.parameters.boost_weight
        self._forms: dict[str, list[Form]] = {}
        self._scored: dict[str, float] = {}
        # Words that the other sources may know better than the index does, or that it lacks.
        words = [word for word, its_key in start.written.items() if its_key.startswith(key)]
        priors = {word: others.probability(word) for word in words}
        priors.update(islice(others.ranked(key), _MOST_FROM_OTHERS))
        for word, prior in priors.items():
            if prior:
                self._score(word, start.forms(word, prior))

    def probability(self, word: str) -> float:
        if word in self._scored:
            return self._scored[word]
        id_ = self._start.vocabulary.ids.get(word)
        return 0.0 if id_ is None else self._start.estimates.item(id_)

    def ranked(self, prefix: str, capitals_only: bool = False) -> Ranked:
        scored = [pair for pair in self._scored.items() if fits(pair[0], prefix, capitals_only)]
        scored.sort(key=itemgetter(1), reverse=True)
        known = self._start.vocabulary.ranked(self._start.estimates, prefix, capitals_only)
        rest = (pair for pair in known if pair[0] not in self._scored)
        return heapq.merge(scored, rest, key=itemgetter(1), reverse=True)

    def rescore(self, ranking: Sequence[tuple[str, float]], slots: int) -> bool:
        """Score the best candidates whole, in one pass, if that may change who takes the slots.

        The pass also reads the likeliest word, which the next word or a phrase will need.
        """
        start, parameters = self._start, self._start.parameters
        scores = [score for _, score in ranking] + [0.0] * (slots + 1)
        last_in, first_out, total = scores[slots - 1], scores[slots], sum(scores)
        doubtful, likely, stake = {}, [], 0.0
        for word, score in ranking:
            form = self._likelier_form(word)
            if len(form.tokens) > 1 or form.share < parameters.boost_sure_share:
                most = score / (form.share or 1)
                is_in = score >= last_in
                if (score * parameters.boost_doubt < first_out) if is_in else (most > last_in):
                    doubtful[word] = form
                    stake += score * (1 - form.share) if is_in else min(most, last_in)
            if score > parameters.boost_read_ahead * total:
                likely.append(form.tokens)
        if stake <= parameters.boost_least_stake * total:
            return False
        if not start.context.read([*(form.tokens for form in doubtful.values()), *likely]):
            return False
        for word, form in doubtful.items():
            forms = self._forms[word]
            self._score(word, [start.scored_whole(word, f) if f is form else f for f in forms])
        return True

    def rescore_followers(
        self, phrase: str, proposed: dict[str, float], others: Prediction, least: float
    ) -> dict[str, float]:
        """Take the model into the probabilities of what may follow a phrase, and add its best."""
        context, weight = self._start.context, self.weight
        path = context.word_tokens.split(self._start.gap + phrase)
        if not context.read([path]):
            return {}
        own = {word: context.estimate(word, path) for word in proposed}
        own.update(filter(None, [context.likeliest(path, least)]))
        return {
            word: weight * p + (1 - weight) * others.probability(word) for word, p in own.items()
        }

    def in_likelier_case(self, word: str) -> str:
        """A name keeps its capital."""
        return self._likelier_form(word).text if word.islower() else word

    def _likelier_form(self, word: str) -> Form:
        if word not in self._forms:
            prior = self._start.ngram(word) or self._others.probability(word)
            self._forms[word] = self._start.forms(word, prior)
        return max(self._forms[word], key=attrgetter("probability"))

    def _score(self, word: str, forms: list[Form]) -> None:
        self._forms[word] = forms
        self._scored[word] = sum(form.probability for form in forms)
        if word not in self._start.written:
            # The model has not read the profile or the person's own indexes, so a word keeps part
            # of what those add to its probability.
            lift = max(0.0, self._others.probability(word) - self._start.ngram(word))
            self._scored[word] += self._start.parameters.boost_personal_lift * lift
