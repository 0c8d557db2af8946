"""British and American spelling: which words differ, and which kind a person writes."""

import re
from collections.abc import Iterable, Mapping
from typing import Literal

Variety = Literal["american", "british"]

_BRITISH_LOCALE = re.compile(
    r"(?i)^en[_-](?:GB|IE|AU|NZ|ZA|IN|SG|HK|NG|KE|GH|MT)\b"
    r"|^English_(?:United Kingdom|Ireland|Australia|New Zealand|South Africa|India)"  # on Windows
)


def variety_of_locale(name: str) -> Variety:
    return "british" if _BRITISH_LOCALE.match(name) else "american"


class Variants:
    """The words with two spellings, in lower case."""

    def __init__(self, lines: Iterable[str]) -> None:
        """Each line has a British spelling, the American, and `=` if that is a British word too."""
        self._twins: dict[Variety, dict[str, str]] = {"american": {}, "british": {}}
        self.votes: dict[str, int] = {}
        """1 for a spelling that shows a text to be British, and -1 for American."""
        for british, american, *is_shared in map(str.split, lines):
            self._twins["american"][british], self.votes[british] = american, 1
            if not is_shared:
                self._twins["british"][american] = british
                self.votes[american] = 0 if "iz" in american else -1  # Oxford writes -ize too
        self.spellings = frozenset({*self._twins["american"], *self._twins["american"].values()})

    def twin(self, word: str, variety: Variety) -> str | None:
        """The other spelling, if someone who writes this variety would take both for one word."""
        if found := self._twins["british"].get(word):
            return found
        american = self._twins["american"].get(word)
        is_one_word = variety == "american" or american in self._twins["british"]
        return american if is_one_word else None

    def in_variety(self, word: str, variety: Variety) -> str:
        return self._twins[variety].get(word, word)

    def vote(self, uses: Mapping[str, float]) -> float:
        """Above zero if these words lean British."""
        return sum([self.votes[word] * uses[word] for word in self.votes.keys() & uses.keys()])
