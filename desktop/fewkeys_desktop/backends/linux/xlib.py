"""The few calls of libX11, libXtst and libxkbcommon that are needed, on a connection of our own."""

import ctypes
from collections.abc import Iterator
from ctypes import POINTER, Structure, byref, c_char_p, c_int, c_long, c_uint, c_ulong, c_void_p
from typing import Any

from fewkeys.errors import FewkeysError

KEY_PRESS, PROPERTY_NOTIFY, SELECTION_NOTIFY, CLIENT_MESSAGE = 2, 28, 31, 33

_RESULTS = {
    "XOpenDisplay": c_void_p,
    "XDefaultRootWindow": c_ulong,
    "XInternAtom": c_ulong,
    "XGetSelectionOwner": c_ulong,
    "XCreateSimpleWindow": c_ulong,
    "XStringToKeysym": c_ulong,
    "XKeysymToKeycode": ctypes.c_ubyte,
    "XGetKeyboardMapping": POINTER(c_ulong),
}
_LONGEST_PROPERTY = 4096
_errors: list[None] = []


@ctypes.CFUNCTYPE(c_int, c_void_p, c_void_p)  # type: ignore[untyped-decorator]
def _note_error(_display: int, _error: int) -> int:
    """Xlib's own handler ends the process, as when a window closes while we ask about it."""
    _errors.append(None)
    return 0


_HEADER = (
    ("type", c_int),
    ("serial", c_ulong),
    ("is_sent", c_int),
    ("display", c_void_p),
    ("window", c_ulong),
)


class _Key(Structure):
    _fields_ = (
        *_HEADER,
        ("windows_and_time", c_ulong * 3),
        ("place", c_int * 4),
        ("state", c_uint),
        ("code", c_uint),
    )


class _Property(Structure):
    _fields_ = (*_HEADER, ("atom", c_ulong))


class _Message(Structure):
    _fields_ = (*_HEADER, ("atom", c_ulong), ("format", c_int), ("data", c_long * 5))


class Event(ctypes.Union):
    _fields_ = (
        ("type", c_int),
        ("key", _Key),
        ("property", _Property),
        ("message", _Message),
        ("padding", c_long * 24),
    )


def library(name: str, package: str) -> ctypes.CDLL:
    try:
        return ctypes.CDLL(name)
    except OSError as error:
        raise FewkeysError(f"{name} is missing: install the package {package}") from error


class Display:
    def __init__(self) -> None:
        self._library = library("libX11.so.6", "libx11-6")
        for name, result in _RESULTS.items():
            getattr(self._library, name).restype = result
        self._library.XSetErrorHandler(_note_error)
        self.handle = c_void_p(self._library.XOpenDisplay(None))
        if not self.handle:
            raise FewkeysError("there is no X11 screen")
        self.root: int = self.call("XDefaultRootWindow")
        self._atoms: dict[str, int] = {}

    def call(self, name: str, *arguments: Any) -> Any:
        """Whole numbers are passed at full width, which serves for every narrower type too."""
        wide = (c_long(each) if isinstance(each, int) else each for each in arguments)
        return getattr(self._library, name)(self.handle, *wide)

    def keysym(self, name: str) -> int:
        return int(self._library.XStringToKeysym(name.encode()))

    def free(self, memory: Any) -> None:
        self._library.XFree(memory)

    def sync(self) -> bool:
        """Wait until all has been done. False if any of it has failed since the last call."""
        self.call("XSync", 0)
        is_sound = not _errors
        _errors.clear()
        return is_sound

    def atom(self, name: str) -> int:
        if name not in self._atoms:
            self._atoms[name] = self.call("XInternAtom", name.encode(), 0)
        return self._atoms[name]

    def property(self, window: int, name: str) -> list[int]:
        """Its numbers, or its bytes. Empty if there is no such property or window."""
        kind, bits, count, left, data = c_ulong(), c_int(), c_ulong(), c_ulong(), c_char_p()
        results = map(byref, (kind, bits, count, left, data))
        self.call(
            "XGetWindowProperty", window, self.atom(name), 0, _LONGEST_PROPERTY, 0, 0, *results
        )
        if not ctypes.cast(data, c_void_p):
            return []
        items: Any = ctypes.cast(data, POINTER(c_ulong if bits.value == 32 else ctypes.c_ubyte))
        values = list(items[: count.value])
        self.free(data)
        return values

    def events(self) -> Iterator[Event]:
        while self.call("XPending"):
            self.call("XNextEvent", byref(event := Event()))
            yield event

    def fileno(self) -> int:
        return int(self.call("XConnectionNumber"))

    def close(self) -> None:
        self.call("XCloseDisplay")
