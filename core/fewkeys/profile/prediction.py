"""The profile's probabilities for the coming word, in back-off form so that asking is cheap.

The longest known context takes its weight of the blend, the next that weight of the rest, and so on
down to single words. The other sources get what is left.
"""

from collections.abc import Iterator
from operator import itemgetter

from fewkeys.parameters import Parameters
from fewkeys.prediction import Ranked
from fewkeys.profile.contexts import Contexts, Followers, context_keys
from fewkeys.profile.unigrams import Unigrams
from fewkeys.text.folding import fold

_MOST_CACHED = 5000


class AnyContext:
    """The person's words, by how much they have lately used them."""

    def __init__(self, words: Unigrams, parameters: Parameters) -> None:
        self._by_weight = words.weights
        self.weights = self._by_weight.weights
        self.scale = 1 / words.total
        fullness = words.total / (words.total + parameters.profile_unigram_half)
        self.weight = parameters.profile_unigram_weight * fullness
        self._found: dict[tuple[str, bool], tuple[list[tuple[str, float]], Iterator[str]]] = {}

    def probability(self, word: str) -> float:
        return self.weights.get(word, 0.0) * self.scale

    def ranked(self, prefix: str, capitals_only: bool = False) -> Ranked:
        if (known := self._found.get((prefix, capitals_only))) is None:
            if len(self._found) > _MOST_CACHED:
                self._found.clear()
            rest = self._by_weight.heaviest(prefix)
            rest = (word for word in rest if word[0].isupper()) if capitals_only else rest
            known = self._found[prefix, capitals_only] = [], rest
        found, rest = known
        at = 0
        while True:
            if at == len(found):
                if not (word := next(rest, "")):
                    return
                found.append((word, self.weights[word] * self.scale))
            yield found[at]
            at += 1


class AfterContext:
    """One context's followers, over the prediction of the next shorter context."""

    def __init__(self, followers: Followers, share: float, shorter: "ProfilePrediction") -> None:
        self.shorter = shorter
        self.weights: dict[str, float] = shorter.weights
        self.weight: float = share + (1 - share) * shorter.weight
        """The profile's share of the blend in this context."""
        self._backoff = backoff = 1 - share / self.weight
        scale = (1 - backoff) / sum(followers.weights.values())
        self._own = {
            word: weight * scale + backoff * shorter.probability(word)
            for word, weight in followers.weights.items()
            if word in self.weights  # the rest have dropped out of the person's words
        }
        by_probability = sorted(self._own.items(), key=itemgetter(1), reverse=True)
        self._best = [(fold(pair[0]), pair) for pair in by_probability]

    def probability(self, word: str) -> float:
        return self._own.get(word) or self._backoff * self.shorter.probability(word)

    def ranked(self, prefix: str, capitals_only: bool = False) -> Ranked:
        own, backoff = self._own, self._backoff
        best = [pair for key, pair in self._best if key.startswith(prefix)]
        if capitals_only:
            best = [pair for pair in best if pair[0][0].isupper()]
        at, count = 0, len(best)
        for word, probability in self.shorter.ranked(prefix, capitals_only):
            probability *= backoff
            while at < count and best[at][1] >= probability:
                yield best[at]
                at += 1
            if word not in own:
                yield word, probability
        yield from best[at:]


ProfilePrediction = AnyContext | AfterContext


class Predictor:
    """The predictions of a profile as it stands. Any change to it needs a new one."""

    def __init__(self, words: Unigrams, contexts: Contexts, parameters: Parameters) -> None:
        self._contexts, self._half = contexts, parameters.profile_context_half
        self._weights = (
            parameters.profile_bigram_weight,
            parameters.profile_trigram_weight,
            parameters.profile_fourgram_weight,
        )
        self._anywhere = AnyContext(words, parameters)
        self._after: dict[str, AfterContext] = {}

    def predict(self, history: tuple[str, ...]) -> ProfilePrediction:
        if len(self._after) > _MOST_CACHED:
            self._after.clear()
        prediction: ProfilePrediction = self._anywhere
        for weight, key in zip(self._weights, context_keys(history), strict=False):
            if key not in self._after:
                followers = self._contexts.get(key)
                if not (followers and followers.weights):
                    break
                # As in Witten-Bell smoothing, a context with varied followers is trusted less.
                confidence = followers.uses / (followers.uses + self._half * len(followers.weights))
                self._after[key] = AfterContext(followers, weight * confidence, prediction)
            prediction = self._after[key]
        return prediction
