"""A rough key to how an English word sounds: its consonants, with like ones made the same.

"physical" and "fizical" are both `fskl`. A whole vocabulary takes one pass of table look-ups.
"""

from functools import cache

import numpy as np
from numpy.typing import NDArray

from fewkeys.spelling import letters
from fewkeys.spelling.letters import EDGE, END, Units

_SILENT = "\0"
_SOUNDS = [
    # The letters, the next, the one after that, and the sound. Later lines overrule earlier ones.
    *[(letter, None, None, letter) for letter in EDGE + "bdfgjklmnprstv"],
    ("cq", None, None, "k"),
    ("xz", None, None, "s"),
    ("c", "eiyh", None, "s"),
    ("c", "h", "lnor", "k"),
    ("c", "c", "eiy", _SILENT),
    ("ck", "sz", None, _SILENT),
    ("d", "gj", None, _SILENT),
    ("g", "eiy", None, "j"),
    ("g", "hn", None, _SILENT),
    ("k", "n", None, _SILENT),
    ("b", "t", None, _SILENT),
    ("p", "ns", None, _SILENT),
    ("p", "h", None, "f"),
    ("t", "c", None, _SILENT),
    ("t", "i", "aeo", "s"),
    ("t", "u", "ar", "s"),
]


def sound_keys(words: Units) -> Units:
    """The keys of words that each stand between two `END`s, laid out in the same way."""
    padded = np.concatenate([words, words[-1:], words[-1:]])
    sounds = _table().take(letters.triples(letters.numbers(padded)))
    heard = sounds != ord(_SILENT)
    heard[1:] &= (sounds[1:] != sounds[:-1]) | (sounds[1:] == END)
    return sounds.compress(heard)


@cache
def _table() -> NDArray[np.uint16]:
    table = np.zeros((letters.COUNT,) * 3, np.uint16)
    for *spelling, sound in _SOUNDS:
        table[letters.among(*spelling)] = ord(sound)
    return table
