"""The mistakes that people make, and how unlikely each is.

A cost is in nats: one more makes a mistake e times rarer. Costs add up, on top of the cost of going
wrong at all. Later rules overrule earlier ones. The English costs were fitted so as to rank the
right word first for public lists of learners' and typists' misspellings.
"""

from typing import NamedTuple

from fewkeys.suggest.typos.letters import EDGE


class Change(NamedTuple):
    """Any of the letters `meant` is typed as any of `typed`. "" is no letter; `None` is any."""

    meant: str | None
    typed: str | None
    cost: float
    after: str | None = None
    before: str | None = None


class Swap(NamedTuple):
    """Two letters are typed in the wrong order."""

    first: str | None
    second: str | None
    cost: float


VOWELS = "aeiou"
CONSONANTS = "bcdfghjklmnpqrstvwxz"
_KEY_ROWS = ("qwertyuiop", "asdfghjkl", "zxcvbnm")


def _keys_beside(key: str) -> str:
    row = next(row for row in _KEY_ROWS if key in row)
    at = row.index(key)
    return row[max(at - 1, 0) : at + 2].replace(key, "")


def _keys_above_and_below(key: str) -> str:
    row, at = next((row, keys.index(key)) for row, keys in enumerate(_KEY_ROWS) if key in keys)
    above = _KEY_ROWS[row - 1][at : at + 2] if row else ""
    return above + "".join(keys[max(at - 1, 0) : at + 1] for keys in _KEY_ROWS[row + 1 : row + 2])


def _either_way(pairs: str, cost: float) -> list[Change]:
    return [Change(pair[at], pair[1 - at], cost) for pair in pairs.split() for at in (0, 1)]


_KEYS = "".join(_KEY_ROWS)

DOUBLED = 2.4  # "untill"
UNDOUBLED = 0.7  # "runing"
FIRST_LETTER = 1.5
"""On top of a mistake's own cost: people seldom get a word's first letter wrong."""

ANY_LANGUAGE: list[Change | Swap] = [
    Change(None, None, 5.0),
    Change(None, "", 2.2),
    Change("", None, 5.0),
    Swap(None, None, 2.6),
    Change("'", "", 0.2),
    Change("", "'", 2.5),
    Swap("'", None, 1.0),
    Swap(None, "'", 1.0),
]

ENGLISH: list[Change | Swap] = [
    # The wrong letter: by the keyboard, then by sound
    Change(None, None, 6.1),
    Change(CONSONANTS, CONSONANTS, 5.4),
    *[Change(key, _keys_above_and_below(key), 5.1) for key in _KEYS],
    *[Change(key, _keys_beside(key), 4.1) for key in _KEYS],
    Change(VOWELS + "y", VOWELS + "y", 5.0),
    *_either_way("oe ue ua", 4.6),
    *_either_way("ao ia", 3.9),
    *_either_way("ou", 3.1),
    *_either_way("ae ei", 3.1),
    Change("y", "i", 1.6),
    Change("i", "y", 1.8),
    Change("y", "e", 3.9, before=EDGE),
    Change(VOWELS, VOWELS, 3.7, before="r"),
    Change("ou", "w", 2.8, after="aoeq"),
    Change("w", "u", 3.1),
    *_either_way("bp fv gk cg bv vw bd fp", 3.1),
    *_either_way("dt lr", 3.3),
    *_either_way("mn", 2.4),
    *_either_way("sz", 2.5),
    *_either_way("gj", 4.5),
    *_either_way("ck cq kq", 2.1),
    Change("x", "cgksz", 3.5),
    Change("cks", "x", 5.0),
    *_either_way("sc", 5.2),
    Change("s", "c", 2.8, before="eiy"),
    Change("c", "s", 1.0, before="eiy"),
    Change("g", "j", 1.7, before="eiy"),
    Change("d", "gj", 4.0, before="gu"),
    Change("t", "sc", 3.1, before="iu"),
    Change("sc", "t", 4.2, before="i"),
    Change("sc", "sc", 3.3, before="h"),
    Change("eiu", "h", 3.5, after="cst", before="aeour"),
    Change("p", "f", 0.1, before="h"),
    Change("g", "f", 1.8, after="u", before="h"),
    Change("t", "df", 3.1, before="h"),
    Change("d", "t", 3.8, after="e", before=EDGE),
    # A letter left out, above all a silent one
    Change(_KEYS, "", 2.0),
    Change(CONSONANTS, "", 1.9, after=CONSONANTS),
    Change("lnr", "", 1.3, after=VOWELS, before=CONSONANTS),
    Change(VOWELS, "", 2.3),
    Change(VOWELS, "", 2.2, before=VOWELS),
    Change(VOWELS + "yw", "", 1.8, after=VOWELS),
    Change("e", "", 1.7),
    Change("e", "", 1.1, before=EDGE),
    Change("h", "", 2.1),
    Change("h", "", 1.2, after="cgprw"),
    Change("g", "", 2.3, before="hn"),
    Change("c", "", 1.5, after="sx", before="eiy"),
    Change("c", "", 0.8, before="kq"),
    Change("k", "", 2.3, after="c"),
    Change("d", "", 0.9, before="gj"),
    Change("t", "", 1.3, after="fs", before="elm"),
    Change("t", "", 2.6, before="c"),
    Change("l", "", 0.8, after="aou", before="dfkm"),
    Change("bn", "", 1.7, after="m", before=EDGE + "eist"),
    Change("k", "", 0.1, after=EDGE, before="n"),
    Change("w", "", 1.1, after=EDGE, before="rh"),
    Change("p", "", 0.8, after=EDGE, before="ns"),
    # A letter added
    Change("", _KEYS, 5.9),
    *[Change("", _keys_beside(key), 5.3, after=key) for key in _KEYS],
    *[Change("", _keys_beside(key), 5.4, before=key) for key in _KEYS],
    Change("", "lnrst", 4.3),
    Change("", "nr", 3.6, after=VOWELS, before=CONSONANTS),
    Change("", VOWELS, 4.8),
    Change("", VOWELS + "yw", 5.0, after=VOWELS),
    Change("", "e", 3.8),
    Change("", "e", 2.5, before=EDGE),
    Change("", "s", 3.3, before=EDGE),
    Change("", "h", 4.5, after="cgpstw"),
    Change("", "c", 4.6, after="sx"),
    Change("", "c", 3.4, before="kq"),
    Change("", "ks", 3.5, after="cxk"),
    Change("", "d", 4.6, before="gj"),
    # Two letters swapped
    Swap(_KEYS, _KEYS, 2.6),
    Swap(VOWELS, VOWELS, 1.2),
    Swap(VOWELS, "lr", 2.7),
    Swap("lr", VOWELS, 2.9),
]
