import heapq
import itertools
import queue

import pytest

from fewkeys import Engine
from fewkeys.editing.input_logic import InputLogic
from fewkeys.editing.target import Snapshot
from fewkeys.text import document
from fewkeys.text.edits import Edit


class Field:
    """A text field and its front end, with a clock of its own. `‸` marks the cursor, `<` Backspace.

    With a `window` it is like another program's: keys reach it first, and it shows only so many
    characters on each side of the cursor.
    """

    def __init__(self, engine, marked="‸", window=None):
        self.engine, self.window = engine, window
        self.text, self.start = marked.replace("‸", ""), 0
        self.cursor = self.anchor = marked.index("‸")
        self.offered, self.now = [], 0.0
        self.timers, self.asked, self.order = [], queue.SimpleQueue(), itertools.count()
        self.logic = InputLogic(engine, self, self)
        self.logic.sync()
        self.logic.refresh()

    def __str__(self):
        return f"{self.text[: self.cursor]}‸{self.text[self.cursor :]}"

    def read(self):
        reach = self.window or len(self.text)
        self.start = start = max(self.cursor - reach, 0)
        shown = self.text[start : self.cursor + reach]
        return Snapshot(shown, self.cursor - start, self.anchor - start, start > 0)

    def apply(self, edit, cursor):
        self.text = edit.shifted(self.start).apply(self.text)
        self.cursor = self.anchor = self.start + cursor

    def cursor_moved(self, edited):
        pass

    def show_suggestions(self, suggestions):
        self.offered = [each.text for each in suggestions]

    def call_later(self, seconds, action):
        self.asked.put((self.now + seconds, next(self.order), action))

    def waits(self, seconds):
        end = self.now + seconds
        while True:
            while not self.asked.empty():
                heapq.heappush(self.timers, self.asked.get())
            if not self.timers or self.timers[0][0] > end:
                break
            self.now, _, action = heapq.heappop(self.timers)
            action()
        self.now = end

    def changes(self, start, end, text):
        """By itself, as another program's field does."""
        self.start = 0
        self.apply(Edit(start, end, text), start + len(text))
        self.logic.sync()

    def types(self, keys):
        for key in keys:
            if key == "<":
                self.changes(max(self.cursor - 1, 0), self.cursor, "")
            elif self.window:
                self.changes(*sorted([self.anchor, self.cursor]), key)
            else:
                self.logic.type(key)

    def selects(self, anchor, cursor):
        self.anchor, self.cursor = anchor, cursor
        self.logic.sync()

    def picks(self, word):
        assert word in self.offered
        self.logic.pick(word)


@pytest.fixture
def engine():
    with Engine(personal=False) as engine:
        yield engine


@pytest.fixture
def open_field(monkeypatch):
    def open_field(engine, marked="‸", window=None):
        field = Field(engine, marked, window)
        monkeypatch.setattr(document, "monotonic", lambda: field.now)
        return field

    return open_field


@pytest.fixture(params=[None, 60], ids=["whole text", "snapshots"])
def field(request, engine, open_field):
    """Open a field of each kind on a text."""
    return lambda marked="‸": open_field(engine, marked, request.param)
