"""Changes to a text, and the suggestions that make them. Positions count code points."""

from collections.abc import Sequence
from typing import Literal, NamedTuple

Kind = Literal["word", "correction", "phrase", "snippet", "as typed"]


class Edit(NamedTuple):
    """Put `text` in place of `start:end`, and leave the cursor after it."""

    start: int
    end: int
    text: str
    automatic_space: bool = False
    """Whether it ends in a space that nobody typed, or a mark in its place: see `typing_edit`."""

    @property
    def cursor(self) -> int:
        return self.start + len(self.text)

    def apply(self, text: str) -> str:
        return text[: self.start] + self.text + text[self.end :]

    def shifted(self, offset: int) -> "Edit":
        return Edit(self.start + offset, self.end + offset, self.text, self.automatic_space)


class Suggestion(NamedTuple):
    text: str
    edit: Edit
    kind: Kind
    typed: int
    """How many of the first characters of `text` are there already."""

    @property
    def is_long(self) -> bool:
        """Whether it is a phrase of which one key takes just the next word."""
        return self.kind == "phrase" and self.text.count(" ") > 1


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
