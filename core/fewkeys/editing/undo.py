"""Undo and redo: a word of typing, a run of deleting, a pick or a paste at a time."""

from typing import NamedTuple


class Change(NamedTuple):
    start: int
    removed: str
    added: str
    cursor_before: int
    cursor_after: int
    removed_marks: bytes = b""
    added_marks: bytes = b""
    """Which characters were written in private: see `Document.private_marks`."""
    keys_saved: int = 0

    def reversed(self) -> "Change":
        texts, marks = (self.added, self.removed), (self.added_marks, self.removed_marks)
        cursors = self.cursor_after, self.cursor_before
        return Change(self.start, *texts, *cursors, *marks, -self.keys_saved)


class UndoHistory:
    def __init__(self) -> None:
        self._done: list[Change] = []
        self._undone: list[Change] = []
        self._last_is_keyed = False

    def record(self, change: Change, *, keyed: bool) -> None:
        """Changes made by single keys run together. Any other is a step of its own."""
        self._undone.clear()
        if keyed and self._last_is_keyed and (joined := _join(self._done[-1], change)):
            self._done[-1] = joined
        else:
            self._done.append(change)
        self._last_is_keyed = keyed

    def amend(self, letter: Change) -> None:
        """One letter has been changed, as part of the last step if that is what wrote it."""
        last = self._done[-1]
        if 0 <= (at := letter.start - last.start) < len(last.added):
            self._done[-1] = last._replace(
                added=last.added[:at] + letter.added + last.added[at + 1 :]
            )
        else:
            self.record(letter, keyed=False)

    def undo(self) -> Change | None:
        """The change that takes back the last step."""
        return self._move(self._done, self._undone)

    def redo(self) -> Change | None:
        return self._move(self._undone, self._done)

    def _move(self, source: list[Change], target: list[Change]) -> Change | None:
        self._last_is_keyed = False
        if not source:
            return None
        target.append(source.pop().reversed())
        return target[-1]


def _join(last: Change, new: Change) -> Change | None:
    types_on = last.added and not new.removed and new.start == last.start + len(last.added)
    starts_a_word = last.added[-1:].isspace() and not new.added.isspace()
    deletes_on = len(new.removed) == 1 and not (last.added or new.added)
    if (types_on and not starts_a_word) or (deletes_on and new.start == last.start):
        left, right = last, new
    elif deletes_on and new.start + 1 == last.start:
        left, right = new, last
    else:
        return None
    return Change(
        left.start,
        left.removed + right.removed,
        left.added + right.added,
        last.cursor_before,
        new.cursor_after,
        removed_marks=left.removed_marks + right.removed_marks,
        added_marks=left.added_marks + right.added_marks,
    )
