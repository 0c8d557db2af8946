"""The cost of the cheapest mistakes that turn each of some words into what was typed."""

from functools import cache
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from fewkeys.spelling import error_model, letters
from fewkeys.spelling.error_model import Transposition
from fewkeys.spelling.letters import COUNT, END, Units, among
from fewkeys.text.layouts import QWERTY, Neighbours

_STEP = np.float32(0.1)
_NEVER = np.float32(1000)


class _Tables(NamedTuple):
    """Costs in steps, a byte each. A letter's place is itself and the letters on either side."""

    changed: NDArray[np.uint8]  # by the letter typed, and the place of the one meant
    dropped: NDArray[np.uint8]  # by its place in the word
    added: NDArray[np.uint8]  # by its place in what was typed
    swapped: NDArray[np.uint8]  # by the two letters, as they were meant


def edit_costs(
    typed: Units, words: Units, english: bool, keys: Neighbours = QWERTY
) -> NDArray[np.float32]:
    """`costs[length, word]` is for the word's first `length` letters.

    `typed` stands between two `END`s. `words` has a column for each: `END`, the letters to be
    matched, and one more.
    """
    tables = _tables(english, keys)
    typed_numbers, word_numbers = letters.numbers(typed), letters.numbers(words)
    places, meant = letters.triples(word_numbers), words[1:-1]
    same = typed[1:-1, None, None] == meant

    dropped = tables.dropped.take(places) * _STEP
    np.putmask(dropped, meant == words[:-2], error_model.UNDOUBLED)
    added = tables.added.take(letters.triples(typed_numbers)) * _STEP
    np.putmask(added, typed[1:-1] == typed[:-2], error_model.DOUBLED)
    cells = typed_numbers[1:-1, None, None] * np.intp(COUNT**3) + places
    changed = tables.changed.take(cells) * _STEP
    changed[:, 0] += error_model.FIRST_LETTER
    dropped[0] += error_model.FIRST_LETTER
    added[0] += error_model.FIRST_LETTER
    np.putmask(changed, same, 0)
    swapped = tables.swapped[typed_numbers[2:-1], typed_numbers[1:-2]] * _STEP
    swapped[:1] += error_model.FIRST_LETTER
    swapped = np.where(same[1:, :-1] & same[:-1, 1:], swapped[:, None, None], _NEVER)

    # Rows are kept less the cost of dropping every letter so far. A dropped letter is then free,
    # and a running minimum takes the place of the usual inner loop.
    changed -= dropped
    swapped -= dropped[:-1] + dropped[1:]
    row = earlier = np.zeros(words[1:].shape, np.float32)
    for at, cost in enumerate(added):
        new = row + cost
        np.minimum(new[1:], row[:-1] + changed[at], out=new[1:])
        if at:
            np.minimum(new[2:], earlier[:-2] + swapped[at - 1], out=new[2:])
        earlier, row = row, np.minimum.accumulate(new)
    row[1:] += dropped.cumsum(axis=0)
    np.putmask(row[1:], meant == END, _NEVER)
    return row


@cache
def _tables(english: bool, keys: Neighbours) -> _Tables:
    tables = _Tables(*[np.empty((COUNT,) * axes, np.uint8) for axes in (4, 3, 3, 2)])
    for rule in error_model.ANY_LANGUAGE + (error_model.english(keys) if english else []):
        steps = round(rule.cost / _STEP)
        if isinstance(rule, Transposition):
            tables.swapped[among(rule.first, rule.second)] = steps
        elif rule.typed == "":
            tables.dropped[among(rule.after, rule.meant, rule.before)] = steps
        elif rule.meant == "":
            tables.added[among(rule.after, rule.typed, rule.before)] = steps
        else:
            tables.changed[among(rule.typed, rule.after, rule.meant, rule.before)] = steps
    return tables
