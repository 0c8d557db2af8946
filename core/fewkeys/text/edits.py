"""Changes to a text, and the suggestions that make them. Positions count code points."""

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


class Suggestion(NamedTuple):
    text: str
    edit: Edit
    kind: Kind
    typed: int
    """How many of the first characters of `text` are there already."""
