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
)

from fewkeys.errors import FewkeysError
from fewkeys.text.document import Document
from fewkeys.text.edits import Edit
from fewkeys.text.history import Change, History, shared_length
from fewkeys.text.origins import PRIVATE
from fewkeys.text.picking import typing_edit
from fewkeys.text.tokens import LONGEST_WORD
from fewkeys_desktop import places
from fewkeys_desktop.editing import clipboard
from fewkeys_desktop.editing.mirror import Mirror, for_qt
from fewkeys_desktop.editing.view import TextView

Command = QKeySequence.StandardKey
_ONCE_A_PRESS = Command.Undo, Command.Redo, Command.Paste  # however slowly the key is let go


class Editor(TextView):
    moved = Signal()
    """The text or the cursor has changed. It comes once for each key."""
    edited = Signal()
    refused = Signal(str)

    def __init__(self) -> None:
        super().__init__()
        self.setUndoRedoEnabled(False)  # Qt's own would bring back its stand-ins, not the text
        self.learning = True
        self.keys_saved = 0
        self.position = 0
        self.word_end = 0
        """Where to suggest: at the cursor, or after a word that is selected."""
        self._mirror = Mirror(self.document())
        self._history = History()
        self._after_automatic_space = False
        self._acting = self._keyed = self._writing_to_qt = self._changed = False
        self.document().contentsChange.connect(self._follow_qt)
        self.textChanged.connect(self._report)
        self.cursorPositionChanged.connect(self._report)
        self.selectionChanged.connect(self._report)

    @property
    def writing(self) -> Document:
        return self._mirror.document

    @property
    def text(self) -> str:
        return self.writing.text

    def load(self, text: str, *, private: bool = False) -> None:
        """Start afresh with a text that nobody typed here."""
        edit = Edit(0, len(self.text), text)
        with self._own_change(edit, 0):
            self._record(edit, typed=False, marks=bytes([PRIVATE]) * len(text) if private else b"")
            self._history = History()
            self.writing.words_starting("")  # count its words now, not at the first key

    def select(self, start: int, end: int) -> None:
        self.setTextCursor(self._mirror.span(start, end))

    def selection(self) -> tuple[int, int]:
        cursor, position = self.textCursor(), self._mirror.position
        return position(cursor.selectionStart()), position(cursor.selectionEnd())

    def pick(self, edit: Edit) -> None:
        keys = len(edit.text) - shared_length(self.text[edit.start : edit.end], edit.text)
        self._make(edit, typed=True, keys_saved=max(keys - 1, 0))

    def clear(self) -> None:
        self._make(Edit(0, len(self.text), ""), typed=False)

    def undo(self) -> None:
        self._replay(self._history.undo())

    def redo(self) -> None:
        self._replay(self._history.redo())

    def finish_composing(self) -> None:
        """Have an input method hand over the letters that it still holds."""
        if self.textCursor().block().layout().preeditAreaText():
            QGuiApplication.inputMethod().commit()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.isAutoRepeat() and any(map(event.matches, _ONCE_A_PRESS)):
            return
        with self._one_action(keyed=True):
            if event.matches(Command.Undo):
                self.undo()
            elif event.matches(Command.Redo):
                self.redo()
            elif event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter):  # Shift+Enter as well
                if not self._mend_spacing("\n"):
                    self._make(Edit(*self.selection(), "\n"), typed=True)
            elif not (_writes(event) and self._mend_spacing(event.text())):
                super().keyPressEvent(event)

    def inputMethodEvent(self, event: QInputMethodEvent) -> None:
        with self._one_action(keyed=True):
            only_adds = event.commitString() and not event.replacementLength()
            if only_adds and self._mend_spacing(event.commitString()):
                event.setCommitString("")
            super().inputMethodEvent(event)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        with self._one_action():
            extends = event.modifiers() & Qt.KeyboardModifier.ShiftModifier
            if event.button() == Qt.MouseButton.LeftButton and not extends:
                self.select(self.position, self.position)  # an unsteady hand must not drag text
            super().mousePressEvent(event)

    def createMimeDataFromSelection(self) -> QMimeData:
        return clipboard.pack(self.writing, *self.selection())

    def canInsertFromMimeData(self, source: QMimeData) -> bool:
        """Dropped files are left to the window."""
        return source.hasText() and not places.paths_in(source)

    def insertFromMimeData(self, source: QMimeData) -> None:
        try:
            text, marks = clipboard.unpack(source)
        except FewkeysError as error:
            self.refused.emit(f"cannot paste that text ({error}): paste a smaller part")
            return
        if text:
            marks = b"" if self.writing.private else marks
            self._make(Edit(*self.selection(), text), typed=False, marks=marks)

    def _mend_spacing(self, key: str) -> bool:
        """Write a key, if it moves or removes the automatic space."""
        if not self._after_automatic_space or self.textCursor().hasSelection():
            return False
        if edit := typing_edit(self.text, self.position, key):
            self._make(edit, typed=True, keys_saved=edit.cursor - self.position - len(key))
        return edit is not None

    def _selected_words_end(self) -> int | None:
        if not self.textCursor().hasSelection():
            return None
        start, end = self.selection()
        selected = self.text[start:end] if end - start <= LONGEST_WORD else ""
        return start + len(selected.rstrip()) if len(selected.split()) == 1 else None

    def _make(self, edit: Edit, *, typed: bool, marks: bytes = b"", keys_saved: int = 0) -> None:
        with self._own_change(edit, edit.cursor):
            change = self._record(edit, typed=typed, marks=marks)._replace(keys_saved=keys_saved)
            self.keys_saved += keys_saved
            if change.removed != change.added:
                self._history.record(change, keyed=False)

    def _replay(self, change: Change | None) -> None:
        if change:
            edit = Edit(change.start, change.start + len(change.removed), change.added)
            with self._own_change(edit, change.cursor_after):
                self._record(edit, typed=False, marks=change.added_marks)
                self.keys_saved += change.keys_saved

    def _follow_qt(self, at: int, _removed: int, added: int) -> None:
        if not self._writing_to_qt and (edit := self._mirror.edit_made_by_qt(at, added)):
            self._history.record(self._record(edit, typed=self._keyed), keyed=self._keyed)

    def _record(self, edit: Edit, *, typed: bool, marks: bytes = b"") -> Change:
        start, end, marks_of = edit.start, edit.end, self.writing.private_marks
        removed, removed_marks = self.text[start:end], marks_of(start, end)
        self._mirror.record(edit, typed=typed and self.learning, marks=marks)
        self._changed, self._after_automatic_space = True, edit.automatic_space
        change = Change(start, removed, edit.text, self.position, edit.cursor)
        return change._replace(
            removed_marks=removed_marks, added_marks=marks_of(start, edit.cursor)
        )

    @contextmanager
    def _own_change(self, edit: Edit, cursor: int) -> Iterator[None]:
        """Show an edit, once it has been recorded."""
        span = self._mirror.span(edit.start, edit.end)
        with self._one_action():
            yield
            self._writing_to_qt = True
            span.insertText(for_qt(edit.text))
            self._writing_to_qt = False
            self.select(cursor, cursor)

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
        changed, before = self._changed, (self.position, self.word_end)
        self._changed, self.position = False, position
        self.word_end = self._selected_words_end() or position
        moved = (position, self.word_end) != before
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
