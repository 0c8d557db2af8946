"""Boost's part of Settings: one switch, which first fetches the model if it is not here yet."""

import threading
from concurrent.futures import CancelledError, Future
from pathlib import Path

from PySide6.QtCore import QTimer, Signal
from PySide6.QtGui import QHideEvent, QPalette
from PySide6.QtWidgets import (
    QCheckBox,
    QFileDialog,
    QHBoxLayout,
    QProgressBar,
    QPushButton,
    QVBoxLayout,
    QWidget,
)

from fewkeys.boost import store
from fewkeys.errors import FewkeysError
from fewkeys_desktop.widgets import safe_text

DOWNLOAD = f"Download {store.DOWNLOAD_MB} MB"
FROM_FOLDER = "Use a folder…"
REMOVE = "Remove"


class Installation:
    """Runs on a thread that touches no widget, so that a stalled download can be abandoned."""

    def __init__(self, folder: Path | None) -> None:
        self.progress = ("Looking for", 0.0)
        self.outcome: Future[None] = Future()
        self.is_cancelled = False
        threading.Thread(target=self._run, args=[folder], daemon=True).start()

    def _run(self, folder: Path | None) -> None:
        try:
            from fewkeys.boost.install import install

            install(self._note, folder)
        except Exception as error:
            self.outcome.set_exception(error)
        else:
            self.outcome.set_result(None)

    def _note(self, stage: str, done: float) -> None:
        if self.is_cancelled:
            raise CancelledError
        self.progress = stage, done


class BoostPanel(QWidget):
    switched = Signal(bool)

    def __init__(self, on: bool, parent: QWidget | None = None) -> None:
        super().__init__(parent)
        self._installation: Installation | None = None
        self._ticker = QTimer(self, interval=100)
        self._ticker.timeout.connect(self._follow)

        self.switch = QCheckBox("&Use Boost: better suggestions, from the whole paragraph")
        self.switch.setChecked(on and (store.is_installed() or not store.has_runtime()))
        self.switch.clicked.connect(self._switch)
        self.status = safe_text.label()
        self.status.setForegroundRole(QPalette.ColorRole.PlaceholderText)
        self.bar = QProgressBar()
        self.bar.setAccessibleName("Installing Boost")
        self.cancel = QPushButton("Cancel", autoDefault=False)
        self.cancel.clicked.connect(self._stop)
        self.remove = QPushButton("Remove the model…", autoDefault=False)
        self.remove.clicked.connect(self._remove)

        row = QHBoxLayout()
        row.addWidget(self.status, stretch=1)
        row.addWidget(self.bar, stretch=1)
        row.addWidget(self.cancel)
        row.addWidget(self.remove)
        layout = QVBoxLayout(self)
        layout.setContentsMargins(0, 0, 0, 0)
        layout.addWidget(self.switch)
        layout.addLayout(row)
        self._show_state()

    def hideEvent(self, event: QHideEvent) -> None:
        """No download goes on unseen once Settings is closed."""
        if not event.spontaneous() and not self.window().isVisible():
            self._stop()
        super().hideEvent(event)

    def _switch(self, on: bool) -> None:
        if not on or store.is_installed():
            self.switched.emit(on)
            self._show_state()
            return
        self.switch.setChecked(False)
        answer = safe_text.ask(self, store.OFFER, DOWNLOAD, FROM_FOLDER)
        if answer == DOWNLOAD:
            self._start(None)
        elif answer == FROM_FOLDER:
            title = f"The folder that holds {store.REPOSITORY}"
            if folder := QFileDialog.getExistingDirectory(self, title):
                self._start(Path(folder))

    def _start(self, folder: Path | None) -> None:
        self._installation = Installation(folder)
        self._ticker.start()
        self._show_state()
        self.cancel.setFocus()

    def _follow(self) -> None:
        if not (installation := self._installation) or not installation.outcome.done():
            self._show_state()
            return
        self._stop()
        try:
            installation.outcome.result()
        except FewkeysError as error:
            safe_text.warn(self, str(error))
        else:
            self.switch.setChecked(True)
            self.switched.emit(False)  # it may have been on already, and failed for want of a model
            self.switched.emit(True)

    def _stop(self) -> None:
        if self._installation:
            self._installation.is_cancelled = True
            self._installation = None
            self._ticker.stop()
            self._show_state()
            self.switch.setFocus()

    def _remove(self) -> None:
        question = (
            f"Remove Boost's model, to free {store.INSTALLED_MB} MB? It can be fetched again."
        )
        if safe_text.ask(self, question, REMOVE) != REMOVE:
            return
        self.switch.setChecked(False)
        self.switched.emit(False)
        try:
            store.remove()
        except FewkeysError as error:
            safe_text.warn(self, str(error))
        self._show_state()

    def _show_state(self) -> None:
        is_busy, is_installed = self._installation is not None, store.is_installed()
        has_runtime = store.has_runtime()
        self.switch.setEnabled(not is_busy and (has_runtime or self.switch.isChecked()))
        self.bar.setVisible(is_busy)
        self.cancel.setVisible(is_busy)
        self.remove.setVisible(is_installed and not is_busy)
        if self._installation:
            stage, done = self._installation.progress
            self.status.setText(f"{stage} the model…")
            self.bar.setValue(round(100 * done))
        elif not has_runtime:
            self.status.setText(f"{store.NO_RUNTIME}.")
        elif is_installed:
            self.status.setText(store.COST)
        else:
            self.status.setText(f"It needs one download of {store.DOWNLOAD_MB} MB, and asks first.")
