"""Ignoring a click that a tremor has repeated, on any button, tick box or menu."""

from collections.abc import Callable
from time import monotonic

from PySide6.QtCore import QEvent, QObject, QPoint
from PySide6.QtGui import QMouseEvent, QWindow
from PySide6.QtWidgets import QAbstractButton, QApplication, QComboBox, QMenuBar

from fewkeys.app.settings import Settings

_NEAR = 24  # pixels


class SecondClickFilter(QObject):
    """In a text or a list a double click means something, so there it counts."""

    def __init__(self, settings: Callable[[], Settings], parent: QObject) -> None:
        super().__init__(parent)
        self._settings = settings
        self._first: tuple[float, QPoint] | None = None
        self._is_ignoring = False

    def switch(self, on: bool) -> None:
        if qt := QApplication.instance():
            (qt.installEventFilter if on else qt.removeEventFilter)(self)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        """A click reaches its window once, and then perhaps several widgets."""
        if not (isinstance(event, QMouseEvent) and isinstance(watched, QWindow)):
            return False
        if event.type() == QEvent.Type.MouseButtonPress:
            self._is_ignoring = self._is_second(event.globalPosition().toPoint())
        return self._is_ignoring and event.type() != QEvent.Type.MouseMove

    def _is_second(self, place: QPoint) -> bool:
        if self._first:
            at, first_place = self._first
            is_near = (place - first_place).manhattanLength() <= _NEAR
            if is_near and self._settings().ignores_press_after(monotonic() - at):
                return True
        is_control = isinstance(
            QApplication.widgetAt(place), QAbstractButton | QComboBox | QMenuBar
        )
        self._first = (monotonic(), place) if is_control else None
        return False
