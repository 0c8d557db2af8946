"""Taking single keys from other programs. X gives them back when our process ends."""

from collections.abc import Callable, Sequence
from ctypes import byref, c_int
from time import monotonic

from fewkeys_desktop.backends.linux.keyboard import CAPS_LOCK, NUM_LOCK, XTestKeyboard
from fewkeys_desktop.backends.linux.xlib import Display, Event

_MASKS = {"Shift": 0x01, "Ctrl": 0x04, "Alt": 0x08}
_LOCKS = (0, CAPS_LOCK, NUM_LOCK, CAPS_LOCK | NUM_LOCK)
_KEYSYMS = {"Space": "space"}
_ASYNCHRONOUS = 1
_KEY_AND_REPEAT = 0xC0  # which fields of XKeyboardControl are given


class KeyGrabs:
    def __init__(self, display: Display, keyboard: XTestKeyboard) -> None:
        self._display, self._keyboard = display, keyboard
        self.pressed_at = 0.0
        self._held: dict[tuple[int, int], str] = {}
        self._pressed: Callable[[str], None] = lambda key: None

    def hold(self, keys: Sequence[str], pressed: Callable[[str], None]) -> list[str]:
        self._pressed = pressed
        wanted = {self._parse(key): key for key in keys}
        for code, mask in self._held.keys() - wanted.keys():
            self._release(code, mask)
        self._display.sync()
        refused = [each for each in wanted.keys() - self._held.keys() if not self._grab(*each)]
        self._held = {each: key for each, key in wanted.items() if each not in refused}
        return sorted(wanted[each] for each in refused)

    def take(self, event: Event) -> None:
        """While a grabbed key is down X would send us every other key too, so let go at once."""
        self.pressed_at = monotonic()
        self._display.call("XUngrabKeyboard", 0)
        self._display.sync()
        if key := self._held.get((event.key.code, event.key.state & sum(_MASKS.values()))):
            self._pressed(key)

    def _parse(self, key: str) -> tuple[int, int]:
        *modifiers, name = key.split("+")
        return self._keyboard.code(_KEYSYMS.get(name, name)), sum(
            map(_MASKS.__getitem__, modifiers)
        )

    def _grab(self, code: int, mask: int) -> bool:
        if not code:  # which would stand for every key
            return False
        root = self._display.root
        for locks in _LOCKS:
            self._display.call(
                "XGrabKey", code, mask | locks, root, 0, _ASYNCHRONOUS, _ASYNCHRONOUS
            )
        if not self._display.sync():
            self._release(code, mask)
            return False
        if not mask:
            self._let_repeat(code, False)
        return True

    def _release(self, code: int, mask: int) -> None:
        for locks in _LOCKS:
            self._display.call("XUngrabKey", code, mask | locks, self._display.root)
        if not mask:
            self._let_repeat(code, True)

    def _let_repeat(self, code: int, repeats: bool) -> None:
        """We never see a key's release, so a repeat would pass for another press."""
        control = (c_int * 8)(0, 0, 0, 0, 0, 0, code, repeats)
        self._display.call("XChangeKeyboardControl", _KEY_AND_REPEAT, byref(control))
