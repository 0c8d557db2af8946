"""Scanning whichever of Fewkeys' windows, dialogs or menus is in front, by one switch or two."""

from collections.abc import Callable
from functools import reduce
from time import monotonic

from PySide6.QtCore import QEvent, QObject, QRect, Qt, QTimer
from PySide6.QtGui import QKeyEvent, QMouseEvent
from PySide6.QtWidgets import QApplication, QScrollArea, QWidget

from fewkeys.app.settings import Settings
from fewkeys.editing.scanning import Scanner
from fewkeys_desktop.access.controls import Control, in_front, rows_of
from fewkeys_desktop.access.overlay import Overlay
from fewkeys_desktop.widgets.key_repeat import is_repeat

Key, Type = Qt.Key, QEvent.Type

_SWITCHES: dict[str, dict[object, int]] = {
    "space": {Key.Key_Space: 0, Key.Key_Return: 1, Key.Key_Enter: 1},
    "digits": {Key.Key_1: 0, Key.Key_2: 1},
    "function": {Key.Key_F7: 0, Key.Key_F8: 1},
    "mouse": {Qt.MouseButton.LeftButton: 0, Qt.MouseButton.RightButton: 1},
}
_DOWN = {Type.KeyPress, Type.MouseButtonPress, Type.MouseButtonDblClick}
_UP_OR_DOWN = {*_DOWN, Type.KeyRelease, Type.MouseButtonRelease}
_FOR_THE_FIRST = 1.5  # times as long
_REPEAT_MS = 15  # within which a release may prove to be half of a repeat
_REDRAW_MS = 100  # what is lit may move, or a dialog open, at any time


class Switches(QObject):
    def __init__(
        self, settings: Callable[[], Settings], say: Callable[[str], None], parent: QObject
    ) -> None:
        super().__init__(parent)
        self._settings, self._say, self._overlay = settings, say, Overlay(self)
        self._mode = "off"
        self.scanner = Scanner(is_automatic=False)
        self._in_front: list[QWidget | None] = []
        self._pressed_at = float("-inf")
        self._held = 0
        self._stepper = QTimer(self, singleShot=True, timerType=Qt.TimerType.PreciseTimer)
        self._stepper.timeout.connect(self._step)
        self._hold = QTimer(self, singleShot=True)
        self._hold.timeout.connect(self._act)
        self._release = QTimer(self, singleShot=True, interval=_REPEAT_MS)
        self._release.timeout.connect(self._let_go)
        self._redrawer = QTimer(self, interval=_REDRAW_MS)
        self._redrawer.timeout.connect(self._draw)

    def switch(self, mode: str) -> None:
        """`off`, `one` or `two`."""
        if mode == self._mode or not (application := QApplication.instance()):
            return
        self._mode, self.scanner = mode, Scanner(is_automatic=mode == "one")
        application.removeEventFilter(self)
        for timer in self._stepper, self._hold, self._redrawer:
            timer.stop()
        self._overlay.hide()
        if mode != "off":
            application.installEventFilter(self)
            self._redrawer.start()
            self._light()

    def rows(self) -> list[list[Control]]:
        """Of what is in front. Scanning starts again whenever that is something else."""
        before, self._in_front = self._in_front, in_front()
        window = next(filter(None, self._in_front), None)
        if window is not next(filter(None, before), None):
            self.scanner.restart()
            self._time_step()
        rows = rows_of(window) if window else []
        self.scanner.fit(_shape(rows))
        return rows

    def lit(self) -> list[Control]:
        rows = self.rows()
        row, column = rows[self.scanner.row] if rows else [], self.scanner.column
        return row if column in (None, len(row)) else [row[column or 0]]

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() not in _UP_OR_DOWN or not isinstance(event, QKeyEvent | QMouseEvent):
            return False
        pressed = event.key() if isinstance(event, QKeyEvent) else event.button()
        switch = _SWITCHES[self._settings().switch_keys].get(pressed)
        is_plain = not event.modifiers() & ~Qt.KeyboardModifier.KeypadModifier
        if switch is None or not is_plain or (switch and self._mode == "one"):
            return False
        if isinstance(event, QKeyEvent) and is_repeat(event):
            self._release.stop()
        elif event.type() in _DOWN:
            self._press(switch)
        else:
            self._release.start()
        return True

    def _let_go(self) -> None:
        if self._hold.isActive():  # it was too short
            self._hold.stop()
            self._time_step()

    def _press(self, switch: int) -> None:
        self._held = switch
        self._release.stop()
        if hold_ms := self._settings().switch_hold_ms:
            self._stepper.stop()  # or the light would move on during the hold
            self._hold.start(hold_ms)
        else:
            self._act()

    def _act(self) -> None:
        if self._settings().ignores_press_after(monotonic() - self._pressed_at):
            self._time_step()
            return
        self._pressed_at = monotonic()
        if self._mode == "two" and not self._held:
            self._step()
            return
        rows = self.rows()
        if chosen := self.scanner.choose(_shape(rows)):
            control = rows[chosen[0]][chosen[1]]
            QTimer.singleShot(0, control.widget, lambda: control.press())  # it may ask a question
        self._light()

    def _step(self) -> None:
        self._time_step()  # first, so that no error can end the scanning
        self.scanner.step(_shape(self.rows()))
        self._light()

    def _time_step(self) -> None:
        if self._mode == "one" and not self._hold.isActive():
            factor = _FOR_THE_FIRST if self.scanner.is_at_first else 1
            self._stepper.start(round(self._settings().scan_ms * factor))

    def _light(self) -> None:
        self._time_step()
        lit = self._draw()
        if lit and self._settings().say_scanned and not self.scanner.is_resting:
            is_leaving = len(lit) > 1 and self.scanner.column is not None
            self._say("Back" if is_leaving else lit[0].name.replace("&", ""))

    def _draw(self) -> list[Control]:
        if not (lit := self.lit()):
            self._overlay.hide()
            return lit
        window = lit[0].widget.window()
        for area in window.findChildren(QScrollArea):
            if (page := area.widget()) and page.isAncestorOf(lit[0].widget):
                area.ensureWidgetVisible(lit[0].widget)
        is_dashed = self.scanner.is_resting or (len(lit) > 1 and self.scanner.column is not None)
        area_ = reduce(QRect.united, (each.area_in(window) for each in lit))
        self._overlay.show(window, area_, is_dashed=is_dashed)
        return lit


def _shape(rows: list[list[Control]]) -> list[int]:
    return [len(row) for row in rows]
