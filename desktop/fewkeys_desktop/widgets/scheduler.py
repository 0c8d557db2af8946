"""Running actions on the application's thread, whichever thread asks."""

from collections.abc import Callable
from contextlib import suppress

from PySide6.QtCore import QObject, Qt, QTimer, Signal


class Scheduler(QObject):
    """What is still waiting when its parent is deleted is dropped."""

    _timer_wanted = Signal(int, object)
    _posted = Signal(object)

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self._timer_wanted.connect(self._start_timer)
        self._posted.connect(self._run, Qt.ConnectionType.QueuedConnection)

    def call_later(self, seconds: float, action: Callable[[], object]) -> None:
        with suppress(RuntimeError):  # it has been deleted
            self._timer_wanted.emit(round(seconds * 1000), action)

    def post(self, action: Callable[[], object]) -> None:
        """As soon as may be, and in the order of asking."""
        with suppress(RuntimeError):
            self._posted.emit(action)

    def _start_timer(self, milliseconds: int, action: Callable[[], object]) -> None:
        QTimer.singleShot(milliseconds, self, lambda: action())

    def _run(self, action: Callable[[], object]) -> None:
        action()
