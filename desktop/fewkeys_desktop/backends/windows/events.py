"""The thread's message queue, and the WinEvents that arrive through it. None carries any text."""

import math
from collections.abc import Callable
from ctypes import byref
from ctypes.wintypes import HANDLE, MSG

from fewkeys_desktop.backends.windows.win32 import WinEventProc, kernel32, user32

FOREGROUND, FOCUS, LOCATION_CHANGE, TEXT_SELECTION_CHANGE = 0x0003, 0x8005, 0x800B, 0x8014
CARET_OBJECT = -8

_OUT_OF_CONTEXT = 0  # nothing of ours is loaded into other programs
_WM_HOTKEY, _PM_REMOVE, _QS_ALLINPUT, _INFINITE = 0x312, 0x1, 0x4FF, 0xFFFFFFFF


class Events:
    def __init__(
        self, on_event: Callable[[int, int | None, int], None], on_hot_key: Callable[[int], None]
    ) -> None:
        """`on_event` gets the event, its window, and which object in it."""
        self._on_hot_key = on_hot_key
        self._callback = WinEventProc(
            lambda hook, event, window, which, *_: on_event(event, window, which)
        )
        self._hooks: dict[tuple[int, int], int] = {}
        # It is never closed, as another thread may wake us at any time.
        self._woken = HANDLE(kernel32.CreateEventW(None, False, False, None))

    def follow(self, wanted: set[tuple[int, int]]) -> None:
        """Receive just these events, each from one process, or from all if that is 0."""
        for unwanted in self._hooks.keys() - wanted:
            user32.UnhookWinEvent(self._hooks.pop(unwanted))
        for event, process in wanted - self._hooks.keys():
            self._hooks[event, process] = user32.SetWinEventHook(
                event, event, None, self._callback, process, 0, _OUT_OF_CONTEXT
            )

    def take(self) -> None:
        message = MSG()
        while user32.PeekMessageW(byref(message), None, 0, 0, _PM_REMOVE):
            if message.message == _WM_HOTKEY:
                self._on_hot_key(message.wParam)
            else:
                user32.DispatchMessageW(byref(message))

    def wait(self, seconds: float) -> bool:
        """Until there is something to take, or `wake` (True)."""
        timeout = _INFINITE if seconds == math.inf else math.ceil(max(seconds, 0) * 1000)
        return not user32.MsgWaitForMultipleObjects(
            1, byref(self._woken), False, timeout, _QS_ALLINPUT
        )

    def wake(self) -> None:
        kernel32.SetEvent(self._woken)
