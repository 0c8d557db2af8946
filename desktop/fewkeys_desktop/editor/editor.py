"""The text field: a target of the input logic, which holds the true text and makes the rules."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager

from PySide6.QtCore import QCoreApplication, QEvent, QMimeData, QPoint, Qt, Signal
from PySide6.QtGui import (
    QGuiApplication,
    QInputMethodEvent,
    QKeyEvent,
    QKeySequence,
    QMouseEvent,
)

from fewkeys.app.text_files import with_newlines
from fewkeys.editing.input_logic import InputLogic
from fewkeys.editing.target import Snapshot
from fewkeys.errors import FewkeysError
from fewkeys.suggest.engine import Engine
from fewkeys.text.edits import Edit, Suggestion
from fewkeys_desktop.editor import clipboard
from fewkeys_desktop.editor.mirror import Mirror, for_qt
from fewkeys_desktop.editor.view import TextView
from fewkeys_desktop.widgets import file_choosing
from fewkeys_desktop.widgets.key_repeat import is_repeat
from fewkeys_desktop.widgets.scheduler import Scheduler

Command = QKeySequence.StandardKey
_ONCE_A_PRESS = Command.Undo, Command.Redo, Command.Paste  # however slowly the key is let go


class Editor(TextView):
    edited = Signal()
    changed = Signal(object, bool)
    """An edit, and whether it was typed. Qt's copy of the text may not have it yet."""
    mended = Signal()
    suggested = Signal(object)
    refused = Signal(str)

    def __init__(self, engine: Engine) -> None:
        super().__init__()
        self.setUndoRedoEnabled(False)  # Qt's own would bring back its stand-ins, not the text
        self._scheduler = Scheduler(self)
        self.logic = InputLogic(engine, self, self)
        self.logic.capitalises = True
        self.logic.on_edit = self.changed.emit
        self._engine = engine
        self._mirror = Mirror(self.document())
        self._is_busy = self._is_keyed = self._is_applying = False
        self.document().contentsChange.connect(self._follow_qt)
        for signal in self.textChanged, self.cursorPositionChanged, self.selectionChanged:
            signal.connect(self._sync)

    @property
    def text(self) -> str:
        return self.logic.document.text

    def select(self, start: int, end: int) -> None:
        self.setTextCursor(self._mirror.span(start, end))

    def pick(self, seen: Suggestion, *, one_word: bool = False) -> None:
        self.pick_text(seen.text, one_word=one_word)

    def pick_text(self, seen: str, *, one_word: bool = False) -> None:
        self.finish_composing()
        is_fix = self.logic.is_offering_fixes
        self.logic.pick(seen, one_word=one_word)
        self.setFocus()
        if is_fix and not self.logic.is_offering_fixes:
            self.mended.emit()

    def position_at(self, place: QPoint) -> int:
        return self._mirror.position(self.cursorForPosition(place).position())

    def span_in_view(self) -> tuple[int, int]:
        return self.position_at(QPoint(0, 0)), self.position_at(
            self.viewport().rect().bottomRight()
        )

    def units(self, position: int) -> int:
        return self._mirror.units(position)

    def finish_composing(self) -> None:
        """Have an input method hand over the letters that it still holds."""
        if self.textCursor().block().layout().preeditAreaText():
            QGuiApplication.inputMethod().commit()

    # As the input logic's target and front end

    def read(self) -> Snapshot:
        cursor, position = self.textCursor(), self._mirror.position
        return Snapshot(self.text, position(cursor.position()), position(cursor.anchor()))

    def apply(self, edit: Edit, cursor: int) -> None:
        self._is_applying = True
        try:
            self._mirror.span(edit.start, edit.end).insertText(for_qt(edit.text))
            self._mirror.follow(edit)
            self.select(cursor, cursor)
        finally:
            self._is_applying = False

    def cursor_moved(self, edited: bool) -> None:
        if edited:
            self.edited.emit()
        if self._engine.is_boosted:  # its sums take a while: paint the letter first
            self.show_preview("")
            QCoreApplication.sendPostedEvents(self.window(), QEvent.Type.UpdateRequest)

    def show_suggestions(self, suggestions: list[Suggestion]) -> None:
        self.suggested.emit(suggestions)
        self.show_preview(self.logic.preview() if self._engine.settings.preview else "")

    def call_later(self, seconds: float, action: Callable[[], None]) -> None:
        self._scheduler.call_later(seconds, action)

    # Qt's events

    def keyReleaseEvent(self, event: QKeyEvent) -> None:
        is_repeat(event)
        super().keyReleaseEvent(event)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if is_repeat(event) and (
            self._engine.settings.ignore_repeat or any(map(event.matches, _ONCE_A_PRESS))
        ):
            return
        is_backspace = event.key() == Qt.Key.Key_Backspace and not event.modifiers()
        if is_backspace and self.logic.take_back_capital():
            return
        if event.matches(Command.Undo):
            self.logic.undo()
        elif event.matches(Command.Redo):
            self.logic.redo()
        elif event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter):  # Shift+Enter as well
            self.logic.type("\n")
        elif _writes(event):
            self.logic.type(event.text())
        else:
            with self._one_action(keyed=True):
                super().keyPressEvent(event)

    def inputMethodEvent(self, event: QInputMethodEvent) -> None:
        if event.commitString() and not event.replacementLength():
            self.logic.type(with_newlines(event.commitString()))
            event.setCommitString("")
        with self._one_action(keyed=True):
            super().inputMethodEvent(event)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        with self._one_action():
            extends = event.modifiers() & Qt.KeyboardModifier.ShiftModifier
            if event.button() == Qt.MouseButton.LeftButton and not extends:
                cursor = self.logic.cursor
                self.select(cursor, cursor)  # an unsteady hand must not drag text
            super().mousePressEvent(event)

    def createMimeDataFromSelection(self) -> QMimeData:
        self.logic.sync()
        return clipboard.pack(self.logic.document, *self.logic.selection)

    def canInsertFromMimeData(self, source: QMimeData) -> bool:
        """Dropped files are left to the window."""
        return source.hasText() and not file_choosing.paths_in(source)

    def insertFromMimeData(self, source: QMimeData) -> None:
        try:
            text, marks = clipboard.unpack(source)
        except FewkeysError as error:
            self.refused.emit(f"cannot paste that text ({error}): paste a smaller part")
            return
        if text:
            self.logic.sync()  # a drop or a middle click has moved the cursor
            self.logic.paste(text, marks)

    def _follow_qt(self, at: int, _removed: int, added: int) -> None:
        if not self._is_applying and (edit := self._mirror.edit_made_by_qt(self.text, at, added)):
            self._mirror.follow(edit)
            self.logic.note_edit(edit, typed=self._is_keyed)

    @contextmanager
    def _one_action(self, *, keyed: bool = False) -> Iterator[None]:
        """However many signals Qt sends meanwhile, sync once, at the end."""
        self._is_busy, self._is_keyed = True, keyed
        try:
            yield
        finally:
            self._is_busy = self._is_keyed = False
        self._sync()

    def _sync(self) -> None:
        if not (self._is_busy or self._is_applying):
            self.logic.sync()


def _writes(event: QKeyEvent) -> bool:
    """Whether a key is a character, not a command. Windows gives AltGr as Ctrl with Alt."""
    held = event.modifiers()
    commands = Qt.KeyboardModifier.ControlModifier in held
    if commands and Qt.KeyboardModifier.AltModifier not in held:
        return False
    return bool(event.text()) and event.text().isprintable()
