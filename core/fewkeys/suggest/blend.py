"""The blend: a weighted sum of sources, ranked exactly while asking each for few words."""

from collections.abc import Sequence
from heapq import heappop, heappush

from fewkeys.prediction import Prediction, Ranked

_EXHAUSTED = ("", 0.0)
_DEEPEST = 200  # bounds a key's cost where sources are flat and disagree


class Blend:
    def __init__(self, parts: Sequence[tuple[float, Prediction]]) -> None:
        self.parts = parts

    def joined_by(self, weight: float, prediction: Prediction) -> "Blend":
        """This blend, scaled down to make room for one more source."""
        scaled = [(share * (1 - weight), part) for share, part in self.parts]
        return Blend([*scaled, (weight, prediction)])

    def probability(self, word: str) -> float:
        total = 0.0
        for weight, part in self.parts:
            total += weight * part.probability(word)
        return total

    def first_offers(self) -> dict[str, float]:
        """Each source's likeliest word, with its probability in the blend."""
        found = {}
        for _, part in self.parts:
            if word := next(part.ranked(""), _EXHAUSTED)[0]:
                found[word] = self.probability(word)
        return found

    def ranked(self, prefix: str, capitals_only: bool = False) -> Ranked:
        """Fagin's threshold algorithm.

        No unseen word can beat the sum of the sources' next offers, so a word that reaches that
        sum is the best one left.
        """
        parts, streams, words, bounds = self.parts, [], [], []
        for weight, part in parts:
            streams.append(stream := part.ranked(prefix, capitals_only))
            word, probability = next(stream, _EXHAUSTED)
            words.append(word)
            bounds.append(weight * probability)
        seen: set[str] = set()
        waiting: list[tuple[float, str]] = []
        while (highest := max(bounds)) > 0 and len(seen) < _DEEPEST:
            at = bounds.index(highest)
            if (word := words[at]) not in seen:
                seen.add(word)
                score = highest  # this source's part is known already
                for other, (weight, part) in enumerate(parts):
                    if other != at:
                        score += weight * part.probability(word)
                heappush(waiting, (-score, word))
            words[at], probability = next(streams[at], _EXHAUSTED)
            bounds[at] = parts[at][0] * probability
            threshold = sum(bounds)
            while waiting and -waiting[0][0] >= threshold:
                score, word = heappop(waiting)
                yield word, -score
        for score, word in sorted(waiting):
            yield word, -score
