"""Which keys pick a suggestion, or open its menu."""

import sys
from collections.abc import Callable, Sequence

from PySide6.QtCore import QEvent, QObject, Qt, Signal
from PySide6.QtGui import QKeyEvent, QKeySequence
from PySide6.QtWidgets import QWidget

from fewkeys.app.settings import Settings
from fewkeys_desktop.widgets.key_repeat import is_repeat

Held = Qt.KeyboardModifier

# The keys 1 to 9 by their place, whatever the layout prints on them.
_MAC_VIRTUAL_KEYS = (18, 19, 20, 21, 23, 22, 26, 28, 25)
_WINDOWS_SCAN_CODES, _XKB_KEY_CODES = range(2, 11), range(10, 19)
_LAST_DIGIT = 9
_AZERTY_ROW = "&É\"'(-È_Ç"


def key_names(settings: Settings) -> list[str]:
    """The one key that each button shows, of those that pick it. Then that for one word."""
    return [_key_name(settings, number + 1) for number in range(settings.suggestion_count + 1)]


def _key_name(settings: Settings, number: int) -> str:
    if number > _LAST_DIGIT:
        return f"F{number}" if settings.function_keys_pick else ""
    choices = (
        (settings.function_keys_pick, f"F{number}"),
        (settings.keypad_picks, f"{number}"),
        (settings.alt_digits_pick and sys.platform != "darwin", f"Alt+{number}"),
        (settings.control_digits_pick, f"Ctrl+{number}"),
        (settings.tab_picks and number == 1, "Tab"),
    )
    name = next((name for allowed, name in choices if allowed), "")
    return QKeySequence(name).toString(QKeySequence.SequenceFormat.NativeText)


class PickKeys(QObject):
    """Sees keys before the text field does, and those that the window's other parts pass on."""

    picked = Signal(int)
    menu_wanted = Signal(int)

    def __init__(self, window: QWidget, editor: QWidget, offers_phrase: Callable[[], bool]) -> None:
        super().__init__(window)
        self.settings = Settings()
        self._editor, self._offers_phrase = editor, offers_phrase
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
        slot = self._slot(event)
        if not 0 <= slot < self.settings.suggestion_count + self._offers_phrase():
            return False
        if not is_repeat(event):  # a key that is slow to let go picks once
            self.picked.emit(slot)
        return True

    def _slot(self, event: QKeyEvent) -> int:
        settings, key, held = self.settings, event.key(), event.modifiers()
        if held == Held.NoModifier:
            if key == Qt.Key.Key_Tab and settings.tab_picks:
                return 0
            return key - Qt.Key.Key_F1 if settings.function_keys_pick else -1
        with_digits = {
            Held.AltModifier: settings.alt_digits_pick,
            Held.ControlModifier: settings.control_digits_pick,
            Held.KeypadModifier: settings.keypad_picks,
        }
        modifier = held & ~Held.ShiftModifier  # some layouts need Shift for a digit
        if not with_digits.get(modifier) or (modifier == Held.AltModifier and _composes(event)):
            return -1
        if Qt.Key.Key_1 <= key <= Qt.Key.Key_9:
            return key - Qt.Key.Key_1
        return (
            _place_in_digit_row(event) if held in (Held.AltModifier, Held.ControlModifier) else -1
        )


def _composes(event: QKeyEvent) -> bool:
    """Whether Alt has made the key type another character, as Option does on a Mac."""
    text = event.text()
    if not text or not text.isprintable() or text.isdecimal():
        return False
    return sys.platform == "darwin" or ord(text.upper()[0]) != event.key()


def _place_in_digit_row(event: QKeyEvent) -> int:
    row: Sequence[int]
    if sys.platform == "darwin":
        code, row = event.nativeVirtualKey(), _MAC_VIRTUAL_KEYS
    elif code := event.nativeScanCode():
        row = _WINDOWS_SCAN_CODES if sys.platform == "win32" else _XKB_KEY_CODES
    else:  # a key that a program has sent may have no place
        code, row = event.key(), list(map(ord, _AZERTY_ROW))
    return row.index(code) if code in row else -1
