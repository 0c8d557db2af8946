import random

import pytest

from fewkeys.suggest.blend import Blend


class Table:
    def __init__(self, probabilities):
        self.probabilities = probabilities

    def probability(self, word):
        return self.probabilities.get(word, 0.0)

    def ranked(self, prefix, capitals_only=False):
        fitting = [item for item in self.probabilities.items() if item[0].startswith(prefix)]
        return iter(sorted(fitting, key=lambda item: -item[1]))


@pytest.mark.parametrize("seed", range(30))
def test_the_ranking_is_that_of_brute_force(seed):
    rng = random.Random(seed)
    words = [a + b + c for a in "abcde" for b in "abcde" for c in "abcde"]
    parts = [
        (rng.random(), Table({w: rng.random() ** 6 for w in rng.sample(words, rng.randint(0, 99))}))
        for _ in range(rng.randint(1, 5))
    ]
    for prefix in "", "a", "bc", "z":
        totals = {w: sum(x * t.probability(w) for x, t in parts) for w in words}
        fitting = [word for word in words if word.startswith(prefix) and totals[word]]
        expected = sorted(fitting, key=totals.get, reverse=True)
        assert [word for word, _ in Blend(parts).ranked(prefix)] == expected
