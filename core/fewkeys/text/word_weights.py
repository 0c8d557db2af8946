"""Words with weights that change, found by the beginning of their keys."""

from array import array
from bisect import bisect_left
from collections.abc import Iterator, Mapping

import numpy as np

from fewkeys.text.folding import fold, prefix_range

_FEW = 24  # up to so many words, Python sorts quicker than numpy
_FIRST_FEW = 6


class WordWeights:
    """`keys`, `words` and their weights lie in the order of the folded keys."""

    def __init__(self, weights: Mapping[str, float]) -> None:
        words = sorted(weights)
        keys = fold("\n".join(words)).split("\n")
        order = sorted(range(len(words)), key=keys.__getitem__)
        self.keys = [keys[at] for at in order]
        self.words = [words[at] for at in order]
        self.weights = dict(weights)
        self._ordered = array("d", [weights[word] for word in self.words])

    def set(self, word: str, weight: float) -> None:
        """A weight of zero removes the word."""
        keys, key = self.keys, fold(word)
        at = bisect_left(keys, key)
        while at < len(keys) and keys[at] == key and self.words[at] < word:
            at += 1
        if word in self.weights:
            if weight > 0:
                self.weights[word] = self._ordered[at] = weight
            else:
                del self.weights[word], keys[at], self.words[at], self._ordered[at]
        elif weight > 0:
            self.weights[word] = weight
            keys.insert(at, key)
            self.words.insert(at, word)
            self._ordered.insert(at, weight)

    def heaviest(self, prefix: str) -> Iterator[str]:
        """The words whose keys begin with a folded prefix, heaviest first, then in key order."""
        start, stop = prefix_range(self.keys, prefix)
        words = self.words[start:stop] if stop - start <= _FEW else None
        if words is not None:
            return iter(sorted(words, key=self.weights.__getitem__, reverse=True))
        return self._heaviest_of_many(start, stop)

    def _heaviest_of_many(self, start: int, stop: int) -> Iterator[str]:
        weights = np.frombuffer(self._ordered[start:stop])  # the slice is a copy
        for _ in range(_FIRST_FEW):  # seldom are more wanted
            best = int(weights.argmax())
            weights[best] = 0
            yield self.words[start + best]
        left, wanted = stop - start - _FIRST_FEW, _FEW
        while left:
            wanted = min(wanted * 4, left)
            least = np.partition(weights, -wanted)[-wanted]
            batch = np.flatnonzero(weights >= least)
            batch = batch[np.argsort(-weights[batch], kind="stable")[:wanted]]
            weights[batch] = 0
            left -= wanted
            for at in batch.tolist():
                yield self.words[start + at]
