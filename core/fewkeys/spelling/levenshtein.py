"""Which strings begin within a few edits of a text: a Levenshtein automaton, run on all at once.

A set of strings is an integer with a bit for each, so one `&` tests a letter of every string.
"""

import numpy as np
from numpy.typing import NDArray

from fewkeys.spelling.letters import END, Strings, Units

Row = list[dict[int, int]]
"""`row[edits][length]`: the strings whose first `length` letters are that near the text so far."""


class LevenshteinAutomaton:
    """An edit adds, drops or changes a letter, or swaps two.

    Letters are told apart by their low byte. That bounds the memory for any alphabet, and can only
    let too many strings through.
    """

    def __init__(self, strings: Strings, most_edits: int) -> None:
        self._strings = strings
        self._columns: dict[int, NDArray[np.uint8]] = {}
        self._sets: dict[tuple[int, int], int] = {}
        everything = (1 << len(strings)) - 1
        self._first_row = [dict.fromkeys(range(n + 1), everything) for n in range(most_edits + 1)]
        # The latest text and its last two rows: the next is usually the same and a letter more.
        self._text, self._rows = b"", [self._first_row]

    def within(self, letters: Units, edits: int) -> tuple[list[int], list[int]]:
        """The strings that begin within 0, 1, ... `edits` of `letters`, and those wholly so."""
        text = letters.astype(np.uint8).tobytes()
        if not text.startswith(self._text):
            self._text, self._rows = b"", [self._first_row]
        for letter in text[len(self._text) :]:
            self._rows = [self._rows[-1], self._next_row(letter)]
            self._text += bytes([letter])
        begun, whole = [0] * (edits + 1), [0] * (edits + 1)
        for count, level in enumerate(self._rows[-1][: edits + 1]):
            for length, found in level.items():
                begun[count] |= found
                whole[count] |= found & self._having(END, length)
        return begun, whole

    def _next_row(self, letter: int) -> Row:
        row: Row = []
        last, having = self._rows[-1], self._having
        for edits, earlier in enumerate(last):
            level = {at + 1: found & having(letter, at) for at, found in earlier.items()}
            if edits:
                for at, found in last[edits - 1].items():
                    level[at] = level.get(at, 0) | found  # an added letter
                    level[at + 1] = level.get(at + 1, 0) | found  # a changed one
                for at, found in row[-1].items():
                    level[at + 1] = level.get(at + 1, 0) | found  # a dropped one
                for at, found in self._rows[-2][edits - 1].items() if self._text else ():
                    swapped = found & having(letter, at) & having(self._text[-1], at + 1)
                    level[at + 2] = level.get(at + 2, 0) | swapped
            row.append({at: found for at, found in level.items() if found})
        return row

    def _having(self, letter: int, at: int) -> int:
        """The strings with a letter at a position."""
        found = self._sets.get((letter, at))
        if found is None:
            if at not in self._columns:
                self._columns[at] = self._strings.column(at).astype(np.uint8)
            bits = np.packbits(self._columns[at] == letter, bitorder="little")
            found = self._sets[letter, at] = int.from_bytes(bits.data, "little")
        return found


def count_memberships(sets: list[int], size: int) -> NDArray[np.uint8]:
    """For each of `size` strings, how many of the sets hold it."""
    counts = np.zeros(size, np.uint8)
    for members in filter(None, sets):
        packed = np.frombuffer(members.to_bytes((size + 7) // 8, "little"), np.uint8)
        counts += np.unpackbits(packed, count=size, bitorder="little")
    return counts
