"""The text as core holds it, kept in step with what Qt shows.

Core's copy is the true one. Qt's has a character for each of its characters, but it counts in
UTF-16 units, has stand-ins for the few that it would drop or change, and has huge paragraphs
divided at spaces, because Qt lays out a whole paragraph again at every key.
"""

import re

import numpy as np
from numpy.typing import NDArray
from PySide6.QtGui import QTextCursor, QTextDocument

from fewkeys.text.edits import Edit, shared_ends

PIECE = 1000
"""A paragraph of more than four times so many characters is shown in pieces about this long."""

_HUGE_PARAGRAPH = re.compile(rf"^.{{{4 * PIECE},}}", re.MULTILINE)
_TWO_UNITS = re.compile("[\U00010000-\U0010ffff]")
_UNSAFE = re.compile("[\r\u2029\ud800-\udfff\ufdd0\ufdd1\ufeff\ufffe]")
_STAND_INS = {"\u2029": "\n", "\ufeff": "\u200b"}


class Mirror:
    def __init__(self, shown: QTextDocument) -> None:
        self._shown = shown
        self._wide = _wide_positions("")

    def units(self, position: int) -> int:
        """Qt's number for a position."""
        return position + int(self._wide.searchsorted(position))

    def position(self, units: int) -> int:
        """Core's number for one of Qt's positions."""
        return units - int((self._wide + np.arange(len(self._wide))).searchsorted(units))

    def span(self, start: int, end: int) -> QTextCursor:
        cursor = QTextCursor(self._shown)
        cursor.setPosition(self.units(start))
        cursor.setPosition(self.units(end), QTextCursor.MoveMode.KeepAnchor)
        return cursor

    def follow(self, edit: Edit) -> None:
        """Take note of an edit that both copies now have."""
        start, end, text = edit.start, edit.end, edit.text
        first, last = self._wide.searchsorted((start, end))
        later = self._wide[last:] + (len(text) - (end - start))
        self._wide = np.concatenate((self._wide[:first], _wide_positions(text) + start, later))

    def edit_made_by_qt(self, text: str, at: int, added: int) -> Edit | None:
        """What Qt has just changed of `text`. It reports too much: a paragraph for a dead key."""
        length = self._shown.characterCount() - 1
        stop = min(at + added, length)
        old_stop = stop - length + self.units(len(text))
        cursor = QTextCursor(self._shown)
        cursor.setPosition(at)
        cursor.setPosition(stop, QTextCursor.MoveMode.KeepAnchor)
        new = cursor.selectedText().replace("\u2029", "\n")
        start, end = self.position(at), self.position(old_stop)
        old = _with_stand_ins(text[start:end])
        head, tail = shared_ends(old.replace("\n", " "), new.replace("\n", " "))
        if head == len(old) == len(new):
            return None
        return Edit(start + head, end - tail, new[head : len(new) - tail])


def for_qt(text: str) -> str:
    return _HUGE_PARAGRAPH.sub(lambda huge: _divided(huge[0]), _with_stand_ins(text))


def _with_stand_ins(text: str) -> str:
    return _UNSAFE.sub(lambda unsafe: _STAND_INS.get(unsafe[0], "\ufffd"), text)


def _divided(paragraph: str) -> str:
    """With line breaks in place of a few spaces, after a sentence where one ends near."""
    pieces, start = [], 0
    while (space := paragraph.find(" ", start + PIECE)) >= 0:
        space = max(space, paragraph.find(". ", space, space + PIECE // 2) + 1)
        pieces.append(paragraph[start:space])
        start = space + 1
    return "\n".join([*pieces, paragraph[start:]])


def _wide_positions(text: str) -> NDArray[np.int64]:
    return np.array([match.start() for match in _TWO_UNITS.finditer(text)], np.int64)
