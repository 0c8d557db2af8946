"""One task in a child process, watched from the event loop."""

import multiprocessing
from tempfile import TemporaryDirectory

from PySide6.QtCore import QObject, QTimer, Signal

from fewkeys_desktop.jobs import tasks

_POLL_MS = 20  # a socket notifier cannot watch a pipe on Windows
_DIED = "the work stopped unexpectedly: a file may be damaged, or memory short. Nothing has changed"


class Job(QObject):
    progressed = Signal(str, float)
    ended = Signal(bool, str)
    """Whether the task succeeded, and what to tell the person."""

    def __init__(self, task: tasks.Task, parent: QObject) -> None:
        super().__init__(parent)
        self._scratch = TemporaryDirectory(prefix="fewkeys-", ignore_cleanup_errors=True)
        context = multiprocessing.get_context("spawn")
        self._pipe, theirs = context.Pipe(duplex=False)
        # Not a daemon, which could start no workers of its own.
        self._process = context.Process(target=tasks.serve, args=(task, theirs, self._scratch.name))
        self._process.start()
        theirs.close()
        self._timer = QTimer(self, interval=_POLL_MS)
        self._timer.timeout.connect(self._poll)
        self._timer.start()

    def cancel(self) -> None:
        self._end(False, "Cancelled. Nothing has changed.")

    def _poll(self) -> None:
        try:
            while self._pipe.poll():
                kind, *details = self._pipe.recv()
                if kind != tasks.PROGRESS:
                    self._end(kind == tasks.DONE, *details)
                    return
                self.progressed.emit(*details)
        except (EOFError, OSError):
            self._end(False, _DIED)

    def _end(self, succeeded: bool, message: str) -> None:
        self._timer.stop()
        self._process.kill()
        self._process.join()
        self._pipe.close()
        self._scratch.cleanup()
        self.ended.emit(succeeded, message)
        self.deleteLater()
