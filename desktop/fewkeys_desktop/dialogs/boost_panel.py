"""Boost's part of Settings: one switch, which first fetches the model if it is not here yet."""

from pathlib import Path

from PySide6.QtGui import QPalette
from PySide6.QtWidgets import (
    QCheckBox,
    QFileDialog,
    QHBoxLayout,
    QProgressBar,
    QVBoxLayout,
    QWidget,
)

from fewkeys.boost import store
from fewkeys.errors import FewkeysError
from fewkeys_desktop.application import Application
from fewkeys_desktop.boost_switch import DOWNLOAD
from fewkeys_desktop.widgets import safe_text
from fewkeys_desktop.widgets.buttons import DialogButton

FROM_FOLDER = "Use a folder…"
REMOVE = "Remove"


class BoostPanel(QWidget):
    def __init__(self, application: Application) -> None:
        super().__init__()
        self._application, self._boost = application, application.boost
        self.switch = QCheckBox("&Use Boost: better suggestions, from the whole paragraph")
        self.switch.clicked.connect(self._switch)
        self.status = safe_text.label()
        self.status.setForegroundRole(QPalette.ColorRole.PlaceholderText)
        self.bar = QProgressBar()
        self.bar.setAccessibleName("Installing Boost")
        self.cancel = DialogButton("Cancel")
        self.cancel.clicked.connect(self._boost.cancel)
        self.remove = DialogButton("Remove the model…")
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
        for signal in self._boost.changed, application.settings_changed:
            signal.connect(self._show_state)

    def _switch(self, on: bool) -> None:
        if not on or store.is_installed():
            self._boost.switch(on)
            return
        self.switch.setChecked(False)
        answer = safe_text.ask(self, store.OFFER, DOWNLOAD, FROM_FOLDER)
        if answer == DOWNLOAD:
            self._boost.install(None)
        elif answer == FROM_FOLDER:
            title = f"The folder that holds {store.REPOSITORY}"
            if folder := QFileDialog.getExistingDirectory(self, title):
                self._boost.install(Path(folder))
        self.cancel.setFocus()

    def _remove(self) -> None:
        question = (
            f"Remove Boost's model, to free {store.INSTALLED_MB} MB? It can be fetched again."
        )
        if safe_text.ask(self, question, REMOVE) != REMOVE:
            return
        self._boost.switch(False)
        try:
            store.remove()
        except FewkeysError as error:
            safe_text.warn(self, str(error))
        self._show_state()

    def _show_state(self) -> None:
        installation, is_installed = self._boost.installation, store.is_installed()
        settings, is_busy = self._application.settings, installation is not None
        self.switch.setChecked(settings.boost and store.is_available())
        self.switch.setEnabled(not is_busy and store.has_runtime())
        self.bar.setVisible(is_busy)
        self.cancel.setVisible(is_busy)
        self.remove.setVisible(is_installed and not (is_busy or store.is_bundled()))
        if installation:
            stage, done = installation.progress
            self.status.setText(f"{stage} the model…")
            self.bar.setValue(round(100 * done))
        elif not store.has_runtime():
            self.status.setText(f"{store.NO_RUNTIME}.")
        elif not is_installed:
            self.status.setText(f"It needs one download of {store.DOWNLOAD_MB} MB, and asks first.")
        elif settings.boost and settings.boost_problem and not self._application.engine.is_boosted:
            self.status.setText(safe_text.sentence(settings.boost_problem))
        else:
            self.status.setText(store.COST)
