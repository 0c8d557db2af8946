"""Undo and redo: a word of typing, a run of deleting, a pick or a paste at a time."""

from collections.abc import Sequence
from typing import NamedTuple


class Change(NamedTuple):
    start: int
    removed: str
    added: str
    cursor_before: int
    cursor_after: int
    keys_saved: int = 0

    def reversed(self) -> "Change":
        cursors = self.cursor_after, self.cursor_before
        return Change(self.start, self.added, self.removed, *cursors, -self.keys_saved)


class History:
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


def shared_length(one: Sequence[str], other: Sequence[str]) -> int:
    """How many first characters, or lines, both have: found by halving, so that C does the work."""
    shared, unsure = 0, min(len(one), len(other))
    while unsure:
        half = (unsure + 1) // 2
        if one[shared : shared + half] == other[shared : shared + half]:
            shared, unsure = shared + half, unsure - half
        else:
            unsure = half - 1
    return shared


def shared_ends(one: Sequence[str], other: Sequence[str]) -> tuple[int, int]:
    """How much both have in common at their start, and then at their end."""
    head = shared_length(one, other)
    return head, shared_length(one[head:][::-1], other[head:][::-1])


def _join(last: Change, new: Change) -> Change | None:
    last = last._replace(cursor_after=new.cursor_after)
    if last.added and not new.removed and new.start == last.start + len(last.added):
        starts_a_word = last.added[-1].isspace() and not new.added.isspace()
        return None if starts_a_word else last._replace(added=last.added + new.added)
    if last.added or new.added or len(new.removed) > 1:
        return None
    if new.start + len(new.removed) == last.start:
        return last._replace(start=new.start, removed=new.removed + last.removed)
    return last._replace(removed=last.removed + new.removed) if new.start == last.start else None
