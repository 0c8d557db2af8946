"""The recipe's inputs besides the corpus: Debian's word lists, our own, and wordfreq."""

from collections import defaultdict
from functools import cache
from pathlib import Path
from typing import Literal

DEBIAN_LISTS = Path("/usr/share/dict")
OWN_LISTS = Path(__file__).with_name("words")

Size = Literal["", "-large", "-huge", "-insane"]
Spellings = dict[str, set[str]]
"""By their lower case."""


@cache
def debian(variety: Literal["american", "british"], size: Size) -> frozenset[str]:
    return frozenset((DEBIAN_LISTS / f"{variety}-english{size}").read_text("utf-8").split())


@cache
def listed(size: Size) -> Spellings:
    """The words of the American and the British list. Each size holds the smaller ones."""
    return _by_lower_case(debian("american", size) | debian("british", size))


@cache
def own_words() -> Spellings:
    """Model-written names, places, medicines and words of care."""
    texts = [path.read_text("utf-8") for path in OWN_LISTS.glob("*.txt")]
    return _by_lower_case(frozenset(" ".join(texts).split()))


@cache
def frequencies() -> dict[str, float]:
    """Each word's share of English at large, in lower case. Misspellings are among them."""
    import wordfreq

    return dict(wordfreq.get_frequency_dict("en", "large"))


def _by_lower_case(words: frozenset[str]) -> Spellings:
    spellings = defaultdict(set)
    for word in words:
        spellings[word.lower()].add(word)
    return dict(spellings)
