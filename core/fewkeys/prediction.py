"""What every source of suggestions gives the blend."""

from collections.abc import Iterator
from itertools import islice
from typing import Protocol

from fewkeys.text.folding import fold

Ranked = Iterator[tuple[str, float]]


class Prediction(Protocol):
    """One source's probabilities for the coming word. Words are in their usual spelling."""

    def ranked(self, prefix: str, capitals_only: bool = False) -> Ranked:
        """The words whose keys begin with a folded prefix, likeliest first. Few are taken."""

    def probability(self, word: str) -> float:
        """Zero for a word that the source does not know."""


def fits(word: str, prefix: str, capitals_only: bool) -> bool:
    """Whether `Prediction.ranked` is being asked for this word."""
    return fold(word).startswith(prefix) and (not capitals_only or word[0].isupper())


def likeliest(prediction: Prediction, prefix: str, count: int) -> list[str]:
    return [word for word, _ in islice(prediction.ranked(prefix), count)]
