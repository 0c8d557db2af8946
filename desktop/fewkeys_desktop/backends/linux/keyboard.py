"""Typing any text in any layout, with XTest."""

import ctypes
import time
from ctypes import byref, c_int, c_ubyte, c_ulong

from fewkeys.errors import FewkeysError
from fewkeys_desktop.backends.linux.xlib import Display, library

CAPS_LOCK, NUM_LOCK = 0x02, 0x10

_CORE_KEYBOARD = 0x100
_CODES = range(8, 256)
_FIRST_SPARE = 97  # past the keys that every keyboard has
_FUNCTION_KEYSYMS = range(0xFE00, 0x10000)  # with the number pad, which Num Lock changes
_REMAP_SECONDS = 0.05  # for a program to read a spare key before it gets another meaning
_GROUP, _MODIFIERS, _LOCKED = 0, 6, 9  # places in XkbStateRec


class XTestKeyboard:
    def __init__(self, display: Display) -> None:
        self._display = display
        self._xtest = library("libXtst.so.6", "libxtst6")
        self._xkb = library("libxkbcommon.so.0", "libxkbcommon0")
        self._spare_used_at: dict[int, float] = {}

    def code(self, keysym_name: str) -> int:
        """0 if no key has it."""
        return int(self._display.call("XKeysymToKeycode", self._display.keysym(keysym_name)))

    def is_modifier_held(self) -> bool:
        """Or latched, by sticky keys."""
        return bool(self._state()[_MODIFIERS] & ~(CAPS_LOCK | NUM_LOCK))

    def is_any_key_held(self) -> bool:
        self._display.call("XQueryKeymap", held := ctypes.create_string_buffer(32))
        return any(held.raw)

    def press(self, *keysym_names: str, times: int = 1) -> None:
        """A key with its modifiers. It is sent with whatever comes next, or by `Display.sync`."""
        for _ in range(times):
            self._tap(*map(self.code, keysym_names))

    def press_with_control(self, letter: str) -> None:
        """A layout with no Latin letters gets a spare key for it."""
        code = self.code(letter) or self._spare_key(letter, self._mapping())
        self._tap(self.code("Control_L"), code)

    def type(self, text: str) -> None:
        """With the layout's own keys, and a spare key code for each character that it lacks."""
        state, mapping = self._state(), self._mapping()
        keys = self._keys_of(set(text), mapping, state[_GROUP])
        locked, shift = state[_LOCKED] & CAPS_LOCK, self.code("Shift_L")
        if locked:
            self._display.call("XkbLockModifiers", _CORE_KEYBOARD, CAPS_LOCK, 0)
        try:
            for character in text:
                code, level = keys.get(character) or (self._spare_key(character, mapping), 0)
                self._tap(*[shift] * level, code)
        finally:
            if locked:
                self._display.call("XkbLockModifiers", _CORE_KEYBOARD, CAPS_LOCK, CAPS_LOCK)
            self._display.sync()

    def close(self) -> None:
        mapping = self._mapping()
        for code in self._spare_used_at:
            if self._is_spare(code, mapping[code]):
                self._map(code, 0)

    def _tap(self, *codes: int) -> None:
        """The key is let go of first: if a finger still held it, X would drop our press."""
        for is_down, in_order in (0, codes[-1:]), (1, codes), (0, codes[::-1]):
            for code in in_order:
                self._xtest.XTestFakeKeyEvent(self._display.handle, code, is_down, c_ulong(0))

    def _state(self) -> bytes:
        self._display.call("XkbGetState", _CORE_KEYBOARD, state := (c_ubyte * 32)())
        return bytes(state)

    def _mapping(self) -> dict[int, list[int]]:
        """Each key's first four keysyms: plain and shifted, in the first two layouts."""
        table = self._display.call("XGetKeyboardMapping", 8, len(_CODES), byref(width := c_int()))
        size, keysyms = width.value, table[: len(_CODES) * width.value]
        self._display.free(table)
        return {
            code: keysyms[at * size : at * size + min(size, 4)] for at, code in enumerate(_CODES)
        }

    def _keys_of(
        self, characters: set[str], mapping: dict[int, list[int]], group: int
    ) -> dict[str, tuple[int, int]]:
        wanted = {self._keysym(character): character for character in characters}
        keys: dict[str, tuple[int, int]] = {}
        for code, row in mapping.items():
            for level, keysym in enumerate(row[2 * group : 2 * group + 2]):
                is_usable = keysym in wanted and keysym not in _FUNCTION_KEYSYMS
                if is_usable and not self._is_spare(code, row):
                    keys.setdefault(wanted[keysym], (code, level))
        return keys

    def _keysym(self, character: str) -> int:
        return int(self._xkb.xkb_utf32_to_keysym(ord(character)))

    def _is_spare(self, code: int, row: list[int]) -> bool:
        """Unused, or given one character at both levels: by us, or by a Fewkeys that was killed."""
        is_lent = row[0] == row[1] and row[0] not in _FUNCTION_KEYSYMS and row[0] < 0x1110000
        return code >= _FIRST_SPARE and (is_lent if row[0] else not any(row))

    def _spare_key(self, character: str, mapping: dict[int, list[int]]) -> int:
        """It stays mapped: to map it back at once would race with the program that reads it."""
        keysym, used_at = self._keysym(character), self._spare_used_at
        spare = [code for code, row in mapping.items() if self._is_spare(code, row)]
        if not spare:
            raise FewkeysError("the keyboard's layout has no key for that word, and none to spare")
        code = max(
            spare, key=lambda each: (mapping[each][0] == keysym, -used_at.get(each, 0), each)
        )
        if mapping[code][0] != keysym:
            self._display.sync()
            time.sleep(max(0.0, used_at.get(code, 0) + _REMAP_SECONDS - time.monotonic()))
            self._map(code, keysym)
            mapping[code] = [keysym] * 4
        used_at[code] = time.monotonic()
        return code

    def _map(self, code: int, keysym: int) -> None:
        self._display.call("XChangeKeyboardMapping", code, 2, (c_ulong * 2)(keysym, keysym), 1)
        self._display.sync()
