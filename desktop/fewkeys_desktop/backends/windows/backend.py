"""The back end for Windows."""

import math
import os
from collections.abc import Callable, Sequence
from contextlib import suppress
from time import monotonic

from fewkeys.everywhere.backend import Focus, Role, TopWindow
from fewkeys_desktop.backends.windows import (
    caret,
    edit_controls,
    events,
    keyboard,
    processes,
    roles,
    top_windows,
    win32,
)
from fewkeys_desktop.backends.windows.automation import Automation
from fewkeys_desktop.backends.windows.hot_keys import HotKeys
from fewkeys_desktop.backends.windows.schedule import Schedule
from fewkeys_desktop.backends.windows.win32 import NoAnswerError, user32

_ANY_PROCESS = 0
_IN_MENU = 0x4  # keys then go to the menu, though the field keeps the focus


class WindowsBackend:
    has_keys = True

    def __init__(self) -> None:
        caret.use_physical_pixels()
        self._windows = top_windows.TopWindows()
        self._hot_keys = HotKeys()
        self._events = events.Events(self._take_event, self._hot_keys.take)
        self._schedule = Schedule()
        self._automation: Automation | None = None
        self._is_watching = False
        self._latest = Focus()
        self._polled: int | None = None
        self._follow_events()

    def wait(self, seconds: float | None) -> bool:
        deadline = math.inf if seconds is None else monotonic() + seconds
        self._events.take()
        while not self._schedule.take(monotonic()):
            is_woken = self._events.wait(min(deadline, self._schedule.due) - monotonic())
            self._events.take()
            if is_woken or monotonic() >= deadline:
                return False
        return True

    def wake(self) -> None:
        self._events.wake()

    def switch_on_accessibility(self) -> None:
        """Windows has no such switch: a program starts to answer when it is first asked."""

    def watch(self, on: bool) -> None:
        self._is_watching = on
        self._schedule, self._latest = Schedule(), Focus()
        self._follow_events()
        if on:
            self._schedule.focus_moved(monotonic())
        elif self._automation:
            self._automation.close()
            self._automation = None

    def read(self, may_read: Callable[[str], bool]) -> Focus:
        if not self._is_watching:
            return Focus()
        front, window = self._windows.front(), win32.foreground_input().focus
        try:
            focus = self._read(front, window, may_read) if front else Focus()
            self._polled = window if focus.role == Role.PROSE else None
        except NoAnswerError:  # a prose field stays polled: no event says when it answers again
            focus = Focus()
        keeps_polling = bool(window and window == self._polled)
        if front:
            focus = focus._replace(program=front.program)
        is_read = focus.role == Role.PROSE and may_read(focus.program)
        self._follow_events(win32.process_id(window) if is_read else None)
        has_changed, self._latest = focus != self._latest, focus
        self._schedule.was_read(monotonic(), keeps_polling=keeps_polling, has_changed=has_changed)
        return focus

    def is_reading_current(self) -> bool:
        return True  # Windows has no idle time for the keyboard alone

    def erase(self, before: int, after: int) -> None:
        keyboard.press(keyboard.BACKSPACE, times=before)
        keyboard.press(keyboard.DELETE, times=after)

    def write(self, text: str) -> None:
        keyboard.type_text(text)

    def paste(self, *, in_terminal: bool) -> None:
        if in_terminal:
            keyboard.press(keyboard.SHIFT, keyboard.INSERT)
        else:
            keyboard.press(keyboard.CONTROL, ord("V"))

    def is_modifier_held(self) -> bool:
        return keyboard.is_modifier_held()

    def is_any_key_held(self) -> bool:
        return keyboard.is_any_key_held()

    def hold_keys(self, keys: Sequence[str], pressed: Callable[[str], None]) -> list[str]:
        return self._hot_keys.hold(keys, pressed)

    def previous_window(self) -> TopWindow | None:
        self._events.take()
        return self._windows.previous()

    def activate(self, window: TopWindow) -> None:
        top_windows.activate(window)

    def is_in_front(self, window: TopWindow) -> bool:
        return bool(user32.GetForegroundWindow() == window.handle)

    def clipboard_answers(self) -> bool:
        owner = user32.GetClipboardOwner()
        return not owner or win32.process_id(owner) == os.getpid() or win32.answers(owner)

    def close(self) -> None:
        self.watch(False)
        self._hot_keys.hold([], lambda key: None)
        self._events.follow(set())

    def _follow_events(self, process_being_read: int | None = None) -> None:
        wanted = {(events.FOREGROUND, _ANY_PROCESS)}
        if self._is_watching:
            wanted.add((events.FOCUS, _ANY_PROCESS))
        if process_being_read:
            wanted.add((events.LOCATION_CHANGE, process_being_read))
            wanted.add((events.TEXT_SELECTION_CHANGE, process_being_read))
        self._events.follow(wanted)

    def _take_event(self, event: int, window: int | None, which: int) -> None:
        if event == events.FOREGROUND:
            self._windows.note(window)
        elif event == events.FOCUS:
            self._windows.front()  # Wine sends no other event
        if not self._is_watching:
            return
        if event in (events.FOREGROUND, events.FOCUS):
            self._schedule.focus_moved(monotonic())
        elif event == events.TEXT_SELECTION_CHANGE or which == events.CARET_OBJECT:
            self._schedule.caret_moved(monotonic())

    def _read(self, front: TopWindow, window: int | None, may_read: Callable[[str], bool]) -> Focus:
        if processes.is_out_of_reach(win32.process_id(front.handle)):
            return Focus(Role.NO_TEXT)
        if front.is_terminal or (window and roles.is_terminal("", win32.class_name(window))):
            return Focus(Role.TERMINAL)
        if not (window and self.is_in_front(front)):
            return Focus()
        if win32.foreground_input().flags & _IN_MENU or not win32.answers(window):
            raise NoAnswerError
        focus = self._read_field(window, with_text=may_read(front.program))
        if focus.text and not focus.caret:
            return focus._replace(caret=caret.system_caret())
        return focus

    def _read_field(self, window: int, *, with_text: bool) -> Focus:
        if role := edit_controls.classify(window):
            if not (role == Role.PROSE and with_text):
                return Focus(role, field=window)
            with suppress(edit_controls.NoTextError):
                return Focus(role, field=window, text=edit_controls.read(window))
        self._automation = self._automation or Automation()
        return self._automation.read(window, with_text=with_text)
