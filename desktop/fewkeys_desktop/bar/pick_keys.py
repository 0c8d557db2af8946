"""Which keys pick a suggestion, or open its menu."""

from PySide6.QtCore import QEvent, QObject, Qt, Signal
from PySide6.QtGui import QKeyEvent, QKeySequence
from PySide6.QtWidgets import QWidget

from fewkeys.app.settings import Settings

Held = Qt.KeyboardModifier


def key_name(settings: Settings, number: int) -> str:
    """The one key that a button shows, of those that pick it."""
    choices = (
        (settings.function_keys_pick, f"F{number}"),
        (settings.keypad_picks, f"{number}"),
        (settings.alt_digits_pick, f"Alt+{number}"),
        (settings.control_digits_pick, f"Ctrl+{number}"),
        (settings.tab_picks and number == 1, "Tab"),
    )
    name = next((name for allowed, name in choices if allowed), "")
    return QKeySequence(name).toString(QKeySequence.SequenceFormat.NativeText)


class PickKeys(QObject):
    """Sees keys before the text field does, and those that the window's other parts pass on."""

    picked = Signal(int)
    menu_wanted = Signal(int)

    def __init__(self, window: QWidget, editor: QWidget) -> None:
        super().__init__(window)
        self.settings = Settings()
        self._editor = editor
        window.installEventFilter(self)
        editor.installEventFilter(self)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if not isinstance(event, QKeyEvent) or event.type() != QEvent.Type.KeyPress:
            return False
        key, held = event.key(), event.modifiers()
        if watched is not self._editor and key == Qt.Key.Key_Tab:
            return False
        if held == Held.ShiftModifier and 0 <= key - Qt.Key.Key_F1 < self.settings.suggestion_count:
            self.menu_wanted.emit(key - Qt.Key.Key_F1)
            return True
        slot = self._slot(key, held)
        if not 0 <= slot < self.settings.suggestion_count:
            return False
        if not event.isAutoRepeat():  # a key that is slow to let go picks once
            self.picked.emit(slot)
        return True

    def _slot(self, key: int, held: Held) -> int:
        settings = self.settings
        if held == Held.NoModifier:
            if key == Qt.Key.Key_Tab and settings.tab_picks:
                return 0
            return key - Qt.Key.Key_F1 if settings.function_keys_pick else -1
        with_digits = {
            Held.AltModifier: settings.alt_digits_pick,
            Held.ControlModifier: settings.control_digits_pick,
            Held.KeypadModifier: settings.keypad_picks,
        }
        # Some layouts need Shift for a digit.
        return key - Qt.Key.Key_1 if with_digits.get(held & ~Held.ShiftModifier) else -1
