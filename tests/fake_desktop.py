"""A desktop with one other program, for the rules of Everywhere and Send. Its time is its own."""

import threading

from fewkeys.everywhere.backend import Focus, Rectangle, Role, Text, TopWindow


class FakeDesktop:
    """It is the back end and the clipboard. `‸` marks the caret."""

    has_keys = True

    def __init__(self):
        self.role, self.program, self.field = Role.PROSE, "Mail", 1
        self.before = self.after = self.on_the_way = ""
        self.caret = Rectangle(100, 100, 1, 20)
        self.previous, self.front = TopWindow(1, "Mail", False), None
        self.is_watched = self.is_held = self.is_frozen = False
        self.is_accessible = False
        self.can_write = True
        self.keys, self.pressed, self.sent, self.texts_read = [], None, [], 0
        self.copied, self._kept, self._requests = "copied before", None, 0
        self.now, self._has_news, self._woken = 0.0, False, threading.Event()

    def __str__(self):
        return f"{self.before}‸{self.after}"

    def shows(self, marked):
        self.before, self.after = marked.split("‸")
        self._has_news = True
        self.wake()

    def wait(self, seconds):
        if seconds is None:
            self._woken.wait()
            self._woken.clear()
        self.now += seconds or 0
        has_news, self._has_news = self._has_news, False
        return has_news

    def wake(self):
        self._woken.set()

    def switch_on_accessibility(self):
        self.is_accessible = True

    def watch(self, on):
        self.is_watched = on

    def read(self, may_read):
        if self.is_frozen or not self.is_watched:
            return Focus()
        is_read = self.role == Role.PROSE and may_read(self.program)
        self.texts_read += is_read
        text = Text(self.before, self.after) if is_read else None
        where = self.role, self.program, self.field
        return Focus(*where, text, self.caret, self.can_write)

    def is_reading_current(self):
        """Keys that are on their way arrive once this has been asked."""
        is_current, self.before, self.on_the_way = (
            not self.on_the_way,
            self.before + self.on_the_way,
            "",
        )
        return is_current

    def erase(self, before, after):
        self.sent.append((before, after))
        self.before, self.after = self.before[: len(self.before) - before], self.after[after:]

    def write(self, text):
        self.sent.append(text)
        self.before += text

    def paste(self, *, in_terminal):
        if not self.is_frozen:
            self._requests += 1
            self.before += self.copied

    def is_modifier_held(self):
        return self.is_held

    is_any_key_held = is_modifier_held

    def hold_keys(self, keys, pressed):
        self.keys, self.pressed = list(keys), pressed
        return []

    def previous_window(self):
        return self.previous

    def activate(self, window):
        self.front = window

    def is_in_front(self, window):
        return window == self.front

    def clipboard_answers(self):
        return True

    def close(self):
        self.keys = []

    def lend(self, text, *, keep_old, as_selection):
        self._kept, self.copied = self.copied, text

    def requests(self):
        return self._requests

    def restore(self):
        self.copied = self._kept
