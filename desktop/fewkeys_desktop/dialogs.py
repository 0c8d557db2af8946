"""The window's dialogs. Each is imported when first wanted, to keep the start quick."""

from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtCore import QObject, Qt, Signal
from PySide6.QtWidgets import QDialog, QWidget

from fewkeys.errors import FewkeysError
from fewkeys.profile import shelf
from fewkeys.suggest.engine import Engine
from fewkeys_desktop import plain
from fewkeys_desktop.settings.preferences import Preferences

if TYPE_CHECKING:
    from fewkeys_desktop.sources.dialog import SourcesDialog


class Dialogs(QObject):
    words_changed = Signal()
    erased = Signal()

    def __init__(self, engine: Engine, preferences: Preferences, window: QWidget) -> None:
        super().__init__(window)
        self._engine, self._preferences, self._window = engine, preferences, window
        # It is kept when closed, as indexing may be going on.
        self._sources: SourcesDialog | None = None

    def settings(self) -> None:
        from fewkeys_desktop.settings.dialog import SettingsDialog

        _open_once(SettingsDialog(self._preferences, self._window))

    def sources(self, paths: Sequence[Path] = ()) -> None:
        from fewkeys_desktop.sources.dialog import SourcesDialog

        if self._sources is None:
            self._sources = SourcesDialog(self._window)
            self._sources.changed.connect(self._reload_indexes)
        self._sources.show()
        self._sources.raise_()
        self._sources.activateWindow()
        if paths:
            self._sources.add_paths(list(paths))

    def my_words(self) -> None:
        from fewkeys_desktop.my_words.dialog import MyWordsDialog

        dialog = MyWordsDialog(self._engine, self._window)
        dialog.changed.connect(self.words_changed)
        dialog.erased.connect(self._after_erasing)
        _open_once(dialog)

    def about(self) -> None:
        from fewkeys_desktop.about import AboutDialog

        _open_once(AboutDialog(self._window))

    def shut_down(self) -> None:
        if self._sources:
            self._sources.shut_down()
            self._sources.close()
            self._sources = None

    def _after_erasing(self) -> None:
        self.shut_down()
        self.erased.emit()
        self._reload_indexes()

    def _reload_indexes(self) -> None:
        try:
            with shelf.crash_guard() as problem:
                self._engine.use_indexes(None)
                self.words_changed.emit()
        except FewkeysError as error:
            problem = str(error)
        if problem:
            plain.warn(self._window, problem)


def _open_once(dialog: QDialog) -> None:
    dialog.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
    dialog.open()
