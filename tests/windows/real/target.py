"""A program with one control of each kind, which counts what it is sent. It prints its handles."""

import ctypes
import json
import time
from collections import Counter
from ctypes import byref, c_int, c_size_t, c_ssize_t, c_void_p
from ctypes.wintypes import DWORD, HWND, LPCWSTR, MSG, UINT

FOCUS, TEXT_REQUESTS, KEY_PRESSES, FREEZE = range(0x8000, 0x8004)
"""Messages for its window. They take a control's handle, a virtual key, or seconds."""

CONTROLS = {
    "edit": ("EDIT", 0x1044),  # ES_MULTILINE, ES_AUTOVSCROLL, ES_WANTRETURN
    "rich": ("RICHEDIT50W", 0x1044),
    "line": ("EDIT", 0x80),
    "rich line": ("RICHEDIT50W", 0x80),
    "password": ("EDIT", 0x20),
    "read-only": ("EDIT", 0x804),
    "button": ("BUTTON", 0),
}
# WM_GETTEXT, WM_GETTEXTLENGTH, EM_GETSEL, EM_GETHANDLE, EM_LINELENGTH, EM_GETLINE, WM_COPY,
# EM_GETSELTEXT, EM_STREAMOUT, EM_GETTEXTRANGE, EM_GETTEXTEX
ABOUT_TEXT = {0x0D, 0x0E, 0xB0, 0xBD, 0xC1, 0xC4, 0x301, 0x43E, 0x44A, 0x44B, 0x45E}
WM_ACTIVATE, WM_KEYDOWN, GWLP_WNDPROC = 0x06, 0x100, -4
WINDOW_STYLE, CONTROL_STYLE = 0x10CF0000, 0x50800000

WindowProc = ctypes.WINFUNCTYPE(c_ssize_t, HWND, UINT, c_size_t, c_ssize_t)
user32 = ctypes.WinDLL("user32")
user32.CreateWindowExW.restype = user32.SetWindowLongPtrW.restype = c_void_p
user32.CreateWindowExW.argtypes = [DWORD, LPCWSTR, LPCWSTR, DWORD, *[c_int] * 4, *[c_void_p] * 4]
user32.SetWindowLongPtrW.argtypes = [HWND, c_int, WindowProc]
user32.CallWindowProcW.restype = c_ssize_t
user32.CallWindowProcW.argtypes = [c_void_p, HWND, UINT, c_size_t, c_ssize_t]
user32.SetFocus.argtypes = [HWND]


def create(window_class, style, place, parent=None):
    return user32.CreateWindowExW(0, window_class, "", style, *place, parent, None, None, None)


class Target:
    def __init__(self):
        ctypes.WinDLL("msftedit")
        self.window = create("STATIC", WINDOW_STYLE, (40, 40, 460, 480))
        self.controls = {
            name: create(window_class, CONTROL_STYLE | style, (10, 62 * row, 400, 58), self.window)
            for row, (name, (window_class, style)) in enumerate(CONTROLS.items())
        }
        self.focus = self.controls["button"]
        self.requests, self.presses = Counter(), Counter()
        self.procedure = WindowProc(self.receive)
        self.originals = {}
        for each in self.window, *self.controls.values():
            self.originals[each] = user32.SetWindowLongPtrW(each, GWLP_WNDPROC, self.procedure)

    def receive(self, window, message, wparam, lparam):
        if message == TEXT_REQUESTS:
            return self.requests[wparam]
        if message == KEY_PRESSES:
            return self.presses[wparam]
        if message == FOCUS or (message == WM_ACTIVATE and wparam & 0xFFFF):
            self.focus = wparam if message == FOCUS else self.focus
            user32.SetFocus(self.focus)
            return 0
        if message == FREEZE:
            time.sleep(wparam)
        elif message == WM_KEYDOWN:
            self.presses[wparam] += 1
        elif message in ABOUT_TEXT:
            self.requests[window] += 1
        return user32.CallWindowProcW(self.originals[window], window, message, wparam, lparam)


if __name__ == "__main__":
    target, message = Target(), MSG()
    print(json.dumps([target.window, target.controls]), flush=True)
    while user32.GetMessageW(byref(message), None, 0, 0) > 0:
        user32.TranslateMessage(byref(message))
        user32.DispatchMessageW(byref(message))
