"""Going from mistake to mistake, with each one's fixes on the suggestion buttons."""

from functools import partial
from time import monotonic
from typing import TYPE_CHECKING

from PySide6.QtCore import QObject, Signal
from PySide6.QtWidgets import QMenu

from fewkeys.errors import FewkeysError
from fewkeys.spelling.confusions import hint
from fewkeys.text.edits import Edit, Suggestion
from fewkeys_desktop.editor.editor import Editor
from fewkeys_desktop.editor.marks import Marks
from fewkeys_desktop.widgets import safe_text

if TYPE_CHECKING:
    from fewkeys.proofreading.proofreader import Mistake

_PAUSE_SECONDS = 1.0  # after the last fix


class Mender(QObject):
    said = Signal(str)
    words_changed = Signal()

    def __init__(self, editor: Editor, marks: Marks) -> None:
        super().__init__(editor)
        self._editor, self._logic, self._marks = editor, editor.logic, marks
        self._return_to: int | None = None
        self._current: Mistake | None = None
        self._no_picks_until = 0.0
        editor.changed.connect(self._follow_edit)
        editor.mended.connect(self._after_mending)

    @property
    def current(self) -> "Mistake | None":
        """The one whose fixes are on the buttons."""
        current = self._current
        return current if current and self._logic.selection == current[:2] else None

    def pick(self, seen: Suggestion) -> None:
        """One press too many, meant for a fix, must not write a word wherever the cursor is."""
        if not self._marks.is_finding and (self.current or monotonic() > self._no_picks_until):
            self._editor.pick(seen)

    def next(self) -> None:
        self._editor.finish_composing()
        current, cursor = self.current, self._logic.cursor
        if not current:
            self._return_to = cursor
        here = None if current else self._marks.at(cursor)
        self._marks.find_next(here.start if here else cursor, self._go_to)

    def ignore_current(self) -> None:
        if current := self.current:
            self._marks.ignore(current)
            self._marks.find_next(current.end, self._go_to)
        elif here := self._marks.at(self._logic.cursor):
            self._marks.ignore(here)

    def stop(self) -> None:
        if self.current:
            self._current = None
            self._return()

    def fill(self, menu: QMenu, position: int) -> None:
        """Put the entries for the mistake at a position into a menu, if there is one there."""
        current = self.current
        is_current = current and current.start <= position <= current.end
        if not (mistake := current if is_current else self._marks.at(position)):
            return
        for fix in mistake.fixes:
            text = safe_text.caption(f"{fix}\t{hint(fix)}".rstrip())
            menu.addAction(text, partial(self._mend, mistake, fix))
        menu.addSeparator()
        ignore = self.ignore_current if is_current else partial(self._marks.ignore, mistake)
        menu.addAction("&Ignore", ignore)
        if mistake.kind == "spelling":
            menu.addAction("Add to &My words", partial(self.add, mistake))
        menu.addSeparator()

    def _go_to(self, mistake: "Mistake | None") -> None:
        self._current = mistake
        if mistake:
            self._editor.select(mistake.start, mistake.end)
            self._logic.offer_fixes(mistake.fixes)
            self.said.emit("Pick a fix" if mistake.fixes else "No fix found")
        else:
            self._return()
            self.said.emit("No more mistakes were found")
        self._editor.setFocus()

    def _after_mending(self) -> None:
        if self._current:
            self._current, self._no_picks_until = None, monotonic() + _PAUSE_SECONDS
            self._marks.find_next(self._logic.cursor, self._go_to)

    def _mend(self, mistake: "Mistake", fix: str) -> None:
        if not self.current:
            self._current, self._return_to = None, self._logic.cursor
        is_alone = self._current is None
        self._editor.select(mistake.start, mistake.end)
        self._logic.offer_fixes(mistake.fixes)
        self._editor.pick_text(fix)
        if is_alone:
            self._return()

    def add(self, mistake: "Mistake") -> None:
        goes_on, cursor = self.current, self._logic.cursor
        self._editor.select(mistake.start, mistake.end)
        try:
            self.said.emit(f"Added “{self._logic.keep_spelling()}”")
        except FewkeysError as error:
            self.said.emit(str(error))
        self.words_changed.emit()
        if goes_on:
            self._marks.find_next(mistake.end, self._go_to)
        else:
            self._editor.select(cursor, cursor)

    def _return(self) -> None:
        """To where the person was writing."""
        if self._return_to is not None:
            position, self._return_to = min(self._return_to, len(self._editor.text)), None
            self._editor.select(position, position)

    def _follow_edit(self, edit: Edit, typed: bool) -> None:
        self._no_picks_until = 0.0
        if self._return_to is not None and self._return_to >= edit.start:
            self._return_to = max(self._return_to + edit.cursor - edit.end, edit.cursor)
