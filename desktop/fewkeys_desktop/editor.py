"""The text field: every change to it reaches the Document and the undo history."""

from collections.abc import Iterator
from contextlib import contextmanager

from PySide6.QtCore import QMimeData, Qt, Signal
from PySide6.QtGui import (
    QGuiApplication,
    QInputMethodEvent,
    QKeyEvent,
    QKeySequence,
    QMouseEvent,
    QPainter,
    QPaintEvent,
)
from PySide6.QtWidgets import QFrame, QPlainTextEdit

from fewkeys.errors import FewkeysError
from fewkeys.text.document import Document
from fewkeys.text.edits import Edit
from fewkeys.text.files import check_editable, with_newlines
from fewkeys.text.history import Change, History, shared_length
from fewkeys.text.picking import typing_edit
from fewkeys_desktop.mirror import Mirror, for_qt


class Editor(QPlainTextEdit):
    moved = Signal()
    """The text or the cursor has changed. It comes once for each key."""
    edited = Signal()
    refused = Signal(str)

    def __init__(self) -> None:
        super().__init__()
        self.setAccessibleName("Your text")
        self.setPlaceholderText("Start typing, or pick a word below")
        self.setFrameShape(QFrame.Shape.NoFrame)
        self.setTabChangesFocus(True)
        self.setUndoRedoEnabled(False)  # Qt's own would bring back its stand-ins, not the text
        self.setCursorWidth(2)
        self.learning = True
        self.keys_saved = 0
        self.position = 0
        self._mirror = Mirror(self.document())
        self._history = History()
        self._preview = ""
        self._after_automatic_space = False
        self._acting = self._keyed = self._writing_to_qt = self._changed = False
        self.document().contentsChange.connect(self._follow_qt)
        self.textChanged.connect(self._report)
        self.cursorPositionChanged.connect(self._report)

    @property
    def writing(self) -> Document:
        return self._mirror.document

    @property
    def text(self) -> str:
        return self.writing.text

    def load(self, text: str, *, private: bool = False) -> None:
        """Start afresh with a text that nobody typed here."""
        writing, was_private = self.writing, self.writing.private
        with self._one_action(), self._own_change():
            self._mirror.record(Edit(0, len(self.text), ""), typed=False)
            writing.private = private or was_private
            self._mirror.record(Edit(0, 0, text), typed=writing.private)
            writing.private = was_private
            writing.words_starting("")  # count its words now, not at the first key
            self._history = History()
            self.setPlainText(for_qt(text))

    def select(self, start: int, end: int) -> None:
        self.setTextCursor(self._mirror.span(start, end))

    def selection(self) -> tuple[int, int]:
        cursor, position = self.textCursor(), self._mirror.position
        return position(cursor.selectionStart()), position(cursor.selectionEnd())

    def pick(self, edit: Edit) -> None:
        keys = len(edit.text) - shared_length(self.text[edit.start : edit.end], edit.text)
        self._make(edit, typed=True, keys_saved=max(keys - 1, 0))

    def put(self, start: int, end: int, text: str) -> None:
        """Replace some text with one that was not typed, as one step to undo."""
        self._make(Edit(start, end, text), typed=False)

    def undo(self) -> None:
        self._replay(self._history.undo())

    def redo(self) -> None:
        self._replay(self._history.redo())

    def finish_composing(self) -> None:
        """Have an input method hand over the letters that it still holds."""
        if self.textCursor().block().layout().preeditAreaText():
            QGuiApplication.inputMethod().commit()

    def show_preview(self, letters: str) -> None:
        if letters or self._preview:
            self._preview = letters
            self.viewport().update()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        with self._one_action(keyed=True):
            if event.matches(QKeySequence.StandardKey.Undo):
                self.undo()
            elif event.matches(QKeySequence.StandardKey.Redo):
                self.redo()
            elif event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter):  # Shift+Enter as well
                edit = self._edit_at_automatic_space("\n") or Edit(*self.selection(), "\n")
                self._make(edit, typed=True)
            elif _writes(event) and (mending := self._edit_at_automatic_space(event.text())):
                self._make(mending, typed=True)
            else:
                super().keyPressEvent(event)

    def inputMethodEvent(self, event: QInputMethodEvent) -> None:
        with self._one_action(keyed=True):
            only_adds = event.commitString() and not event.replacementLength()
            if only_adds and (edit := self._edit_at_automatic_space(event.commitString())):
                self._make(edit, typed=True)
                event.setCommitString("")
            super().inputMethodEvent(event)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        with self._one_action():
            extends = event.modifiers() & Qt.KeyboardModifier.ShiftModifier
            if event.button() == Qt.MouseButton.LeftButton and not extends:
                self.select(self.position, self.position)  # an unsteady hand must not drag text
            super().mousePressEvent(event)

    def createMimeDataFromSelection(self) -> QMimeData:
        start, end = self.selection()
        data = QMimeData()
        data.setText(self.text[start:end])
        return data

    def canInsertFromMimeData(self, source: QMimeData) -> bool:
        """Dropped files are left to the window."""
        return source.hasText() and not any(url.isLocalFile() for url in source.urls())

    def insertFromMimeData(self, source: QMimeData) -> None:
        text = with_newlines(source.text())
        try:
            check_editable(text)
        except FewkeysError as error:
            self.refused.emit(f"cannot paste that text ({error}): paste a smaller part")
            return
        if text:
            self.put(*self.selection(), text)

    def paintEvent(self, event: QPaintEvent) -> None:
        super().paintEvent(event)
        if self._preview and self._has_room_for_preview():
            corner, metrics = self.cursorRect().topLeft(), self.fontMetrics()
            room = self.viewport().width() - corner.x()
            letters = metrics.elidedText(self._preview, Qt.TextElideMode.ElideRight, room)
            with QPainter(self.viewport()) as painter:
                painter.setPen(self.palette().placeholderText().color())
                painter.drawText(corner.x(), corner.y() + metrics.ascent(), letters)

    def _has_room_for_preview(self) -> bool:
        cursor = self.textCursor()
        block = cursor.block()
        is_taken = not self.text or cursor.hasSelection() or block.layout().preeditAreaText()
        runs_right = block.textDirection() == Qt.LayoutDirection.LeftToRight
        return cursor.atBlockEnd() and runs_right and not is_taken

    def _edit_at_automatic_space(self, key: str) -> Edit | None:
        if self._after_automatic_space and not self.textCursor().hasSelection():
            return typing_edit(self.text, self.position, key)
        return None

    def _make(self, edit: Edit, *, typed: bool, keys_saved: int = 0) -> None:
        if self.text[edit.start : edit.end] != edit.text:
            self._history.record(self._as_change(edit, keys_saved), keyed=False)
        self.keys_saved += keys_saved
        self._apply(edit, edit.cursor, typed=typed)

    def _replay(self, change: Change | None) -> None:
        if change:
            self.keys_saved += change.keys_saved
            edit = Edit(change.start, change.start + len(change.removed), change.added)
            self._apply(edit, change.cursor_after, typed=False)

    def _apply(self, edit: Edit, cursor: int, *, typed: bool) -> None:
        with self._one_action(), self._own_change():
            span = self._mirror.span(edit.start, edit.end)
            self._mirror.record(edit, typed=typed and self.learning)
            span.insertText(for_qt(edit.text))
            self.select(cursor, cursor)
            self._after_automatic_space = edit.automatic_space

    def _follow_qt(self, at: int, _removed: int, added: int) -> None:
        if not self._writing_to_qt and (edit := self._mirror.edit_made_by_qt(at, added)):
            self._history.record(self._as_change(edit), keyed=self._keyed)
            self._mirror.record(edit, typed=self._keyed and self.learning)
            self._changed, self._after_automatic_space = True, False

    def _as_change(self, edit: Edit, keys_saved: int = 0) -> Change:
        removed = self.text[edit.start : edit.end]
        return Change(edit.start, removed, edit.text, self.position, edit.cursor, keys_saved)

    @contextmanager
    def _own_change(self) -> Iterator[None]:
        self._writing_to_qt, self._changed, self._after_automatic_space = True, True, False
        try:
            yield
        finally:
            self._writing_to_qt = False

    @contextmanager
    def _one_action(self, *, keyed: bool = False) -> Iterator[None]:
        """However many signals Qt sends meanwhile, report once, at the end."""
        outer = self._acting, self._keyed
        self._acting, self._keyed = True, keyed
        try:
            yield
        finally:
            self._acting, self._keyed = outer
        self._report()

    def _report(self) -> None:
        if self._acting:
            return
        position = self._mirror.position(self.textCursor().position())
        changed, moved = self._changed, position != self.position
        self._changed, self.position = False, position
        if changed:
            self.edited.emit()
        elif moved:
            self._after_automatic_space = False
        if changed or moved:
            self.moved.emit()


def _writes(event: QKeyEvent) -> bool:
    """Whether a key is a character, not a command. Windows gives AltGr as Ctrl with Alt."""
    held = event.modifiers()
    commands = Qt.KeyboardModifier.ControlModifier in held
    if commands and Qt.KeyboardModifier.AltModifier not in held:
        return False
    return bool(event.text()) and event.text().isprintable()
