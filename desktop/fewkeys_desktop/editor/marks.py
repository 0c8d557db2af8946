"""Finding the mistakes in view, and the next one, a moment at a time between keys."""

import re
from collections.abc import Callable
from time import monotonic
from typing import TYPE_CHECKING

from PySide6.QtCore import QObject, QTimer, Signal

from fewkeys.suggest.engine import Engine
from fewkeys.text.edits import Edit
from fewkeys_desktop.editor.editor import Editor

if TYPE_CHECKING:
    from fewkeys.proofreading.proofreader import Mistake, Steps

_AFTER_A_KEY_MS, _FOR_BOOST_MS = 60, 10
_SLICE_SECONDS = 0.001
_CONTEXT, _PIECE = 400, 4000  # characters
_MOST_IN_VIEW = 20_000
_WORD_ENDED = re.compile(r"[^'’-]")
_NEXT_ENDED = re.compile(r"[.?!\n]|\w[^\w'’]")


class Marks(QObject):
    changed = Signal()

    def __init__(self, engine: Engine, editor: Editor) -> None:
        super().__init__(editor)
        self._engine, self._editor, self._logic = engine, editor, editor.logic
        self.shown: list[Mistake] = []
        self.ignored: set[str] = set()
        """For as long as this window is open."""
        self._is_on = False
        self._typing_at = -1
        self._work: tuple[Steps, Callable[[list[Mistake]], None]] | None = None
        self._timer = QTimer(self, singleShot=True)
        self._timer.timeout.connect(self._go_on)
        editor.changed.connect(self._follow_edit)
        editor.suggested.connect(self._follow_cursor)
        editor.verticalScrollBar().valueChanged.connect(self.refresh)
        editor.resized.connect(self.refresh)

    @property
    def is_busy(self) -> bool:
        return self._timer.isActive()

    @property
    def is_finding(self) -> bool:
        return self._work is not None and self._work[1] != self._show_finished

    def switch(self, on: bool) -> None:
        self._is_on, self._work = on, None
        self._show(self.shown if on else [])
        self.refresh()

    def refresh(self) -> None:
        if self._is_on and not self._work:
            self._timer.start(_AFTER_A_KEY_MS)

    def at(self, position: int) -> "Mistake | None":
        return next((each for each in self.shown if each.start <= position <= each.end), None)

    def ignore(self, mistake: "Mistake") -> None:
        self.ignored.add(self._identity(mistake))
        self._show([each for each in self.shown if self._is_wanted(each)])

    def find_next(self, position: int, found: Callable[["Mistake | None"], None]) -> None:
        """The first that ends after a position, or else the first in the text. An edit stops it."""

        def tell(mistakes: "list[Mistake]") -> None:
            found(mistakes[0] if mistakes else None)
            self.refresh()

        self._typing_at, self._work = -1, (self._next_steps(position), tell)
        self._go_on()

    def _next_steps(self, position: int) -> "Steps":
        size = len(self._editor.text)
        for start, end in (position, size), (0, position):
            for at in range(start, end, _PIECE):
                if found := [m for m in (yield from self._steps(at, at + _PIECE)) if m.end > at]:
                    return found
        return []

    def _steps(self, start: int, end: int) -> "Steps":
        """Those that touch a span. Its lines are read too, or so much of them as bears on it."""
        text = self._editor.text
        first = text.rfind("\n", max(start - _CONTEXT, 0), start) + 1
        if not first and start > _CONTEXT:
            first = text.find(" ", start - _CONTEXT, start) + 1 or start
        if (last := text.find("\n", end, end + _CONTEXT)) < 0:
            last = end + _CONTEXT
        found = yield from self._engine.proofreader.steps(text[first:last])
        placed = (each.shifted(first) for each in found)
        return [m for m in placed if m.end >= start and m.start <= end and self._is_wanted(m)]

    def _go_on(self) -> None:
        if not self._work:
            if not self._is_on:
                return
            start, end = self._editor.span_in_view()
            self._work = self._steps(start, min(end, start + _MOST_IN_VIEW)), self._show_finished
        (steps, done), deadline = self._work, monotonic() + _SLICE_SECONDS
        try:
            while not (is_waiting := next(steps)) and monotonic() < deadline:
                pass
        except StopIteration as end_of_work:
            self._work = None
            done(end_of_work.value)
        else:
            self._timer.start(_FOR_BOOST_MS if is_waiting else 0)

    def _show_finished(self, mistakes: "list[Mistake]") -> None:
        self._show([each for each in mistakes if self._is_finished(each)])

    def _is_finished(self, mistake: "Mistake") -> bool:
        """Not while it is being typed. A real word is judged once the next is finished too."""
        if not mistake.start <= self._typing_at <= mistake.end + _CONTEXT:
            return True
        since = self._editor.text[mistake.end : self._typing_at]
        return bool((_WORD_ENDED if mistake.kind == "spelling" else _NEXT_ENDED).search(since))

    def _show(self, mistakes: "list[Mistake]") -> None:
        if mistakes != self.shown:
            self.shown = mistakes
            self._editor.show_marks([(m.start, m.end, m.kind == "spelling") for m in mistakes])
            self.changed.emit()

    def _follow_edit(self, edit: Edit, typed: bool) -> None:
        """Marks move with their words. One whose word has changed goes at once."""
        self._work, self._typing_at = None, edit.cursor if typed else -1
        growth, joins = edit.cursor - edit.end, edit.text[:1].isalnum()
        kept = [m for m in self.shown if m.end < edit.start or (m.end == edit.start and not joins)]
        moved = [m.shifted(growth) for m in self.shown if m.start > edit.end]
        self._show(kept + moved)
        self.refresh()

    def _follow_cursor(self) -> None:
        if self._typing_at not in (-1, self._logic.cursor):
            self._typing_at, self._work = -1, None
            self.refresh()

    def _is_wanted(self, mistake: "Mistake") -> bool:
        return self._identity(mistake) not in self.ignored

    def _identity(self, mistake: "Mistake") -> str:
        """A misspelling is ignored everywhere; a real word only before the same next word."""
        text = self._editor.text
        written = text[mistake.start : mistake.end].lower()
        following = text[mistake.end : mistake.end + 40].split()[:1]
        return written if mistake.kind == "spelling" else " ".join([written, "", *following])
