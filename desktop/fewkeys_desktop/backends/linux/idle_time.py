"""Whether a program can have keys that its text does not show yet.

X counts the time since the keyboard was last touched. It does not say by which key.
"""

from collections import deque
from ctypes import POINTER, Structure, byref, c_char_p, c_int, c_uint, c_ulong
from statistics import median_high
from time import monotonic

from fewkeys_desktop.backends.linux.xlib import Display, library

_OF_THE_KEYBOARD = b"DEVICEIDLETIME 3"  # the pointer's would never rest under a shaky hand
_LEAST_LAG, _MOST_LAG = 0.008, 0.15  # seconds
_MARGIN, _RESOLUTION = 2.0, 0.001


class _Value(Structure):
    _fields_ = (("high", c_int), ("low", c_uint))


class _Counter(Structure):
    _fields_ = (("name", c_char_p), ("id", c_ulong), ("resolution", _Value))


class IdleTime:
    def __init__(self, display: Display) -> None:
        self._handle, self._sync = display.handle, library("libXext.so.6", "libxext6")
        self._lags: deque[float] = deque([_LEAST_LAG], maxlen=10)
        self._counter = 0
        if self._sync.XSyncInitialize(self._handle, byref(c_int()), byref(c_int())):
            self._sync.XSyncListSystemCounters.restype = POINTER(_Counter)
            counters = self._sync.XSyncListSystemCounters(self._handle, byref(count := c_int()))
            found = (each.id for each in counters[: count.value] if each.name == _OF_THE_KEYBOARD)
            self._counter = next(found, 0)
            self._sync.XSyncFreeSystemCounterList(counters)

    def note_change(self) -> None:
        """A text has just changed. If a key did that, this is how long the program takes."""
        if (seconds := self._seconds()) < _MOST_LAG:
            self._lags.append(max(seconds, _LEAST_LAG))

    def is_idle_since(self, moment: float) -> bool:
        return self._seconds() >= monotonic() - moment - _RESOLUTION

    def had_shown_all_at(self, moment: float) -> bool:
        return self.is_idle_since(moment - _MARGIN * median_high(self._lags))

    def _seconds(self) -> float:
        if not self._counter:
            return float("inf")
        self._sync.XSyncQueryCounter(self._handle, c_ulong(self._counter), byref(value := _Value()))
        return float(value.high << 32 | value.low) / 1000
