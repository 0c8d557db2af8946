"""Which window is in front, and which was before, as the window manager tells it."""

import os
from ctypes import byref, c_int, c_uint, c_ulong

from fewkeys.everywhere.backend import OWN_NAME, Rectangle, TopWindow, program_name
from fewkeys_desktop.backends.linux.xlib import CLIENT_MESSAGE, Display, Event

_ACTIVE = "_NET_ACTIVE_WINDOW"
_PROPERTY_CHANGES, _TO_THE_MANAGER = 1 << 22, 1 << 19 | 1 << 20
_BY_THE_USER = 2
_NOT_PROGRAMS = ("_NET_WM_WINDOW_TYPE_DESKTOP", "_NET_WM_WINDOW_TYPE_DOCK")
_TERMINAL_PARTS = "term rxvt konsole kitty alacritty ghostty guake yakuake tilda tilix".split()
_TERMINALS = (
    "st st-256color foot kgx org.gnome.console ptyxis org.gnome.ptyxis sakura putty".split()
)


class TopWindows:
    def __init__(self, display: Display) -> None:
        self._display = display
        display.call("XSelectInput", display.root, _PROPERTY_CHANGES)
        self.front: TopWindow | None = None
        """None if it is one of Fewkeys' own, or no program's."""
        stacked = reversed(display.property(display.root, "_NET_CLIENT_LIST_STACKING"))
        self._previous = next(filter(None, map(self._describe_if_plain, stacked)), None)
        self._front_handle = 0
        self._look()

    def take(self, event: Event) -> bool:
        """Whether another window has come to the front."""
        return event.property.atom == self._display.atom(_ACTIVE) and self._look()

    def previous(self) -> TopWindow | None:
        listed = self._display.property(self._display.root, "_NET_CLIENT_LIST")
        return self._previous if self._previous and self._previous.handle in listed else None

    def activate(self, window: TopWindow) -> None:
        event, display = Event(), self._display
        message = event.message
        message.type, message.window = CLIENT_MESSAGE, window.handle
        message.atom, message.format, message.data[0] = display.atom(_ACTIVE), 32, _BY_THE_USER
        display.call("XSendEvent", display.root, 0, _TO_THE_MANAGER, byref(event))
        display.sync()

    def process(self, window: TopWindow) -> int | None:
        return next(iter(self._display.property(window.handle, "_NET_WM_PID")), None)

    def geometry(self, window: TopWindow) -> Rectangle:
        """Without the shadow that a program draws around its own frame."""
        display, other, x, y = self._display, c_ulong(), c_int(), c_int()
        width, height, unused = c_uint(), c_uint(), c_uint()
        results = map(byref, (other, x, y, width, height, unused, unused))
        display.call("XGetGeometry", window.handle, *results)
        place = map(byref, (x, y, other))
        display.call("XTranslateCoordinates", window.handle, display.root, 0, 0, *place)
        shadow = display.property(window.handle, "_GTK_FRAME_EXTENTS")
        left, right, top, bottom = shadow if len(shadow) == 4 else (0, 0, 0, 0)
        size = width.value - left - right, height.value - top - bottom
        return Rectangle(x.value + left, y.value + top, *size)

    def _look(self) -> bool:
        handle = next(iter(self._display.property(self._display.root, _ACTIVE)), 0)
        if handle == self._front_handle:
            return False
        self._front_handle, self.front = handle, self._describe(handle) if handle else None
        self._previous = self.front or self._previous
        return True

    def _describe_if_plain(self, handle: int) -> TopWindow | None:
        """One that is minimised or kept on top says nothing of what was in front last."""
        odd = map(self._display.atom, ("_NET_WM_STATE_HIDDEN", "_NET_WM_STATE_ABOVE"))
        is_plain = set(odd).isdisjoint(self._display.property(handle, "_NET_WM_STATE"))
        is_shown = self._display.property(handle, "WM_STATE")[:1] == [1]
        return self._describe(handle) if is_plain and is_shown else None

    def _describe(self, handle: int) -> TopWindow | None:
        display = self._display
        names = bytes(each & 0xFF for each in display.property(handle, "WM_CLASS"))
        name = names.decode(errors="replace").rstrip("\0").rpartition("\0")[2]
        kinds = display.property(handle, "_NET_WM_WINDOW_TYPE")
        is_own = name == OWN_NAME or display.property(handle, "_NET_WM_PID") == [os.getpid()]
        if is_own or not set(map(display.atom, _NOT_PROGRAMS)).isdisjoint(kinds):
            return None
        return TopWindow(handle, program_name(name), _is_terminal(name.lower()))


def _is_terminal(name: str) -> bool:
    is_named_so = any(part in name for part in _TERMINAL_PARTS) and "mattermost" not in name
    return is_named_so or name in _TERMINALS
