"""What the input logic needs of a text field, and how to follow one that shows only snapshots."""

from typing import NamedTuple, Protocol

from fewkeys.text.edits import Edit, shared_length

_LANDMARK = 40  # so many of a snapshot's first characters are looked for in the known text
_REACH = 5000  # characters by which a snapshot may have moved since the last


class Snapshot(NamedTuple):
    """The text around the cursor. The selection lies between `anchor` and `cursor`."""

    text: str
    cursor: int
    anchor: int
    is_clipped: bool = False
    """Whether the field has more text before this."""


class TextTarget(Protocol):
    """Our editor, another program's field, or a test's string."""

    def read(self) -> Snapshot: ...

    def apply(self, edit: Edit, cursor: int) -> None:
        """Make an edit and place the cursor. Both count from the start of the last snapshot."""


def locate(snapshot: Snapshot, known: str, last_offset: int) -> int:
    """Where a snapshot begins in the text seen so far; 0 if it takes the place of all of that.

    It goes by content, because programs disagree on how to count characters.
    """
    if not snapshot.is_clipped:
        return 0
    shown, offsets = snapshot.text, []
    at = max(last_offset - _REACH, 0) - 1
    while (at := known.find(shown[:_LANDMARK], at + 1, last_offset + _REACH)) >= 0:
        offsets.append(at)

    def fit(at: int) -> tuple[int, int]:
        return shared_length(known[at : at + len(shown)], shown), -abs(at - last_offset)

    return max(offsets, key=fit, default=0)


def edit_between(old: str, new: str, cursor: int) -> Edit:
    """The smallest edit from one text to the other that ends no earlier than the new cursor."""
    tail = shared_length(old[::-1], new[cursor:][::-1])
    head = shared_length(old[: len(old) - tail], new[: len(new) - tail])
    return Edit(head, len(old) - tail, new[head : len(new) - tail])
