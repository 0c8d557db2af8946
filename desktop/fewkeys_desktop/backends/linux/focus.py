"""Following the focus over AT-SPI, without asking any object for its text."""

from collections import deque
from contextlib import suppress
from time import monotonic
from typing import NamedTuple

from fewkeys.everywhere.backend import OWN_NAME, Role, program_name
from fewkeys_desktop.backends.linux import roles
from fewkeys_desktop.backends.linux.bus import STARTING_TIMEOUT, Accessible, Bus, NoAnswerError
from fewkeys_desktop.backends.linux.roles import State

WRITER = "LibreOffice"

_ROOT = "/org/a11y/atspi/accessible/root"
_DESKTOP = Accessible("org.a11y.atspi.Registry", _ROOT)
_REGISTRY = Accessible("org.a11y.atspi.Registry", "/org/a11y/atspi/registry")
_EVENTS = (
    "object:state-changed:focused",
    "object:text-changed",
    "object:text-caret-moved",
    "object:text-selection-changed",
    "window:activate",
    "window:deactivate",
)
_OBJECT = "interface='org.a11y.atspi.Event.Object'"
_WINDOW = "interface='org.a11y.atspi.Event.Window'"
# These are all that is received from every program. None carries any of a field's text.
_RULES = (
    f"{_OBJECT},member='StateChanged',arg0='focused'",
    f"{_WINDOW},member='Activate'",
    f"{_WINDOW},member='Deactivate'",
)
_SEARCH_DELAYS = (0.05, 0.3, 1.0, 2.0, 4.0, 8.0, 16.0)  # seconds after a window comes to the front
_MOST_SEARCHED, _MOST_CHILDREN = 1500, 200
_SEARCH_SECONDS = 1.0


class Program(NamedTuple):
    name: str
    toolkit: str


class Focused(NamedTuple):
    accessible: Accessible
    frame: Accessible
    program: Program
    attributes: dict[str, str]


class FocusTracker:
    def __init__(self, bus: Bus) -> None:
        self._bus = bus
        self.is_front_on_bus: bool | None = None
        """Whether a program has a window that is active. None until that has been looked into."""
        self.front_program = ""
        self.has_lost_touch = False
        """Whether the focused program has stopped answering. No event will say it is back."""
        self._focused: Focused | None = None
        self._announced: deque[Accessible] = deque(maxlen=4)
        self._programs: dict[str, Program] = {}
        self._followed: list[str] = []
        self._searches: list[float] = []
        for rule in _RULES:
            bus.match(rule, True)
        for event in _EVENTS:  # this makes programs send them; the rules say which we receive
            register = _REGISTRY.call("Registry.RegisterEvent", "sass", event, [], "")
            bus.ask_all(register, timeout=STARTING_TIMEOUT)
        self.search_soon()

    @property
    def next_search(self) -> float | None:
        return self._searches[0] if self._searches else None

    def search_soon(self) -> None:
        """No event comes for a field that has the focus already, and a few go astray."""
        self.is_front_on_bus, self.front_program = None, ""
        self._searches = [monotonic() + delay for delay in _SEARCH_DELAYS]

    def take_events(self) -> bool:
        signals = self._bus.take_signals()
        for name, source, body in signals:
            if name == "StateChanged" and body[1]:
                self._announced.append(source)
            elif name == "Activate":
                self.search_soon()
        return bool(signals)

    def current(self) -> tuple[Focused, Role] | None:
        """What has the focus now, in the window that is active."""
        self.take_events()
        while self._announced:  # the latest first: some are false
            try:
                if self._adopt(self._announced.pop()):
                    self._announced.clear()
            except NoAnswerError:  # GTK 4 announces a field before it exports it
                self._announced.clear()
                self._focused = None
                self.search_soon()
        found = self._vetted()
        if not found and self._searches and self._searches[0] <= monotonic():
            self._searches = [due for due in self._searches if due > monotonic()]
            self._search()
            found = self._vetted()
        if found:
            self.is_front_on_bus = True
            self._searches = []
        return found

    def follow_text(self, field: Accessible | None) -> None:
        """A change event carries text, in Qt even a password's: take those of one vetted field."""
        rules = []
        if field:
            sender = f"sender='{field.sender}'"
            rules = [
                f"{_OBJECT},member='TextChanged',{sender},path='{field.path}'",
                f"{_OBJECT},member='TextCaretMoved',{sender}",
                f"{_OBJECT},member='TextSelectionChanged',{sender},path='{field.path}'",
                f"member='NameOwnerChanged',arg0='{field.sender}'",  # a killed one sends no blur
            ]
        if rules != self._followed:
            for rule in self._followed:
                self._bus.match(rule, False)
            for rule in rules:
                self._bus.match(rule, True)
            self._followed = rules

    def _vetted(self) -> tuple[Focused, Role] | None:
        self.has_lost_touch = False
        if not (focused := self._focused):
            return None
        try:
            state, role, frame_state = self._bus.ask_all(
                focused.accessible.call("Accessible.GetState"),
                focused.accessible.call("Accessible.GetRole"),
                focused.frame.call("Accessible.GetState"),
            )
        except NoAnswerError:
            self.has_lost_touch = True
            return None
        state = roles.states(state)
        if role is None or State.FOCUSED not in state:
            return None
        if State.ACTIVE not in roles.states(frame_state):
            return None
        return focused, roles.classify(role, state, focused.attributes)

    def _adopt(self, accessible: Accessible) -> bool:
        program = self._program(accessible.sender)
        if program.name == OWN_NAME:
            return False
        if State.FOCUSED not in roles.states(self._bus.ask(accessible.call("Accessible.GetState"))):
            return False
        if not (frame := self._active_frame(accessible.sender)):
            self.search_soon()  # its window may say a moment later that it is active
            return False
        attributes = self._bus.ask(accessible.call("Accessible.GetAttributes"))
        self._focused = Focused(accessible, frame, program, attributes)
        return True

    def _program(self, sender: str) -> Program:
        if sender not in self._programs:
            root = Accessible(sender, _ROOT)
            name, toolkit, _ = self._bus.ask_all(
                root.get("Accessible.Name"),
                root.get("Application.ToolkitName"),
                root.call("Accessible.GetAttributes"),  # Chromium shows its pages only after this
            )
            if name is None:
                raise NoAnswerError
            name = WRITER if name.startswith("soffice") else program_name(name)
            self._programs[sender] = Program(name, toolkit or "")
        return self._programs[sender]

    def _active_frame(self, sender: str) -> Accessible | None:
        for frame, state in self._children(Accessible(sender, _ROOT)):
            if State.ACTIVE in state:
                return frame
        return None

    def _children(self, parent: Accessible) -> list[tuple[Accessible, State]]:
        count = self._bus.ask(parent.get("Accessible.ChildCount"))
        if not 0 < count <= _MOST_CHILDREN:
            return []
        children = [
            Accessible(*each) for each in self._bus.ask(parent.call("Accessible.GetChildren"))
        ]
        found = self._bus.ask_all(*(each.call("Accessible.GetState") for each in children))
        return list(zip(children, map(roles.states, found), strict=True))

    def _search(self) -> None:
        is_certain = True
        with suppress(NoAnswerError):
            for sender, _ in reversed(self._bus.ask(_DESKTOP.call("Accessible.GetChildren"))):
                try:
                    name = self._program(sender).name
                    if name != OWN_NAME and (frame := self._active_frame(sender)):
                        self.is_front_on_bus, self.front_program = True, name
                        if (found := self._focused_in(frame)) and self._adopt(found):
                            return
                except NoAnswerError:
                    is_certain = False
            if is_certain and self.is_front_on_bus is None:
                self.is_front_on_bus = False

    def _focused_in(self, frame: Accessible) -> Accessible | None:
        """The deepest: a document may claim the focus as well as the field in it."""
        waiting, found, deadline = [frame], None, monotonic() + _SEARCH_SECONDS
        for _ in range(_MOST_SEARCHED):
            if not waiting or monotonic() > deadline:
                break
            for child, state in self._children(waiting.pop()):
                if State.FOCUSED in state:
                    found = child
                    if State.EDITABLE in state and State.MANAGES_DESCENDANTS not in state:
                        return child
                if state & (State.SHOWING | State.VISIBLE):  # GTK 4 has only the second
                    waiting.append(child)
        return found
