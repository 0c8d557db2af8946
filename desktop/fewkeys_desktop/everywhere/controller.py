"""Everywhere while it runs: it joins core's session to the floating bar and the tray."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import QObject, QPoint, QRect, Signal
from PySide6.QtGui import QCursor, QGuiApplication
from PySide6.QtWidgets import QMenu, QWidget

from fewkeys.everywhere.backend import Focus, Rectangle, Role
from fewkeys.everywhere.hotkeys import pick_keys
from fewkeys.everywhere.session import Session
from fewkeys.text.edits import Suggestion
from fewkeys_desktop.application import Application, Connections
from fewkeys_desktop.backends.wayland import is_wayland
from fewkeys_desktop.bar.bar import SuggestionBar
from fewkeys_desktop.bar.floating import FloatingBar, Toast
from fewkeys_desktop.bar.word_menu import WordMenu
from fewkeys_desktop.dialogs.everywhere_panel import (
    PROGRAM_CHOICES,
    choose_for_program,
    switch_everywhere,
)
from fewkeys_desktop.dialogs.opener import Dialogs
from fewkeys_desktop.everywhere.tray import Tray
from fewkeys_desktop.widgets import safe_text

_FONT_SCALE = 0.85
_LONGEST_TITLE = 60
_SECONDS_BEFORE_TELLING = 3.0  # a program that has just started may yet show its text
_STATUS = {
    Role.PROSE: "Suggesting in {}",
    Role.LINE: "Not in a one-line field",
    Role.PASSWORD: "Not in a password field",
    Role.TERMINAL: "Not in a terminal",
    Role.NO_TEXT: "{} shows no text to Fewkeys",
    Role.NEEDS_RESTART: "Restart {} to get suggestions in it",
}
_WAITING = "Ready: type in another program"
_ADVICE = "Write in Fewkeys' own window, and {} the text from there"


class Controller(QObject):
    window_wanted = Signal()
    quit_wanted = Signal()
    failed = Signal(str)
    """It could not start."""

    def __init__(self, application: Application) -> None:
        super().__init__()
        self._application, self.call_later = application, application.scheduler.call_later
        self._program, self._status = "", _WAITING
        self._known = Focus()
        self._told: set[object] = set()
        self.floating = FloatingBar(SuggestionBar())
        self.session = Session(
            application.engine, application.worker, application.lent_clipboard, self
        )
        self.tray = Tray(self._commands())
        self.toast = Toast()
        self._dialogs = Dialogs(application, QWidget())  # so that closing one raises no window
        self._word_menu = WordMenu(application.engine, self.floating)
        self._connect()
        self.session.start(self.failed.emit)
        self._follow_settings()

    def close(self) -> None:
        self.session.close()
        self.tray.close()
        for window in self.floating, self.toast:
            window.hide()
            window.deleteLater()
        self.deleteLater()
        for signal, receiver in self._application_signals():
            signal.disconnect(receiver)

    # As the session's view

    def show_suggestions(self, suggestions: list[Suggestion], caret: Rectangle | None) -> None:
        if suggestions:
            self._application.boost.note_use()
        self.floating.offer(suggestions, caret and _in_scaled_pixels(caret))

    def show_focus(self, focus: Focus) -> None:
        if focus.program and focus.program != self._program:
            self._program = focus.program
            self._application.follow_indexes()
        if focus.role != Role.UNKNOWN and focus != self._known:  # a menu takes the focus too
            self._known = focus
            if not self.session.has_keys:  # XWayland does not tell it of a click elsewhere
                self.tray.menu.close()
        status = self._describe(self._known)
        if status != self._status:
            self._status = status
            self.call_later(_SECONDS_BEFORE_TELLING, partial(self._advise, status))
        settings = self._application.settings
        self.tray.show_state(status, self._program, self.session.is_paused, settings)

    def press(self, slot: int) -> None:
        self.floating.bar.press(slot)

    def say_suggestions(self) -> None:
        self._application.echo.say_suggestions(self.floating.bar.words)

    def echo(self, word: str, sentence: str) -> None:
        self._application.echo.finished(word, sentence)

    def tell(self, problem: str) -> None:
        if not self.session.is_closed:
            self.toast.tell(safe_text.sentence(problem), self.floating.usual_dock())

    def _describe(self, focus: Focus) -> str:
        if self.session.is_paused:
            return "Paused"
        if focus.program in self._application.settings.everywhere_excluded:
            return f"Off in {focus.program}"
        if not focus.can_write:
            return f"Under Wayland, Fewkeys cannot write in {focus.program}"
        return _STATUS.get(focus.role, _WAITING).format(focus.program)

    def _advise(self, status: str) -> None:
        """Once for each program. Most that show no text are not for writing: once for them all."""
        focus = self.session.focus
        is_out_of_reach = focus.role in (Role.NO_TEXT, Role.NEEDS_RESTART) or not focus.can_write
        is_excluded = focus.program in self._application.settings.everywhere_excluded
        subject = Role.NO_TEXT if focus.role == Role.NO_TEXT else focus.program
        if (
            status == self._status
            and is_out_of_reach
            and not is_excluded
            and subject not in self._told
        ):
            self._told.add(subject)
            advice = _ADVICE.format("Send" if self.session.has_keys else "copy")
            self.tell(status if focus.role == Role.NEEDS_RESTART else f"{status}. {advice}")

    def _commands(self) -> dict[str, Callable[[bool], object]]:
        application = self._application
        commands: dict[str, Callable[[bool], object]] = {
            "open": lambda _: self.window_wanted.emit(),
            "pause": self.session.pause,
            "dock": lambda on: self._dock(self.floating.usual_dock() if on else None),
            "settings": lambda _: self._dialogs.settings("everywhere"),
            "off": lambda _: switch_everywhere(application, self.floating, False),
            "quit": lambda _: self.quit_wanted.emit(),
        }
        return commands | {choice: partial(self._choose, choice) for choice in PROGRAM_CHOICES}

    def _application_signals(self) -> Connections:
        return [
            (self._application.settings_changed, self._follow_settings),
            (self._application.privacy_changed, self._follow_settings),
            (self._application.words_changed, self.session.refresh),
            (self._application.erased, self.session.forget),
        ]

    def _connect(self) -> None:
        for signal, receiver in self._application_signals():
            signal.connect(receiver)
        self.floating.bar.chosen.connect(lambda seen: self.session.pick(seen.text))
        self.floating.bar.word_chosen.connect(
            lambda seen: self.session.pick(seen.text, one_word=True)
        )
        self.floating.bar.pointed_at.connect(self._application.echo.point_at)
        self.floating.bar.menu_wanted.connect(self._show_word_menu)
        self.floating.handle.clicked.connect(lambda: self.tray.menu.popup(QCursor.pos()))
        self.floating.docked.connect(self._dock)
        self._word_menu.changed.connect(self._application.words_changed)

    def _follow_settings(self) -> None:
        settings = self._application.settings
        keys = pick_keys(settings, with_next_word=True) if not is_wayland() else []
        self.floating.configure(settings, self._application.font(_FONT_SCALE), keys)
        try:
            x, y = map(int, settings.everywhere_dock.split(","))
            self.floating.dock = QPoint(x, y)
        except (ValueError, OverflowError):
            self.floating.dock = None
        self.session.is_private = bool(self._application.private_windows)
        self.session.refresh()

    def _choose(self, choice: str, on: bool) -> None:
        choose_for_program(self._application, choice, self._program, on)

    def _dock(self, place: QPoint | None) -> None:
        dock = "" if place is None else f"{place.x()},{place.y()}"
        self._application.change_settings(everywhere_dock=dock)

    def _show_word_menu(self, slot: int) -> None:
        if field := self.session.field:
            self._menu = QMenu()  # with no parent, as the bar hides once the menu has the keys
            button = self.floating.bar.buttons[slot]
            self._menu.addAction(safe_text.caption(button.text()[:_LONGEST_TITLE])).setEnabled(
                False
            )
            self._word_menu.fill(self._menu, button.suggestion, field.logic)
            self._menu.popup(QCursor.pos())


def _in_scaled_pixels(caret: Rectangle) -> QRect:
    """Qt leaves each screen's corner where it is, and scales the rest."""
    for screen in QGuiApplication.screens():
        area, scale = screen.geometry(), screen.devicePixelRatio()
        place = area.topLeft() + (QPoint(caret.x, caret.y) - area.topLeft()) / scale
        if area.contains(place):
            return QRect(place.x(), place.y(), 1, round(caret.height / scale))
    return QRect(*caret)
