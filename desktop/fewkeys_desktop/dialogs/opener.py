"""The window's dialogs. Each is imported when first wanted, to keep the start quick."""

from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QDialog, QWidget

from fewkeys_desktop.application import Application

if TYPE_CHECKING:
    from fewkeys_desktop.dialogs.sources.dialog import SourcesDialog


class Dialogs:
    def __init__(self, application: Application, window: QWidget) -> None:
        self._application, self._window = application, window
        self._sources: SourcesDialog | None = None  # kept when closed, to tell how a job ends

    def settings(self, tab: str = "") -> None:
        from fewkeys_desktop.dialogs.settings import SettingsDialog

        _open_once(SettingsDialog(self._application, self._window, tab))

    def sources(self, paths: Sequence[Path] = ()) -> None:
        from fewkeys_desktop.dialogs.sources.dialog import SourcesDialog

        if self._sources is None:
            self._sources = SourcesDialog(self._application.jobs, self._window)
        self._sources.show()
        self._sources.raise_()
        self._sources.activateWindow()
        if paths:
            self._sources.add_paths(list(paths))

    def my_words(self) -> None:
        from fewkeys_desktop.dialogs.my_words.dialog import MyWordsDialog

        dialog = MyWordsDialog(self._application.engine, self._window)
        dialog.changed.connect(self._application.words_changed)
        dialog.erased.connect(self._application.after_erasing)
        _open_once(dialog)

    def guide(self) -> None:
        from fewkeys_desktop.dialogs.guide import GuideDialog

        dialog = GuideDialog(self._application, self._window)
        dialog.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        dialog.show()

    def about(self) -> None:
        from fewkeys_desktop.dialogs.about import AboutDialog

        _open_once(AboutDialog(self._window))

    def close(self) -> None:
        if self._sources:
            self._sources.close()


def _open_once(dialog: QDialog) -> None:
    dialog.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
    dialog.open()
