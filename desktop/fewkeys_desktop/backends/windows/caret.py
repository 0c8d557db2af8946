"""Where the system's caret is. Edit controls have one, and so do many programs that draw theirs."""

from ctypes import byref
from ctypes.wintypes import POINT

from fewkeys.everywhere.backend import Rectangle
from fewkeys_desktop.backends.windows.win32 import foreground_input, user32

_PER_MONITOR_AWARE = -3


def use_physical_pixels() -> None:
    """For this thread. Windows would otherwise scale the places that it is told."""
    user32.SetThreadDpiAwarenessContext(_PER_MONITOR_AWARE)


def system_caret() -> Rectangle | None:
    """It is given in its window's pixels, which are scaled if the program knows nothing of DPI."""
    info = foreground_input()
    window, place = info.caret, info.caret_rectangle
    if not window or place.bottom <= place.top:
        return None
    top, bottom = POINT(place.left, place.top), POINT(place.left, place.bottom)
    user32.SetThreadDpiAwarenessContext(user32.GetWindowDpiAwarenessContext(window))
    is_placed = all(user32.ClientToScreen(window, byref(point)) for point in (top, bottom))
    use_physical_pixels()
    for point in top, bottom:
        user32.LogicalToPhysicalPointForPerMonitorDPI(window, byref(point))
    return Rectangle(top.x, top.y, 1, bottom.y - top.y) if is_placed else None
