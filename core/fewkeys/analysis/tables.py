"""Figures laid out for reading, in a terminal or in a page."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import takewhile
from pathlib import PurePath
from textwrap import fill

from fewkeys.errors import printable

_WIDTH = 88


@dataclass(frozen=True)
class Table:
    title: str
    headings: Sequence[str]
    rows: Sequence[Sequence[str]]
    note: str = ""
    names: int = 1
    """How many of the first columns hold names. The rest hold numbers."""

    def as_text(self) -> str:
        rows = [[printable(cell) for cell in row] for row in (self.headings, *self.rows)]
        widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
        lines = [
            "  ".join(
                cell.ljust(width) if at < self.names else cell.rjust(width)
                for at, (cell, width) in enumerate(zip(row, widths, strict=True))
            )
            for row in rows
        ]
        return "\n".join(filter(None, [self.title, *lines, fill(self.note, _WIDTH)]))


def plain_text(tables: Sequence[Table], notes: Sequence[str]) -> str:
    parts = [table.as_text() for table in tables]
    return "\n\n".join(filter(None, [*parts, "\n".join(map(printable, notes))]))


def short_names(paths: Sequence[str]) -> list[str]:
    """Without the folders that they all share."""
    folders = zip(*(PurePath(path).parent.parts for path in paths), strict=False)
    shared = len(list(takewhile(lambda names: len(set(names)) == 1, folders)))
    return [str(PurePath(*PurePath(path).parts[shared:])) for path in paths]


def percent(part: float, whole: float) -> float:
    return round(100 * float(part) / max(float(whole), 1), 5)
