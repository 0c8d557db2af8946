"""An error that nobody foresaw: keep the draft, log the error, say so, and let typing go on."""

import sys
import threading
from collections.abc import Callable

from PySide6.QtCore import QObject, Qt, Signal
from PySide6.QtWidgets import QApplication, QMessageBox

from fewkeys_desktop import bug_report


def install(save_draft: Callable[[], bool]) -> None:
    """Handle the errors of every thread.

    `save_draft` is called on the application's thread, and says whether all the text is on disk.
    """
    reporter = _Reporter(save_draft)
    sys.excepthook = lambda _kind, error, _traceback: reporter.take(error)
    threading.excepthook = lambda failure: reporter.take(failure.exc_value)
    sys.unraisablehook = lambda failure: reporter.take(failure.exc_value)


class _Reporter(QObject):
    _failed = Signal(str)

    def __init__(self, save_draft: Callable[[], bool]) -> None:
        super().__init__()
        self._save_draft = save_draft
        self._logged: set[str] = set()
        self._shown: set[str] = set()
        self._box: QMessageBox | None = None
        # Queued, as the error may have come from another thread, or from the middle of painting.
        self._failed.connect(self._respond, Qt.ConnectionType.QueuedConnection)

    def take(self, error: BaseException | None) -> None:
        if error is None or isinstance(error, SystemExit):
            return
        if isinstance(error, KeyboardInterrupt):
            self._keep_draft()
            QApplication.exit(130)
            return
        description = self._log(error)
        if threading.current_thread() is threading.main_thread() and not self.thread().loopLevel():
            self._keep_draft()
            _message("Fewkeys has to close.", description).exec()
        else:
            self._failed.emit(description)

    def _respond(self, description: str) -> None:
        kept = self._keep_draft()
        if description in self._shown or self._box:  # one fault may strike at every key
            return
        self._shown.add(description)
        outcome = (
            "Your text is safe, and you can go on writing."
            if kept
            else "Save your text to a file now, or copy it."
        )
        self._box = box = _message(outcome, description)
        box.destroyed.connect(self._forget_box)
        box.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        box.setAttribute(Qt.WidgetAttribute.WA_ShowWithoutActivating)  # keys still reach the text
        box.setModal(False)
        box.show()

    def _forget_box(self) -> None:
        self._box = None

    def _keep_draft(self) -> bool:
        try:
            return self._save_draft()
        except Exception as error:
            self._log(error)
            return False

    def _log(self, error: BaseException) -> str:
        description = bug_report.describe(error)
        if description not in self._logged:
            self._logged.add(description)
            bug_report.log(description)
            print(description, file=sys.stderr)
        return description


def _message(outcome: str, description: str) -> QMessageBox:
    box = QMessageBox(QMessageBox.Icon.Warning, "Fewkeys", "", parent=QApplication.activeWindow())
    box.setTextFormat(Qt.TextFormat.PlainText)
    box.setText(
        f"Something went wrong inside Fewkeys. {outcome}\n\n"
        f"The details hold none of your text. They are logged in {bug_report.log_path()}"
    )
    copy = box.addButton("Copy &details", QMessageBox.ButtonRole.ActionRole)
    copy.clicked.connect(
        lambda: QApplication.clipboard().setText(bug_report.details([description]))
    )
    box.setDefaultButton(box.addButton(QMessageBox.StandardButton.Close))
    return box
