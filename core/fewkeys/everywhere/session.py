"""Everywhere: an input logic for the field that has the focus, in whatever program."""

from collections.abc import Callable
from functools import partial
from typing import Protocol

from fewkeys.editing.input_logic import InputLogic
from fewkeys.editing.target import Snapshot
from fewkeys.errors import FewkeysError
from fewkeys.everywhere.backend import Backend, Clipboard, Focus, Rectangle, Text
from fewkeys.everywhere.checked_edit import CheckedEditor
from fewkeys.everywhere.hotkeys import SAY_KEY, pick_keys
from fewkeys.everywhere.worker import Worker
from fewkeys.suggest.engine import Engine
from fewkeys.text.edits import Edit, Suggestion


class View(Protocol):
    """The bar, and whatever shows how things stand."""

    def show_suggestions(self, suggestions: list[Suggestion], caret: Rectangle | None) -> None:
        """With none, the bar hides."""

    def show_focus(self, focus: Focus) -> None: ...

    def press(self, slot: int) -> None:
        """Press a button, which calls `Session.pick` with the word that it shows."""

    def say_suggestions(self) -> None: ...

    def echo(self, word: str, sentence: str) -> None:
        """They have just been finished."""

    def tell(self, problem: str) -> None: ...

    def call_later(self, seconds: float, action: Callable[[], None]) -> None: ...


class Session:
    """Lives on the application's thread. Only jobs, which get the back end, run on the worker's."""

    def __init__(self, engine: Engine, worker: Worker, clipboard: Clipboard, view: View) -> None:
        self._engine, self._worker, self._clipboard, self._view = engine, worker, clipboard, view
        self.is_paused = self.is_closed = False
        self.has_keys = True
        self.is_private = False
        """Whether a window is in private mode. Then nothing is learned in other programs either."""
        self.focus = Focus()
        self.field: ExternalField | None = None
        self._editor: CheckedEditor | None = None
        self._earlier: dict[str, str] = {}  # by program
        self._unanswered = 0  # picks and edits: until they end, what is read is out of date
        self._is_showing = False
        self._held: list[str] = []
        self._refused: set[str] = set()

    def start(self, failed: Callable[[str], object]) -> None:
        def connect(backend: Backend) -> bool:
            backend.switch_on_accessibility()
            self._editor = CheckedEditor(backend, self._clipboard, self._may_read)
            self._watch(backend, True)
            return backend.has_keys

        def started(has_keys: bool) -> None:
            self.has_keys = has_keys
            self.refresh()

        self._worker.submit(connect, started, failed)

    def close(self) -> None:
        self.pause(True)
        self.is_closed = True
        self._hold_keys()

    def pause(self, paused: bool) -> None:
        self.is_paused = paused
        self._leave_field()
        self._earlier.clear()
        self._worker.submit(partial(self._watch, on=not paused))
        self.refresh()

    def forget(self) -> None:
        """Drop all that has been read, unlearned."""
        self.field = None
        self._earlier.clear()
        self.refresh()

    def refresh(self) -> None:
        """Follow a change of the settings or the words."""
        if self.field and not self._may_read(self.field.focus.program):
            self._leave_field()
        self._follow(self.focus)
        if self.field and self._is_showing:
            self.field.logic.refresh()
        self._hold_keys()
        self._worker.submit(lambda _: self._report())

    def pick(self, seen: str, *, one_word: bool = False) -> None:
        """The field is read again first, so that the word gets its present edit."""
        if not (field := self.field):
            return
        focus = field.focus

        def pick_now() -> None:
            if field is self.field and self._is_showing:
                field.logic.pick(seen, one_word=one_word)

        self._ask(lambda editor: editor.settle(focus), pick_now)

    def edit(self, seen: Focus, edit: Edit) -> None:
        self._ask(lambda editor: editor.edit(seen, edit))

    def show(self, field: "ExternalField", suggestions: list[Suggestion]) -> None:
        if field is self.field and self._is_showing:
            self._view.show_suggestions(suggestions, field.focus.caret)
            self._hold_keys()

    def _may_read(self, program: str) -> bool:
        return not self.is_paused and program not in self._engine.settings.everywhere_excluded

    def _watch(self, backend: Backend, on: bool) -> None:
        self._worker.on_change = self._report if on else None
        backend.watch(on)

    def _report(self) -> None:
        if self._editor and not self.is_paused:
            self._worker.post(partial(self._follow, self._editor.read()))

    def _ask(
        self, work: Callable[[CheckedEditor], None], then: Callable[[], None] = lambda: None
    ) -> None:
        def job(_: Backend) -> Focus:
            assert self._editor
            try:
                work(self._editor)
            except FewkeysError as error:
                self._worker.post(partial(self._view.tell, str(error)))
                self._editor.read()
            return self._editor.latest

        def done(focus: Focus) -> None:
            self._unanswered -= 1
            self._follow(focus)
            then()

        self._unanswered += 1
        self._worker.submit(job, done, lambda _: done(Focus()))

    def _follow(self, focus: Focus) -> None:
        if self.is_closed or (self._unanswered and not self.is_paused):
            return
        if not self._may_read(focus.program):
            focus = focus._replace(text=None)
        before, self.focus = self.focus, focus
        self._view.show_focus(focus)
        was_showing, self._is_showing = self._is_showing, bool(focus.text and focus.can_write)
        if not self._is_showing:
            if was_showing:
                self._view.show_suggestions([], None)
                self._hold_keys()
            return
        if not (self.field and self.field.continues_as(focus)):
            self._leave_field()
            self.field = ExternalField(self._engine, self, focus, self._view.call_later)
            self.field.logic.document.earlier = self._earlier.get(focus.program, "")
            self.field.logic.learns = False
            self.field.logic.sync()  # what is there already has not just been typed
            self.field.logic.on_finished = self._view.echo
            was_showing = False
        logic = self.field.logic
        may_learn = focus.program in self._engine.settings.everywhere_learning
        logic.learns = may_learn and not self.is_private
        has_changed = focus.text != self.field.focus.text
        self.field.focus = focus
        logic.sync()
        if not (was_showing or has_changed):
            logic.refresh()
        elif not has_changed and focus.caret != before.caret:
            self.show(self.field, logic.suggestions)

    def _leave_field(self) -> None:
        if field := self.field:
            self.field = None
            field.logic.end_message()
            self._earlier[field.focus.program] = field.logic.document.earlier

    def _hold_keys(self) -> None:
        settings = self._engine.settings
        offered = self.field.logic.suggestions if self.field and self._is_showing else []
        has_long = any(each.is_long for each in offered)
        keys = pick_keys(settings, with_next_word=has_long) if offered else []
        if offered and settings.say_suggestions:
            keys.append(SAY_KEY)
        if settings.pause_key and not self.is_closed:
            keys.append(settings.pause_key)
        if keys != self._held:
            self._held = keys

            def pressed(key: str) -> None:
                self._worker.post(partial(self._press, key))

            self._worker.submit(
                lambda backend: backend.hold_keys(keys, pressed), self._tell_refused
            )

    def _tell_refused(self, keys: list[str]) -> None:
        if new := [key for key in keys if key not in self._refused]:
            self._refused.update(new)
            self._view.tell(
                f"another program holds {', '.join(new)}: choose other keys in Settings"
            )

    def _press(self, key: str) -> None:
        keys = pick_keys(self._engine.settings, with_next_word=True)
        if key in keys:  # even if the blur that it causes has come first, and hidden the bar
            self._view.press(keys.index(key))
        elif key == SAY_KEY:
            self._view.say_suggestions()
        elif key == self._engine.settings.pause_key and not self.is_closed:
            self.pause(not self.is_paused)


class ExternalField:
    """Another program's field, as the input logic's target and front end.

    An edit counts as made at once. If the program then shows otherwise, the logic follows that.
    """

    def __init__(
        self,
        engine: Engine,
        session: Session,
        focus: Focus,
        call_later: Callable[[float, Callable[[], None]], None],
    ) -> None:
        self.focus, self._session, self._call_later = focus, session, call_later
        self.logic = InputLogic(engine, self, self)
        self.logic.document.may_continue = True

    def continues_as(self, focus: Focus) -> bool:
        """Not if it has been emptied at a stroke, as when a chat message is sent."""
        was, now = self._text, focus.text or self._text
        is_emptied = len(was.before.strip()) > 1 and not (now.before + now.after).strip()
        return focus.field == self.focus.field and not is_emptied

    def read(self) -> Snapshot:
        before, after, is_clipped = self._text
        return Snapshot(before + after, len(before), len(before), is_clipped)

    def apply(self, edit: Edit, cursor: int) -> None:
        if "\n" in self._text.before[edit.start :]:
            return  # the automatic space stays, or Enter would have to be pressed again
        self._session.edit(self.focus, edit)
        text = edit.apply(self._text.before + self._text.after)
        self.focus = self.focus._replace(
            text=Text(text[:cursor], text[cursor:], self._text.is_clipped)
        )

    def cursor_moved(self, edited: bool) -> None:
        """The other program draws its own text."""

    def show_suggestions(self, suggestions: list[Suggestion]) -> None:
        self._session.show(self, suggestions)

    def call_later(self, seconds: float, action: Callable[[], None]) -> None:
        self._call_later(seconds, action)

    @property
    def _text(self) -> Text:
        assert self.focus.text
        return self.focus.text
