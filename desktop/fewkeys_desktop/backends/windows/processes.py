"""What program a process runs, and whether Windows lets us reach it."""

import os
from contextlib import ExitStack
from ctypes import byref, create_unicode_buffer, sizeof
from ctypes.wintypes import DWORD, HANDLE
from functools import cache
from pathlib import PureWindowsPath

from fewkeys_desktop.backends.windows.win32 import advapi32, kernel32

_QUERY_LIMITED_INFORMATION, _TOKEN_QUERY, _TOKEN_ELEVATION = 0x1000, 0x8, 20
_LONGEST_PATH = 1024


def program(process: int) -> str:
    """Its file's name, in lower case and without `.exe`."""
    path, size = create_unicode_buffer(_LONGEST_PATH), DWORD(_LONGEST_PATH)
    if handle := kernel32.OpenProcess(_QUERY_LIMITED_INFORMATION, False, process):
        kernel32.QueryFullProcessImageNameW(handle, 0, path, byref(size))
        kernel32.CloseHandle(handle)
    return PureWindowsPath(path.value).stem.lower()


def is_out_of_reach(process: int) -> bool:
    """Windows drops keys and messages that are sent to a program with more rights."""
    return not _are_we_elevated() and _is_elevated(process)


@cache
def _are_we_elevated() -> bool:
    return _is_elevated(os.getpid())


def _is_elevated(process: int) -> bool:
    """One that will not say counts as elevated."""
    token, elevation, size = HANDLE(), DWORD(True), DWORD()
    with ExitStack() as handles:
        if handle := kernel32.OpenProcess(_QUERY_LIMITED_INFORMATION, False, process):
            handles.callback(kernel32.CloseHandle, handle)
            if advapi32.OpenProcessToken(handle, _TOKEN_QUERY, byref(token)):
                handles.callback(kernel32.CloseHandle, token)
                advapi32.GetTokenInformation(
                    token, _TOKEN_ELEVATION, byref(elevation), sizeof(elevation), byref(size)
                )
    return bool(elevation.value)
