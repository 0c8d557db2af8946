"""Boost's answer for one key, in the form that the blender takes."""

import heapq
from collections.abc import Iterator
from itertools import islice
from operator import itemgetter

from fewkeys.boost.forecast import Forecast
from fewkeys.boost.word_start import WordStart
from fewkeys.text.folding import fold
from fewkeys.text.sources import Prediction

# The model's share of the blend with nothing to read and with plenty, and the characters that
# earn half of the difference.
_LEAST_WEIGHT, _MOST_WEIGHT, _HALF_WAY = 0.5, 0.94, 6
_FAVOURITES = 6
_PERSONAL_STANDING = 0.5


class NeuralPrediction:
    def __init__(self, start: WordStart, forecast: Forecast, others: Prediction, key: str) -> None:
        self._start, self._forecast = start, forecast
        self._vocabulary = forecast.spellings.vocabulary
        read = len(start.stem)
        self.weight = _LEAST_WEIGHT + (_MOST_WEIGHT - _LEAST_WEIGHT) * read / (read + _HALF_WAY)
        # Words that the other sources may know better than the index does, or that it lacks.
        words = [word for word, its_key in start.written.items() if its_key.startswith(key)]
        claims = {word: others.probability(word) for word in words}
        claims.update(islice(others.ranked(key), _FAVOURITES))
        self._favourites = {word: self._given(word, p) for word, p in claims.items() if p}

    def _given(self, word: str, claim: float) -> float:
        probability = self._forecast.probability_given(word, claim)
        if word in self._start.written:
            return probability
        # What lifts a word above the index is then the person's profile or their own indexes.
        # The model has read neither, so it must not outvote them.
        id_ = self._vocabulary.ids.get(word)
        lift = claim - (0.0 if id_ is None else self._forecast.ngrams.item(id_))
        return probability + _PERSONAL_STANDING * max(0.0, lift)

    def probability(self, word: str) -> float:
        if word in self._favourites:
            return self._favourites[word]
        id_ = self._vocabulary.ids.get(word)
        return 0.0 if id_ is None else self._forecast.probabilities.item(id_)

    def ranked(self, prefix: str, capitals_only: bool = False) -> Iterator[tuple[str, float]]:
        favourites = [
            (word, probability)
            for word, probability in self._favourites.items()
            if fold(word).startswith(prefix) and (word[0].isupper() or not capitals_only)
        ]
        favourites.sort(key=itemgetter(1), reverse=True)
        known = self._vocabulary.ranked(self._forecast.probabilities, prefix, capitals_only)
        rest = (entry for entry in known if entry[0] not in self._favourites)
        return heapq.merge(favourites, rest, key=itemgetter(1), reverse=True)

    def likeliest(self, prefix: str, count: int) -> list[str]:
        return [word for word, _ in islice(self.ranked(prefix), count)]

    def follower(self, word: str) -> tuple[str, float] | None:
        """The likeliest word after `word`, and its probability. It may cost a pass."""
        found = self._start.follower(self._forecast.likelier_case(word))
        return found and (self._vocabulary.words[found[0]], found[1])

    def with_capital(self, text: str) -> str:
        """A word or phrase, capitalised if the model expects that: "Golden Gate Bridge"."""
        word, space, rest = text.partition(" ")
        return self._forecast.likelier_case(word) + space + rest if word.islower() else text

    def next_stems(self, count: int, prefix: str) -> list[str]:
        words = map(self._forecast.likelier_case, self.likeliest(prefix, count))
        return [self._start.followed_by(word) for word in words]
