"""The mistakes that people make, and how unlikely each is.

A cost is in nats: one more makes a mistake e times rarer. Costs add up, on top of the cost of going
wrong at all. Later rules overrule earlier ones. The English costs were fitted so as to rank the
right word first for public lists of learners' and typists' misspellings.
"""

from string import ascii_lowercase
from typing import NamedTuple

from fewkeys.spelling.letters import EDGE
from fewkeys.text.layouts import Neighbours


class Substitution(NamedTuple):
    """Any of the letters `meant` is typed as any of `typed`. "" is no letter; `None` is any."""

    meant: str | None
    typed: str | None
    cost: float
    after: str | None = None
    before: str | None = None


class Transposition(NamedTuple):
    """Two letters are typed in the wrong order."""

    first: str | None
    second: str | None
    cost: float


VOWELS = "aeiou"
CONSONANTS = "bcdfghjklmnpqrstvwxz"


def _either_way(pairs: str, cost: float) -> list[Substitution]:
    return [Substitution(pair[at], pair[1 - at], cost) for pair in pairs.split() for at in (0, 1)]


_KEYS = ascii_lowercase

DOUBLED = 2.4  # "untill"
UNDOUBLED = 0.7  # "runing"
FIRST_LETTER = 1.5
"""On top of a mistake's own cost: people seldom get a word's first letter wrong."""

ANY_LANGUAGE: list[Substitution | Transposition] = [
    Substitution(None, None, 5.0),
    Substitution(None, "", 2.2),
    Substitution("", None, 5.0),
    Transposition(None, None, 2.6),
    Substitution("'", "", 0.2),
    Substitution("", "'", 2.5),
    Transposition("'", None, 1.0),
    Transposition(None, "'", 1.0),
]


def english(keys: Neighbours) -> list[Substitution | Transposition]:
    return [
        # The wrong letter: by the keyboard, then by sound
        Substitution(None, None, 6.1),
        Substitution(CONSONANTS, CONSONANTS, 5.4),
        *[Substitution(key, near, 5.1) for key in _KEYS if (near := keys.above_and_below(key))],
        *[Substitution(key, near, 4.1) for key in _KEYS if (near := keys.beside(key))],
        Substitution(VOWELS + "y", VOWELS + "y", 5.0),
        *_either_way("oe ue ua", 4.6),
        *_either_way("ao ia", 3.9),
        *_either_way("ou", 3.1),
        *_either_way("ae ei", 3.1),
        Substitution("y", "i", 1.6),
        Substitution("i", "y", 1.8),
        Substitution("y", "e", 3.9, before=EDGE),
        Substitution(VOWELS, VOWELS, 3.7, before="r"),
        Substitution("ou", "w", 2.8, after="aoeq"),
        Substitution("w", "u", 3.1),
        *_either_way("bp fv gk cg bv vw bd fp", 3.1),
        *_either_way("dt lr", 3.3),
        *_either_way("mn", 2.4),
        *_either_way("sz", 2.5),
        *_either_way("gj", 4.5),
        *_either_way("ck cq kq", 2.1),
        Substitution("x", "cgksz", 3.5),
        Substitution("cks", "x", 5.0),
        *_either_way("sc", 5.2),
        Substitution("s", "c", 2.8, before="eiy"),
        Substitution("c", "s", 1.0, before="eiy"),
        Substitution("g", "j", 1.7, before="eiy"),
        Substitution("d", "gj", 4.0, before="gu"),
        Substitution("t", "sc", 3.1, before="iu"),
        Substitution("sc", "t", 4.2, before="i"),
        Substitution("sc", "sc", 3.3, before="h"),
        Substitution("eiu", "h", 3.5, after="cst", before="aeour"),
        Substitution("p", "f", 0.1, before="h"),
        Substitution("g", "f", 1.8, after="u", before="h"),
        Substitution("t", "df", 3.1, before="h"),
        Substitution("d", "t", 3.8, after="e", before=EDGE),
        # A letter left out, above all a silent one
        Substitution(_KEYS, "", 2.0),
        Substitution(CONSONANTS, "", 1.9, after=CONSONANTS),
        Substitution("lnr", "", 1.3, after=VOWELS, before=CONSONANTS),
        Substitution(VOWELS, "", 2.3),
        Substitution(VOWELS, "", 2.2, before=VOWELS),
        Substitution(VOWELS + "yw", "", 1.8, after=VOWELS),
        Substitution("e", "", 1.7),
        Substitution("e", "", 1.1, before=EDGE),
        Substitution("h", "", 2.1),
        Substitution("h", "", 1.2, after="cgprw"),
        Substitution("g", "", 2.3, before="hn"),
        Substitution("c", "", 1.5, after="sx", before="eiy"),
        Substitution("c", "", 0.8, before="kq"),
        Substitution("k", "", 2.3, after="c"),
        Substitution("d", "", 0.9, before="gj"),
        Substitution("t", "", 1.3, after="fs", before="elm"),
        Substitution("t", "", 2.6, before="c"),
        Substitution("l", "", 0.8, after="aou", before="dfkm"),
        Substitution("bn", "", 1.7, after="m", before=EDGE + "eist"),
        Substitution("k", "", 0.1, after=EDGE, before="n"),
        Substitution("w", "", 1.1, after=EDGE, before="rh"),
        Substitution("p", "", 0.8, after=EDGE, before="ns"),
        # A letter added
        Substitution("", _KEYS, 5.9),
        *[Substitution("", near, 5.3, after=key) for key in _KEYS if (near := keys.beside(key))],
        *[Substitution("", near, 5.4, before=key) for key in _KEYS if (near := keys.beside(key))],
        Substitution("", "lnrst", 4.3),
        Substitution("", "nr", 3.6, after=VOWELS, before=CONSONANTS),
        Substitution("", VOWELS, 4.8),
        Substitution("", VOWELS + "yw", 5.0, after=VOWELS),
        Substitution("", "e", 3.8),
        Substitution("", "e", 2.5, before=EDGE),
        Substitution("", "s", 3.3, before=EDGE),
        Substitution("", "h", 4.5, after="cgpstw"),
        Substitution("", "c", 4.6, after="sx"),
        Substitution("", "c", 3.4, before="kq"),
        Substitution("", "ks", 3.5, after="cxk"),
        Substitution("", "d", 4.6, before="gj"),
        # Two letters swapped
        Transposition(_KEYS, _KEYS, 2.6),
        Transposition(VOWELS, VOWELS, 1.2),
        Transposition(VOWELS, "lr", 2.7),
        Transposition("lr", VOWELS, 2.9),
    ]
