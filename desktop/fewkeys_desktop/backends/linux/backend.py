"""The back end for Linux. Under Wayland it can read, and edit where a program offers to."""

import os
import select
import time
from collections.abc import Callable, Sequence
from contextlib import suppress

import psutil

from fewkeys.errors import FewkeysError
from fewkeys.everywhere.backend import Focus, Rectangle, Role, TopWindow, wait_until
from fewkeys_desktop.backends.linux import bus, text, xlib
from fewkeys_desktop.backends.linux.bus import NoAnswerError, NoBusError
from fewkeys_desktop.backends.linux.focus import WRITER, Focused, FocusTracker
from fewkeys_desktop.backends.linux.grabs import KeyGrabs
from fewkeys_desktop.backends.linux.idle_time import IdleTime
from fewkeys_desktop.backends.linux.keyboard import XTestKeyboard
from fewkeys_desktop.backends.linux.top_windows import TopWindows
from fewkeys_desktop.backends.wayland import is_wayland

_RECHECK_SECONDS = 1.0  # no event says that a window has moved, scrolled or frozen
_RECONNECT_SECONDS = 5.0
_CLIPBOARD_SECONDS = 0.5
_PICK_SECONDS = 0.2
_BROWSERS = ("Gecko", "Chromium")  # their EditableText is missing, or does nothing
_GTK_4 = "GTK"  # GTK 3 is "gtk"
_NO_BUS = (
    "the desktop's accessibility service does not answer: "
    "install the package at-spi2-core, and log in again"
)


class LinuxBackend:
    def __init__(self) -> None:
        self.has_keys = not is_wayland()
        self._display = xlib.Display()
        self._keyboard = XTestKeyboard(self._display)
        self._grabs = KeyGrabs(self._display, self._keyboard)
        self._windows = TopWindows(self._display)
        self._idle_time, self._read_at = IdleTime(self._display), 0.0
        self._woken, self._wake = os.pipe()
        self._is_watching = self._has_news = self._clipboard_has_answered = False
        self._edits_directly = not self.has_keys
        self._bus: bus.Bus | None = None
        self._tracker: FocusTracker | None = None
        self._caret: text.Caret | None = None
        self._recheck_at: float | None = None
        self._switched_on_at = 0.0

    def wait(self, seconds: float | None) -> bool:
        if self._take_events():
            self._has_news = False
            return True
        search_at = self._tracker.next_search if self._tracker else None
        due = min(filter(None, [self._recheck_at, search_at]), default=None)
        limits = [seconds, due and max(due - time.monotonic(), 0)]
        timeout = min((limit for limit in limits if limit is not None), default=None)
        sources = [
            self._woken,
            self._display.fileno(),
            *([self._bus.fileno()] if self._bus else []),
        ]
        if self._woken in select.select(sources, [], [], timeout)[0]:
            os.read(self._woken, 1024)
        has_news, self._has_news = self._take_events(), False
        return has_news or bool(due and due <= time.monotonic())

    def wake(self) -> None:
        os.write(self._wake, b"\0")

    def switch_on_accessibility(self) -> None:
        try:
            if bus.switch_on_accessibility():
                self._switched_on_at = time.time()
        except NoBusError as error:
            raise FewkeysError(_NO_BUS) from error

    def watch(self, on: bool) -> None:
        self._is_watching = on
        if on and not self._bus:
            self._connect()
        elif not on:
            self._disconnect()

    def read(self, may_read: Callable[[str], bool]) -> Focus:
        self._take_events()
        self._read_at, before = time.monotonic(), self._caret
        self._caret, self._has_news, self._edits_directly = None, False, not self.has_keys
        if self._is_watching and not self._bus and (self._recheck_at or 0) <= time.monotonic():
            self._connect()
        try:
            focus = self._read(may_read)
        except NoBusError:
            self._disconnect()
            return Focus()
        if before and focus.text and focus.text != before.text:
            self._idle_time.note_change()
        return focus

    def is_reading_current(self) -> bool:
        """After a pick key there is no time to wait, and nothing but its release is expected."""
        idle, pressed_at = self._idle_time, self._grabs.pressed_at
        if (
            not self.has_keys
            or idle.had_shown_all_at(self._read_at)
            or idle.is_idle_since(pressed_at)
        ):
            return True
        is_pick = time.monotonic() - pressed_at < _PICK_SECONDS
        return (
            is_pick and not self._keyboard.is_any_key_held() and idle.is_idle_since(self._read_at)
        )

    def erase(self, before: int, after: int) -> None:
        if self._edits_directly:
            self._caret = self._edit_directly(text.erase_directly, before, after)
        else:
            self._keyboard.press("BackSpace", times=before)
            self._keyboard.press("Delete", times=after)

    def write(self, text_: str) -> None:
        self._grabs.pressed_at = 0.0  # the next edit is not that key's
        if self._edits_directly:
            self._edit_directly(text.write_directly, text_)
        else:
            self._keyboard.type(text_)

    def paste(self, *, in_terminal: bool) -> None:
        """Shift+Insert would paste into an unknown terminal too, where Ctrl+V does no harm."""
        if in_terminal:
            self._keyboard.press("Shift_L", "Insert")
        else:
            self._keyboard.press_with_control("v")
        self._display.sync()

    def is_modifier_held(self) -> bool:
        return self.has_keys and self._keyboard.is_modifier_held()

    def is_any_key_held(self) -> bool:
        return self._keyboard.is_any_key_held() or self._keyboard.is_modifier_held()

    def hold_keys(self, keys: Sequence[str], pressed: Callable[[str], None]) -> list[str]:
        return self._grabs.hold(keys, pressed) if self.has_keys else []

    def previous_window(self) -> TopWindow | None:
        self._take_events()
        return self._windows.previous()

    def activate(self, window: TopWindow) -> None:
        self._windows.activate(window)

    def is_in_front(self, window: TopWindow) -> bool:
        self._take_events()
        return self._windows.front == window

    def clipboard_answers(self) -> bool:
        display, atom = self._display, self._display.atom
        window = display.call("XCreateSimpleWindow", display.root, 0, 0, 1, 1, 0, 0, 0)
        self._clipboard_has_answered = False
        display.call("XConvertSelection", atom("CLIPBOARD"), *[atom("TARGETS")] * 2, window, 0)
        has_answered = wait_until(self, lambda: self._clipboard_has_answered, _CLIPBOARD_SECONDS)
        display.call("XDestroyWindow", window)
        return has_answered

    def close(self) -> None:
        self._disconnect()
        self._grabs.hold([], lambda key: None)
        self._keyboard.close()
        self._display.close()

    def _connect(self) -> None:
        try:
            self._bus = bus.open_accessibility_bus()
            self._tracker = FocusTracker(self._bus)
        except (NoBusError, NoAnswerError):
            self._disconnect()

    def _disconnect(self) -> None:
        if self._bus:
            self._bus.close()
        self._bus = self._tracker = None
        self._recheck_at = time.monotonic() + _RECONNECT_SECONDS if self._is_watching else None

    def _take_events(self) -> bool:
        self._take_x_events()
        try:
            self._has_news |= bool(self._tracker and self._tracker.take_events())
        except NoBusError:
            self._disconnect()
            self._has_news = True
        return self._has_news

    def _take_x_events(self) -> None:
        for event in self._display.events():
            if event.type == xlib.KEY_PRESS:
                self._grabs.take(event)
            elif event.type == xlib.SELECTION_NOTIFY:
                self._clipboard_has_answered = True
            elif event.type == xlib.PROPERTY_NOTIFY and self._windows.take(event):
                self._has_news = True
                if self._tracker:
                    self._tracker.search_soon()

    def _read(self, may_read: Callable[[str], bool]) -> Focus:
        if not (self._bus and self._tracker):
            return self._without_text()
        tracker, self._recheck_at = self._tracker, None
        if not (found := tracker.current()):
            if tracker.has_lost_touch:
                self._recheck_at = time.monotonic() + _RECHECK_SECONDS
            tracker.follow_text(None)
            if tracker.is_front_on_bus is False:
                return self._without_text()
            return Focus(program=tracker.front_program)
        focused, role = found
        focus = Focus(role, focused.program.name, focused.accessible)
        is_read = role == Role.PROSE and may_read(focus.program)
        tracker.follow_text(focused.accessible if is_read else None)
        if is_read:
            self._recheck_at = time.monotonic() + _RECHECK_SECONDS
            with suppress(NoAnswerError):
                return self._with_text(self._bus, focused, focus)
        return focus

    def _with_text(self, connection: bus.Bus, focused: Focused, focus: Focus) -> Focus:
        if not (caret := text.read_caret(connection, focused.accessible)):
            return focus
        self._caret, toolkit = caret, focused.program.toolkit
        # Writer runs Backspace after the letters that follow it.
        self._edits_directly |= focus.program == WRITER
        return focus._replace(
            field=caret.block,
            text=caret.text,
            caret=self._on_screen(connection, focused, caret) if self.has_keys else None,
            can_write=self.has_keys or toolkit not in _BROWSERS,
        )

    def _on_screen(
        self, connection: bus.Bus, focused: Focused, caret: text.Caret
    ) -> Rectangle | None:
        """Some toolkits count in scaled pixels, and GTK 4 only from its window's corner."""
        origin = text.WINDOW if focused.program.toolkit == _GTK_4 else text.SCREEN
        place = text.caret_rectangle(connection, caret, origin)
        if not (place and self._windows.front):
            return place if origin == text.SCREEN else None
        window = self._windows.geometry(self._windows.front)
        (extents,) = connection.ask_all(focused.frame.call("Component.GetExtents", "u", origin))
        frame = text.rectangle(extents)
        if frame and focused.program.name == WRITER:
            place = place._replace(
                y=place.y + text.gap_below_content(connection, caret.owner, frame)
            )
        scale = max(round(4 * window.width / frame.width) / 4, 1) if frame and frame.width else 1
        x, y, width, height = (round(each * scale) for each in place)
        if origin == text.WINDOW:
            x, y = x + window.x, y + window.y
        is_inside = 0 <= x - window.x <= window.width and 0 <= y - window.y <= window.height
        return Rectangle(x, y, width, height) if is_inside else None

    def _without_text(self) -> Focus:
        if not (window := self._windows.front):
            return Focus()
        role = Role.TERMINAL if window.is_terminal else Role.NO_TEXT
        if role == Role.NO_TEXT and (process := self._windows.process(window)):
            with suppress(psutil.Error):
                if psutil.Process(process).create_time() < self._switched_on_at:
                    role = Role.NEEDS_RESTART
        return Focus(role, window.program)

    def _edit_directly(
        self, edit: Callable[..., text.Caret | None], *how: object
    ) -> text.Caret | None:
        try:
            if not (self._bus and self._caret):
                raise NoAnswerError
            return edit(self._bus, self._caret, *how)
        except (NoAnswerError, NoBusError) as error:
            raise FewkeysError("this program lets nothing else write in it") from error
