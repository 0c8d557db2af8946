"""Starting and stopping Everywhere as the settings say. Only one Fewkeys serves at a time."""

import sys
from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING, BinaryIO

from PySide6.QtCore import QObject, QProcess
from PySide6.QtGui import QGuiApplication
from PySide6.QtWidgets import QApplication, QWidget

from fewkeys.errors import FewkeysError, reason
from fewkeys.storage import folders, locks
from fewkeys_desktop import backends
from fewkeys_desktop.application import Application
from fewkeys_desktop.backends import wayland
from fewkeys_desktop.widgets import safe_text

if TYPE_CHECKING:
    from fewkeys_desktop.everywhere.controller import Controller


class Service(QObject):
    def __init__(
        self,
        application: Application,
        show_window: Callable[[], object],
        open_windows: Callable[[], Sequence[QWidget]],
    ) -> None:
        super().__init__(application)
        self._application, self._show_window = application, show_window
        self._open_windows = open_windows
        self.controller: Controller | None = None
        self._lock: BinaryIO | None = None
        self._is_wanted = False
        application.settings_changed.connect(self.follow_settings)
        application.failed.connect(self._tell_if_no_window)

    def follow_settings(self) -> None:
        if self._is_wanted == (is_wanted := self._application.settings.everywhere):
            return
        self._is_wanted = is_wanted
        try:
            if is_wanted:
                self.start()
            else:
                self._stop_and_quit_if_alone()
        except FewkeysError as error:
            self._fail(str(error))

    def start(self) -> bool:
        """False if another Fewkeys serves."""
        if not backends.IS_AVAILABLE:
            raise FewkeysError("it is not available on this system")
        self._is_wanted = True
        if not (lock := _try_lock()):
            return False
        if QGuiApplication.platformName().startswith("wayland"):
            lock.close()
            _start_through_xwayland()
            return False
        from fewkeys_desktop.everywhere.controller import Controller

        self._lock, self.controller = lock, Controller(self._application)
        self.controller.window_wanted.connect(self._show_window)
        self.controller.quit_wanted.connect(self._quit)
        self.controller.failed.connect(self._fail)
        QApplication.setQuitOnLastWindowClosed(False)
        return True

    def close(self) -> None:
        if self.controller and self._lock:
            self.controller.close()
            self._lock.close()
        self.controller = self._lock = None
        QApplication.setQuitOnLastWindowClosed(True)

    def _stop_and_quit_if_alone(self, status: int = 0) -> None:
        was_serving = self.controller is not None
        self.close()
        if was_serving and not self._open_windows():
            QApplication.exit(status)

    def _quit(self) -> None:
        if all(window.close() for window in self._open_windows()):
            self._stop_and_quit_if_alone()

    def _fail(self, problem: str) -> None:
        problem = f"Everywhere cannot start, as {problem}"
        if self._open_windows():
            self._application.failed.emit(problem)
        else:
            safe_text.warn(None, problem)
        self._is_wanted = False
        self._application.override_settings(everywhere=False)
        self._stop_and_quit_if_alone(1)

    def _tell_if_no_window(self, problem: str) -> None:
        if self.controller and not self._open_windows():
            self.controller.tell(problem)


def _try_lock() -> BinaryIO | None:
    try:
        return locks.acquire(folders.make_private(folders.home()) / "everywhere.lock")
    except OSError as error:
        raise FewkeysError(f"{folders.home()} cannot be written ({reason(error)})") from error


def _start_through_xwayland() -> None:
    """A process cannot change its kind of window, so another serves."""
    from fewkeys_desktop.backends import autostart

    if not wayland.has_xwayland() or "--everywhere" in sys.argv:
        raise FewkeysError("its bar needs XWayland to stay on top")
    program, *arguments = autostart.command()
    QProcess.startDetached(program, arguments)
