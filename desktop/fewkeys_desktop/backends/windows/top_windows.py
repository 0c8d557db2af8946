"""Which window is in front, and which was before."""

import os
from collections.abc import Iterator
from ctypes import byref, sizeof
from ctypes.wintypes import DWORD

from fewkeys.everywhere.backend import TopWindow
from fewkeys_desktop.backends.windows import processes, roles, win32
from fewkeys_desktop.backends.windows.win32 import dwmapi, user32

_GA_ROOTOWNER, _GWL_EXSTYLE, _DWMWA_CLOAKED, _SW_RESTORE = 3, -20, 14, 9
_WS_EX_TOPMOST, _WS_EX_TOOLWINDOW, _WS_EX_NOACTIVATE = 0x8, 0x80, 0x8000000
_FRAME_HOST, _FRAMED_CLASS = "applicationframehost", "Windows.UI.Core.CoreWindow"


class TopWindows:
    def __init__(self) -> None:
        self._previous = next(filter(None, map(_describe, filter(_is_plain, stacked()))), None)

    def front(self) -> TopWindow | None:
        """None if it is one of Fewkeys' own, or the shell's."""
        return self.note(user32.GetForegroundWindow())

    def note(self, handle: int | None) -> TopWindow | None:
        """This window has come to the front."""
        window = _describe(handle) if handle else None
        self._previous = window or self._previous
        return window

    def previous(self) -> TopWindow | None:
        self.front()
        window = self._previous
        return window if window and user32.IsWindowVisible(window.handle) else None


def activate(window: TopWindow) -> None:
    """Windows allows it because Fewkeys is in front, or was last clicked."""
    if user32.IsIconic(window.handle):
        user32.ShowWindowAsync(window.handle, _SW_RESTORE)
    user32.SetForegroundWindow(window.handle)


def _describe(handle: int) -> TopWindow | None:
    process, window_class = win32.process_id(handle), win32.class_name(handle)
    if process in (0, os.getpid()):
        return None
    program = processes.program(process)
    if program == _FRAME_HOST and (app := user32.FindWindowExW(handle, None, _FRAMED_CLASS, None)):
        program = processes.program(win32.process_id(app))  # an app from the Store
    owner = user32.GetAncestor(handle, _GA_ROOTOWNER)
    title = win32.window_string(user32.InternalGetWindowText, owner)
    if roles.is_fewkeys(program, window_class, title) or roles.is_shell(program, window_class):
        return None
    return TopWindow(handle, roles.display_name(program), roles.is_terminal(program, window_class))


def stacked() -> Iterator[int]:
    """From the top down. The order may change meanwhile, so it ends at one that is seen twice."""
    seen, handle = set(), None
    while (handle := user32.FindWindowExW(None, handle, None, None)) and handle not in seen:
        seen.add(handle)
        yield handle


def _is_plain(handle: int) -> bool:
    """One that is hidden, minimised or kept on top says nothing of what was in front last."""
    odd = _WS_EX_TOPMOST | _WS_EX_TOOLWINDOW | _WS_EX_NOACTIVATE
    if not user32.IsWindowVisible(handle) or user32.GetWindowLongW(handle, _GWL_EXSTYLE) & odd:
        return False
    cloaked = DWORD()  # as on another virtual desktop
    dwmapi.DwmGetWindowAttribute(handle, _DWMWA_CLOAKED, byref(cloaked), sizeof(cloaked))
    return not (cloaked.value or user32.IsIconic(handle))
