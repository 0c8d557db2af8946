"""The "My words" dialog."""

from collections.abc import Callable
from pathlib import Path

from PySide6.QtCore import Qt, QUrl, Signal
from PySide6.QtGui import QDesktopServices, QPalette, QShowEvent
from PySide6.QtWidgets import (
    QApplication,
    QFileDialog,
    QHBoxLayout,
    QLineEdit,
    QTabWidget,
    QWidget,
)

from fewkeys.errors import FewkeysError, reason
from fewkeys.profile import word_lists
from fewkeys.profile.import_export import export_profile, import_file
from fewkeys.storage import folders
from fewkeys.suggest.engine import Engine
from fewkeys_assets import ENGLISH_INDEX
from fewkeys_desktop.dialogs.my_words.tabs import (
    BlockedTab,
    SentencesTab,
    SnippetsTab,
    WordsTab,
    button,
)
from fewkeys_desktop.widgets import encoding_choosing, safe_text
from fewkeys_desktop.widgets.file_choosing import documents
from fewkeys_desktop.widgets.fitted_dialog import FittedDialog

_FILE_TYPES = "Text files (*.txt *.csv *.dic *.pws);;All files (*)"
_IMPORT_TYPES = "Word lists (*.txt *.csv *.dic *.pws *.dat *.json *.plist *.zip);;All files (*)"
_ERASE_QUESTION = (
    "Erase all learned and added words, blocked words, snippets, drafts, the list of recent files "
    "and your collections?\n\nFiles that you saved are not touched. This cannot be undone."
)


class MyWordsDialog(FittedDialog):
    changed = Signal()
    erased = Signal()

    def __init__(self, engine: Engine, parent: QWidget | None = None) -> None:
        super().__init__("My words", 80, 34, parent)
        self._engine, profile = engine, engine.profile
        self.lists = (
            WordsTab(profile),
            BlockedTab(profile),
            SnippetsTab(profile),
            SentencesTab(profile),
        )
        self.search = QLineEdit(placeholderText="Search", clearButtonEnabled=True)
        self.search.setAccessibleName("Search my words")
        self.tabs = QTabWidget()
        self.tabs.setAccessibleName("Lists")
        self.news = safe_text.label()
        self.news.hide()
        self.place = QLineEdit(str(folders.home()), readOnly=True, cursorPosition=0)
        self.place.setAccessibleName("The folder of your data")
        for tab in self.lists:
            self.tabs.addTab(tab, tab.title)
            self.search.textChanged.connect(tab.search)
            tab.changed.connect(self.changed)
        self.changed.connect(self._reload)
        self._lay_out()

    def _lay_out(self) -> None:
        place, actions, column = QHBoxLayout(), QHBoxLayout(), self.body
        promise = safe_text.label("Nothing leaves this computer. Your data is in this folder:")
        promise.setForegroundRole(QPalette.ColorRole.PlaceholderText)
        column.addWidget(self.search)
        column.addWidget(self.tabs, 1)
        column.addWidget(self.news)
        column.addWidget(promise)
        column.addLayout(place)
        self.foot.addLayout(actions)
        place.addWidget(self.place)
        place.addWidget(button("&Open folder", self._open_folder))
        actions.addWidget(button("&Import…", self.import_file))
        actions.addWidget(button("E&xport…", self.export_file))
        actions.addWidget(button("&Erase everything…", self.erase_everything, destructive=True))
        actions.addStretch()
        actions.addWidget(button("&Close", self.accept))
        self.search.setFocus()

    def showEvent(self, event: QShowEvent) -> None:
        self._reload()
        super().showEvent(event)

    def import_file(self) -> None:
        title = "Import a profile or a word list"
        name, _ = QFileDialog.getOpenFileName(self, title, str(documents()), _IMPORT_TYPES)
        if name:
            self._import(Path(name))

    def _import(self, path: Path) -> None:
        """Garbled words are a chore to take out again, so a guess is put to the person first."""
        encoding = None
        if guess := word_lists.guessed_encoding(path):
            question = "How this file stores its letters is a guess. Keep it, or choose another."
            encoding = encoding_choosing.encoding(self, "Import", guess, question)
            if encoding is None:
                return
        self._attempt(lambda: str(import_file(self._engine.profile, path, encoding)))
        self.changed.emit()

    def export_file(self) -> None:
        def export() -> str:
            export_profile(self._engine.profile, Path(name))
            return f"Exported to {Path(name).name}"

        suggested = str(documents() / "fewkeys-profile.txt")
        if name := QFileDialog.getSaveFileName(self, "Export", suggested, _FILE_TYPES)[0]:
            self._attempt(export)

    def erase_everything(self) -> None:
        def erase() -> str:
            # Windows cannot delete an index that is in use.
            paths = [index.path for index in self._engine.indexes]
            staying = [path for path in paths if not path.is_relative_to(folders.home())]
            if staying != paths:
                self._engine.use_indexes(staying or [ENGLISH_INDEX])
            self._engine.profile.erase_everything()
            return "Everything has been erased"

        if safe_text.ask(self, _ERASE_QUESTION, "Erase everything"):
            self._attempt(erase)
            for tab in self.lists:
                tab.clear_fields()
            self.erased.emit()
            self.changed.emit()

    def _attempt(self, action: Callable[[], str]) -> None:
        """Do something that may take a moment, and show its result or its failure."""
        QApplication.setOverrideCursor(Qt.CursorShape.WaitCursor)
        problem = ""
        try:
            self.news.setText(safe_text.sentence(action()))
            self.news.show()
        except FewkeysError as error:
            problem = str(error)
        finally:
            QApplication.restoreOverrideCursor()
        if problem:
            safe_text.warn(self, problem)

    def _open_folder(self) -> None:
        try:
            QDesktopServices.openUrl(QUrl.fromLocalFile(folders.make_private(folders.home())))
        except OSError as error:
            safe_text.warn(self, f"cannot open {folders.home()}: {reason(error)}")

    def _reload(self) -> None:
        for tab in self.lists:
            tab.reload()
