"""The few keys that Fewkeys takes. Windows tells it of these, and of no others."""

from collections.abc import Callable, Sequence

from fewkeys_desktop.backends.windows.win32 import user32

_MOD_NOREPEAT = 0x4000
_MODIFIERS = {"Alt": 0x1, "Ctrl": 0x2, "Shift": 0x4}
_VIRTUAL_KEYS = {
    "Pause": 0x13,
    "Space": 0x20,
    **{digit: ord(digit) for digit in "0123456789"},
    **{f"F{number}": 0x6F + number for number in range(1, 13)},
}


class HotKeys:
    def __init__(self) -> None:
        self._held: dict[int, str] = {}
        self._pressed: Callable[[str], None] = lambda key: None

    def hold(self, keys: Sequence[str], pressed: Callable[[str], None]) -> list[str]:
        """One that stays is not let go of meanwhile, so no press of it reaches the program."""
        self._pressed = pressed
        for number in [number for number, key in self._held.items() if key not in keys]:
            user32.UnregisterHotKey(None, number)
            del self._held[number]
        return [key for key in keys if key not in self._held.values() and not self._register(key)]

    def take(self, number: int) -> None:
        """Windows has reported a press, perhaps of a key that has since been let go of."""
        if key := self._held.get(number):
            self._pressed(key)

    def _register(self, key: str) -> bool:
        *names, last = key.split("+")
        if last not in _VIRTUAL_KEYS or not set(names) <= set(_MODIFIERS):
            return False
        modifiers, code = sum(_MODIFIERS[name] for name in names), _VIRTUAL_KEYS[last]
        number = modifiers << 8 | code
        if user32.RegisterHotKey(None, number, modifiers | _MOD_NOREPEAT, code):
            self._held[number] = key
        return number in self._held
