"""Keeping the text when the system ends Fewkeys: by a logout, or by a signal."""

import os
import signal
import sys

from PySide6.QtCore import QObject, QSocketNotifier
from PySide6.QtGui import QSessionManager
from PySide6.QtWidgets import QApplication

from fewkeys_desktop.window import Window


class Shutdown(QObject):
    def __init__(self, windows: list[Window], parent: QObject | None = None) -> None:
        super().__init__(parent)
        self._windows = windows

    def save_drafts(self) -> bool:
        """Returns whether all of the text is on disk."""
        kept = [window.autosaver.save_draft() for window in self.open_windows()]
        return all(kept)

    def commit_data(self, session: QSessionManager) -> None:
        """Answer the system's notice of a logout."""
        if self._keep_work() or not session.allowsInteraction():
            return
        if all(window.may_log_out() for window in self.open_windows()):
            session.release()
        else:
            session.cancel()

    def watch_signals(self) -> None:
        """Python runs no handler while Qt waits, so each signal also wakes Qt through a pipe."""
        if sys.platform == "win32":  # it ends a program with a logout notice, or with none
            return
        self._pipe, writing = os.pipe()
        os.set_blocking(writing, False)
        signal.set_wakeup_fd(writing)
        for number in signal.SIGTERM, signal.SIGHUP, signal.SIGINT:
            if signal.getsignal(number) != signal.SIG_IGN:  # as under nohup
                # A second Ctrl+C must end even a window that hangs.
                signal.signal(number, lambda *_: signal.signal(signal.SIGINT, signal.SIG_DFL))
        notifier = QSocketNotifier(self._pipe, QSocketNotifier.Type.Read, self)
        notifier.activated.connect(self._end_by_signal)

    def _end_by_signal(self) -> None:
        number = os.read(self._pipe, 1)[0]
        try:
            self._keep_work()
        finally:
            QApplication.exit(128 + number)

    def _keep_work(self) -> bool:
        for window in self.open_windows():
            window.editor.finish_composing()
        is_kept = self.save_drafts()
        for window in self.open_windows():
            window.logic.learn_finished()
        return is_kept

    def open_windows(self) -> list[Window]:
        return [window for window in self._windows if window.isVisible()]
