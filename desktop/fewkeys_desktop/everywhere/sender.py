"""The window's Send: its text goes to the program that was in front before."""

from collections.abc import Callable

from PySide6.QtCore import QObject, Signal
from PySide6.QtWidgets import QWidget

from fewkeys.everywhere.backend import OWN_NAME, Backend, TopWindow
from fewkeys.everywhere.sending import send
from fewkeys_desktop.application import Application


class Sender(QObject):
    failed = Signal(str)

    def __init__(self, application: Application, window: QWidget) -> None:
        super().__init__(window)
        self._application, self._window = application, window
        self.is_sending = False

    def send(self, text: str, sent: Callable[[str], object]) -> None:
        """`sent` is given the program's name. After a failure the window is in front again.

        So it is for someone who cannot click, or a switch would type in the other program.
        """
        settings = self._application.settings
        comes_back = settings.scanning != "off" or settings.dwell
        worker, clipboard = self._application.worker, self._application.lent_clipboard
        own = TopWindow(int(self._window.winId()), OWN_NAME, False)

        def job(backend: Backend) -> str:
            backend.watch(True)
            program = None
            try:
                program = send(backend, clipboard, text)
                return program
            finally:
                if backend.has_keys and (comes_back or not program):
                    backend.activate(own)
                backend.watch(worker.on_change is not None)

        def ending(tell: Callable[[str], object]) -> Callable[[str], None]:
            def end(news: str) -> None:
                self.is_sending = False
                if self._window.isVisible():
                    tell(news)

            return end

        self.is_sending = True
        worker.submit(job, ending(sent), ending(self.failed.emit))
