"""Row-column scanning: rows light up in turn, and then the cells of the one that was chosen."""

from collections.abc import Sequence

Shape = Sequence[int]
"""How many cells each row has. It may change at any time, so each call is told."""

_ROUNDS_OF_A_ROW = 2
_ROUNDS_BEFORE_REST = 3


class Scanner:
    def __init__(self, *, is_automatic: bool) -> None:
        """With `is_automatic` a timer takes the steps, and scanning rests if nobody chooses."""
        self._is_automatic = is_automatic
        self.restart()

    def restart(self) -> None:
        self.row = 0
        self.column: int | None = None
        """None while rows are scanned. One past the last cell is the way out of a wrong row."""
        self.is_resting = False
        self._rounds = 0

    @property
    def is_at_first(self) -> bool:
        """The first of a round deserves more time."""
        return (self.row if self.column is None else self.column) == 0

    def fit(self, shape: Shape) -> None:
        if self.row >= len(shape) or (self.column or 0) > shape[self.row]:
            self.restart()

    def step(self, shape: Shape) -> None:
        self.fit(shape)
        if not shape or self.is_resting:
            return
        if self.column is None:
            self.row = (self.row + 1) % len(shape)
        else:
            self.column = (self.column + 1) % (shape[self.row] + 1)
        self._rounds += self.is_at_first
        if self._is_automatic and self.column is None:
            self.is_resting = self._rounds == _ROUNDS_BEFORE_REST
        elif self._is_automatic and self._rounds == _ROUNDS_OF_A_ROW:
            self.restart()

    def choose(self, shape: Shape) -> tuple[int, int] | None:
        """The row and column, if a cell has been chosen. Scanning then starts again."""
        self.fit(shape)
        row, column, was_resting = self.row, self.column, self.is_resting
        self.restart()
        if was_resting or not shape or column == shape[row]:
            return None
        if column is None and shape[row] > 1:
            self.row, self.column = row, 0
            return None
        return row, column or 0
