"""What every source of suggestions offers the blender."""

from collections.abc import Iterator
from typing import NamedTuple, Protocol


class Context(NamedTuple):
    """What comes before the word that is being written."""

    history: tuple[str, ...]
    """The last few tokens of this sentence, latest last; from `START` on if it is that short."""
    lead: str
    """The last few thousand characters."""


class Prediction(Protocol):
    """One source's probabilities for the coming word. Words are in their usual spelling."""

    def ranked(self, prefix: str, capitals_only: bool = False) -> Iterator[tuple[str, float]]:
        """The words whose keys begin with a folded prefix, likeliest first. Few are taken."""

    def probability(self, word: str) -> float:
        """Zero for a word that the source does not know."""


class Lexicon(Protocol):
    """What the indexes know of words, for the sources that take in new ones."""

    def usual(self, word: str, opens_sentence: bool) -> str:
        """The word without capitals that are due only to its place, or to shouting."""

    def knows(self, word: str) -> bool: ...

    def is_misspelling(self, word: str) -> bool:
        """Whether it is unknown, and a near miss of a known word."""

    def probability(self, history: tuple[str, ...], word: str) -> float: ...
