"""The profile's probabilities for the coming word, in back-off form so that asking is cheap."""

from collections.abc import Iterator
from operator import itemgetter

from fewkeys.profile.contexts import TOPIC, Contexts, Followers, context_keys
from fewkeys.profile.trust import SINGLE_WORDS, TOPICAL_WORDS, Scores, Trust, kind_of
from fewkeys.profile.unigrams import Unigrams
from fewkeys.text.folding import fold

_HALF_TRUSTED = 50.0  # a handful of learned words must not turn up after everything
_FEWEST_TOPICAL = 20
_MOST_CACHED = 5000

Ranked = Iterator[tuple[str, float]]


class AnyContext:
    """The person's words, by how much they have lately used them."""

    def __init__(self, words: Unigrams, trust: Trust) -> None:
        self._by_weight = words.weights
        self.weights = self._by_weight.weights
        self.scale = 1 / words.total
        self.fullness = words.total / (words.total + _HALF_TRUSTED)
        self.weight = trust.share(SINGLE_WORDS) * self.fullness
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

    def __init__(self, followers: Followers, kind: int, share: float, shorter: "Personal") -> None:
        self.kind, self.shorter = kind, shorter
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
        self._best = sorted(self._own.items(), key=itemgetter(1), reverse=True)
        self._by_initial: dict[str, list[tuple[str, str, float]]] = {}

    def probability(self, word: str) -> float:
        return self._own.get(word) or self._backoff * self.shorter.probability(word)

    def ranked(self, prefix: str, capitals_only: bool = False) -> Ranked:
        best, own, backoff = (
            self._starting(prefix) if prefix else self._best,
            self._own,
            self._backoff,
        )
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

    def _starting(self, prefix: str) -> list[tuple[str, float]]:
        if not self._by_initial:
            for word, probability in self._best:
                key = fold(word)
                self._by_initial.setdefault(key[:1], []).append((key, word, probability))
        alike = self._by_initial.get(prefix[0], ())
        return [(word, probability) for key, word, probability in alike if key.startswith(prefix)]


Personal = AnyContext | AfterContext


class Predictor:
    """The predictions of a profile as it stands. Any change to it needs a new one."""

    def __init__(self, words: Unigrams, contexts: Contexts, trust: Trust) -> None:
        self._contexts, self._trust = contexts, trust
        self.anywhere: Personal = AnyContext(words, trust)
        if (topic := contexts.get(TOPIC)) and len(topic.weights) >= _FEWEST_TOPICAL:
            share = trust.share(TOPICAL_WORDS)
            self.anywhere = AfterContext(topic, TOPICAL_WORDS, share, self.anywhere)
        self._after: dict[str, AfterContext] = {}
        self._latest: tuple[tuple[str, ...], Personal] = (), self.anywhere

    def predict(self, history: tuple[str, ...]) -> Personal:
        if history == self._latest[0]:
            return self._latest[1]
        if len(self._after) > _MOST_CACHED:
            self._after.clear()
        prediction: Personal = self.anywhere
        for length, key in enumerate(context_keys(history), 1):
            if key not in self._after:
                followers = self._contexts.get(key)
                if not (followers and followers.weights):
                    break
                kind = kind_of(length, followers)
                self._after[key] = AfterContext(
                    followers, kind, self._trust.share(kind), prediction
                )
            prediction = self._after[key]
        self._latest = history, prediction
        return prediction

    def score(self, history: tuple[str, ...], word: str, by_indexes: float, scores: Scores) -> None:
        """Add to `scores` how much of the credit for foreseeing a word each context has earned."""

        def blended(prediction: Personal) -> float:
            weight = prediction.weight
            return weight * prediction.probability(word) + (1 - weight) * by_indexes

        def credit(kind: int, hit: float, trial: float) -> None:
            hits, trials = scores.get(kind, (0.0, 0.0))
            scores[kind] = hits + hit, trials + trial

        prediction, chance = self.predict(history), 1.0
        if not (here := blended(prediction)):
            return
        while isinstance(prediction, AfterContext):
            below = blended(prediction.shorter)
            passed_on = (1 - self._trust.share(prediction.kind)) * below / here
            credit(prediction.kind, chance * max(1 - passed_on, 0.0), chance)
            prediction, chance, here = prediction.shorter, chance * passed_on, below
        hit = prediction.weight * prediction.probability(word) / here
        credit(SINGLE_WORDS, chance * hit, chance * prediction.fullness)
