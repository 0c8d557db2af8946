"""Sending keys, and asking whether any is down."""

import time
from collections.abc import Iterable, Sequence
from ctypes import Structure, c_size_t, sizeof
from ctypes.wintypes import DWORD, WORD

from fewkeys.errors import FewkeysError
from fewkeys.everywhere.sending import CONTROL_CHARACTER
from fewkeys_desktop.backends.windows import win32
from fewkeys_desktop.backends.windows.text import UTF_16
from fewkeys_desktop.backends.windows.win32 import user32

BACKSPACE, SHIFT, CONTROL, ALT, INSERT, DELETE = 0x08, 0x10, 0x11, 0x12, 0x2D, 0x2E
_MODIFIERS = SHIFT, CONTROL, ALT, 0x5B, 0x5C  # and both Windows keys
# Not the mouse's buttons, nor the keys of input methods, which stay down while a mode is on.
_KEYS = (*range(BACKSPACE, 0x15), *range(0x1B, 0xE3))
_INPUT_KEYBOARD, _EXTENDED, _KEY_UP, _UNICODE = 1, 0x1, 0x2, 0x4
_VIRTUAL_KEY_TO_SCAN_CODE = 0
_SLOW_CLASS, _SLOW_SECONDS = "RichEditD2DPT", 0.02  # Windows 11's Notepad garbles a batch


class _KeyInput(Structure):
    _fields_ = (
        ("key", WORD),
        ("scan_code", WORD),
        ("flags", DWORD),
        ("time", DWORD),
        ("extra", c_size_t),
    )


class _Input(Structure):
    """SendInput wants room for a mouse's input, which is longer."""

    _fields_ = (("type", DWORD), ("keyboard", _KeyInput), ("padding", DWORD * 2))


def press(*keys: int, times: int = 1) -> None:
    """Press these virtual keys together."""
    strokes = [_key(key, 0) for key in keys] + [_key(key, _KEY_UP) for key in reversed(keys)]
    _send(strokes * times)


def type_text(text: str) -> None:
    """As characters, which no layout or Caps Lock changes. A batch lets no other key in."""
    if CONTROL_CHARACTER.search(text):
        raise FewkeysError("a line break or a tab is never typed in another program")
    focus = win32.foreground_input().focus
    if win32.class_name(focus) != _SLOW_CLASS:
        _send(_characters(text))
        return
    for character in text:
        time.sleep(_SLOW_SECONDS)
        if win32.foreground_input().focus != focus:
            raise FewkeysError("the cursor left while a word was being written")
        _send(_characters(character))


def is_modifier_held() -> bool:
    return _is_any_down(_MODIFIERS)


def is_any_key_held() -> bool:
    return _is_any_down(_KEYS)


def _is_any_down(keys: Iterable[int]) -> bool:
    return any(user32.GetAsyncKeyState(key) < 0 for key in keys)


def _key(key: int, flags: int) -> _KeyInput:
    flags |= _EXTENDED if key in (INSERT, DELETE) else 0  # or they would be the number pad's
    return _KeyInput(key, user32.MapVirtualKeyW(key, _VIRTUAL_KEY_TO_SCAN_CODE), flags)


def _characters(text: str) -> list[_KeyInput]:
    units = memoryview(text.encode(UTF_16)).cast("H")
    return [_KeyInput(0, unit, _UNICODE | flags) for unit in units for flags in (0, _KEY_UP)]


def _send(strokes: Sequence[_KeyInput]) -> None:
    inputs = (_Input * len(strokes))(*(_Input(_INPUT_KEYBOARD, each) for each in strokes))
    if strokes and user32.SendInput(len(inputs), inputs, sizeof(_Input)) != len(inputs):
        raise FewkeysError("Windows did not let Fewkeys send keys")
