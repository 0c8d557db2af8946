"""Spellings, and the keys under which they are looked up whatever their case and accents."""

import re
from bisect import bisect_left
from collections.abc import Sequence
from unicodedata import normalize

_ACCENTS = re.compile("[\u0300-\u036f]")
_PLAIN_LETTERS = (("ı", "i"), ("ł", "l"), ("ø", "o"), ("đ", "d"), ("’", "'"))
_LAST_CHARACTER = "\U0010ffff"


def spelling(word: str) -> str:
    """The one way in which a word is stored: composed accents and a straight apostrophe."""
    if word.isascii():
        return word
    return normalize("NFC", word.replace("’", "'").replace("\u00ad", ""))


def fold(text: str) -> str:
    """The key of a word, or of many at once: `Schön` and `schon` share one."""
    if text.isascii():
        return text.lower()
    text = _ACCENTS.sub("", normalize("NFD", text.casefold()))
    for marked, plain in _PLAIN_LETTERS:
        text = text.replace(marked, plain)
    return text


def without_possessive(word: str) -> str:
    return word[:-2] if word.endswith(("'s", "’s", "'S", "’S")) else word


def prefix_range(keys: Sequence[str], prefix: str, first: int = 0) -> tuple[int, int]:
    """Where the keys that begin with `prefix` lie in a list that is sorted from `first` on."""
    start = bisect_left(keys, prefix, first)
    return start, bisect_left(keys, prefix + _LAST_CHARACTER, start)
