"""The parts of the Windows API that the back end calls."""

import ctypes
import sys
from collections.abc import Callable
from ctypes import CDLL, Structure, byref, c_int, c_size_t, c_ssize_t, c_void_p, sizeof
from ctypes.wintypes import BOOL, DWORD, HANDLE, HWND, LONG, RECT, SHORT, UINT
from typing import Any

if sys.platform != "win32":
    raise ImportError("this module is for Windows")

TIMEOUT_MILLISECONDS = 300
_SMTO_ABORTIFHUNG, _SMTO_ERRORONEXIT = 0x2, 0x20
_WM_NULL = 0
_LONGEST_NAME = 256

# Instances of our own, so that these declarations reach no other library's calls.
user32: CDLL = ctypes.WinDLL("user32")
kernel32: CDLL = ctypes.WinDLL("kernel32")
advapi32: CDLL = ctypes.WinDLL("advapi32")
dwmapi: CDLL = ctypes.WinDLL("dwmapi")
WinEventProc: Any = ctypes.WINFUNCTYPE(None, HANDLE, DWORD, HWND, LONG, LONG, DWORD, DWORD)


def _declare(library: CDLL, **signatures: tuple[Any, ...]) -> None:
    """Each signature is the result's type, then those of the arguments."""
    for name, (result, *arguments) in signatures.items():
        function = getattr(library, name)
        function.restype, function.argtypes = result, arguments


_declare(
    user32,
    ClientToScreen=(BOOL, HWND, c_void_p),
    DispatchMessageW=(c_ssize_t, c_void_p),
    FindWindowExW=(HWND, HWND, HWND, c_void_p, c_void_p),
    GetAncestor=(HWND, HWND, UINT),
    GetAsyncKeyState=(SHORT, c_int),
    GetClassNameW=(c_int, HWND, c_void_p, c_int),
    GetClipboardOwner=(HWND,),
    GetForegroundWindow=(HWND,),
    GetGUIThreadInfo=(BOOL, DWORD, c_void_p),
    GetWindowDpiAwarenessContext=(HANDLE, HWND),
    GetWindowLongW=(DWORD, HWND, c_int),
    GetWindowThreadProcessId=(DWORD, HWND, c_void_p),
    InternalGetWindowText=(c_int, HWND, c_void_p, c_int),
    IsIconic=(BOOL, HWND),
    IsWindowVisible=(BOOL, HWND),
    LogicalToPhysicalPointForPerMonitorDPI=(BOOL, HWND, c_void_p),
    MapVirtualKeyW=(UINT, UINT, UINT),
    MsgWaitForMultipleObjects=(DWORD, DWORD, c_void_p, BOOL, DWORD, DWORD),
    PeekMessageW=(BOOL, c_void_p, HWND, UINT, UINT, UINT),
    RealGetWindowClassW=(UINT, HWND, c_void_p, UINT),
    RegisterHotKey=(BOOL, HWND, c_int, UINT, UINT),
    SendInput=(UINT, UINT, c_void_p, c_int),
    SendMessageTimeoutW=(c_ssize_t, HWND, UINT, c_void_p, c_void_p, UINT, UINT, c_void_p),
    SetForegroundWindow=(BOOL, HWND),
    SetThreadDpiAwarenessContext=(HANDLE, HANDLE),
    SetWinEventHook=(HANDLE, DWORD, DWORD, HANDLE, WinEventProc, DWORD, DWORD, DWORD),
    ShowWindowAsync=(BOOL, HWND, c_int),
    UnhookWinEvent=(BOOL, HANDLE),
    UnregisterHotKey=(BOOL, HWND, c_int),
)
_declare(
    kernel32,
    CloseHandle=(BOOL, HANDLE),
    CreateEventW=(HANDLE, c_void_p, BOOL, BOOL, c_void_p),
    OpenProcess=(HANDLE, DWORD, BOOL, DWORD),
    QueryFullProcessImageNameW=(BOOL, HANDLE, DWORD, c_void_p, c_void_p),
    SetEvent=(BOOL, HANDLE),
)
_declare(
    advapi32,
    GetTokenInformation=(BOOL, HANDLE, c_int, c_void_p, DWORD, c_void_p),
    OpenProcessToken=(BOOL, HANDLE, DWORD, c_void_p),
)
_declare(dwmapi, DwmGetWindowAttribute=(LONG, HWND, DWORD, c_void_p, DWORD))


class NoAnswerError(Exception):
    """The other program is frozen or gone, or has changed under our hands."""


class GuiThreadInfo(Structure):
    _fields_ = (
        ("size", DWORD),
        ("flags", DWORD),
        ("active", HWND),
        ("focus", HWND),
        ("capture", HWND),
        ("menu_owner", HWND),
        ("move_size", HWND),
        ("caret", HWND),
        ("caret_rectangle", RECT),
    )


def foreground_input() -> GuiThreadInfo:
    """Which windows have the focus and the caret. If none has, its fields are empty."""
    info = GuiThreadInfo(sizeof(GuiThreadInfo))
    user32.GetGUIThreadInfo(0, byref(info))
    return info


def send_message(window: int, message: int, wparam: object = 0, lparam: object = 0) -> int:
    result = c_size_t()
    flags = _SMTO_ABORTIFHUNG | _SMTO_ERRORONEXIT
    if not user32.SendMessageTimeoutW(
        window, message, wparam, lparam, flags, TIMEOUT_MILLISECONDS, byref(result)
    ):
        raise NoAnswerError
    return result.value


def answers(window: int) -> bool:
    try:
        send_message(window, _WM_NULL)
    except NoAnswerError:
        return False
    return True


def window_string(function: Callable[..., int], window: int) -> str:
    """A class's name or a title, by a function that sends the window no message."""
    buffer = ctypes.create_unicode_buffer(_LONGEST_NAME)
    function(window, buffer, len(buffer))
    return buffer.value


def class_name(window: int) -> str:
    return window_string(user32.GetClassNameW, window)


def process_id(window: int) -> int:
    process = DWORD()
    user32.GetWindowThreadProcessId(window, byref(process))
    return process.value
