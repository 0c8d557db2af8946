"""Pressing whatever the pointer rests on, in any window of Fewkeys."""

from collections.abc import Callable
from time import monotonic

from PySide6.QtCore import QObject, Qt, QTimer
from PySide6.QtGui import QCursor, QGuiApplication

from fewkeys.app.settings import Settings
from fewkeys.editing.dwell import Dwell
from fewkeys_desktop.access.controls import control_at, in_front
from fewkeys_desktop.access.overlay import Overlay

_LOOK_MS = 25
_FOR_DESTRUCTIVE = 2.5  # times as long


class Resting(QObject):
    def __init__(self, settings: Callable[[], Settings], parent: QObject) -> None:
        super().__init__(parent)
        self._settings, self._dwell, self._overlay = settings, Dwell(), Overlay(self)
        self._pointer = QCursor.pos()
        self._name, self._in_front = "", in_front()
        self._place: object = None
        self._timer = QTimer(self, interval=_LOOK_MS)
        self._timer.timeout.connect(self._look)

    def switch(self, on: bool) -> None:
        if on != self._timer.isActive():
            self._overlay.hide()
            (self._timer.start if on else self._timer.stop)()

    def _look(self) -> None:
        before, self._pointer = self._pointer, QCursor.pos()
        self._in_front = in_front()
        control = control_at(self._pointer)
        place = control and (id(control.widget), control.area.topLeft().toTuple())
        seconds = self._settings().dwell_ms / 1000
        seconds *= _FOR_DESTRUCTIVE if control and control.is_destructive else 1
        progress = self._dwell.update(
            place, monotonic(), seconds, has_moved=self._pointer != before
        )
        has_other_word = control and place == self._place and control.name != self._name
        self._place, self._name = place, control.name if control else ""
        if has_other_word or QGuiApplication.mouseButtons() != Qt.MouseButton.NoButton:
            self._dwell.cancel()
            progress = 0
        if control and 0 < progress < 1:
            window = control.widget.window()
            self._overlay.show(window, control.area_in(window), progress=progress)
        else:
            self._overlay.hide()
        if control and progress == 1:
            QTimer.singleShot(0, control.widget, lambda: control.press())  # it may ask a question
