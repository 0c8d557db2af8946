"""Small numbers for letters, which index the tables of rules. Other alphabets share one."""

import numpy as np
from numpy.typing import NDArray

from fewkeys.suggest.typos.strings import Units

EDGE = "\n"
"""Stands before a word's first letter and after its last."""
NAMED = EDGE + "abcdefghijklmnopqrstuvwxyz'"
COUNT = len(NAMED) + 1

_NUMBERS = np.array([NAMED.find(chr(unit)) % COUNT for unit in range(128)], np.uint16)


def numbers(letters: Units) -> NDArray[np.uint16]:
    return _NUMBERS.take(letters, mode="clip")


def triples(numbers: NDArray[np.uint16]) -> NDArray[np.uint16]:
    """Each three letters in a row as one number: their cell in a table with three axes."""
    return (numbers[:-2] * COUNT + numbers[1:-1]) * COUNT + numbers[2:]


def among(*choices: str | None) -> tuple[NDArray[np.intp] | slice, ...]:
    """An index to a table's cells, from the letters allowed on each axis; `None` allows all."""
    axes = iter(np.ix_(*[list(map(NAMED.index, choice)) for choice in choices if choice]))
    return tuple([next(axes) if choice else slice(None) for choice in choices])
