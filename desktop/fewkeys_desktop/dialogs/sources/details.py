"""The half of the dialog that shows one index: its name, language and files."""

from collections.abc import Sequence
from pathlib import Path

from PySide6.QtCore import QLocale, Qt
from PySide6.QtWidgets import (
    QAbstractItemView,
    QComboBox,
    QGridLayout,
    QHeaderView,
    QLineEdit,
    QTreeWidget,
    QTreeWidgetItem,
    QVBoxLayout,
    QWidget,
)

from fewkeys.app.index_registry import Label
from fewkeys.errors import FewkeysError, counted
from fewkeys.indexing import corpus_store
from fewkeys.indexing.corpus_store import CorpusFile
from fewkeys.text.languages import AUTOMATIC
from fewkeys_desktop.dialogs.sources.index_list import ENGLISH_KEY, ENGLISH_NAME, RoomyRows
from fewkeys_desktop.widgets import safe_text
from fewkeys_desktop.widgets.buttons import DialogButton

_LANGUAGES = (
    "af ar az bg bn ca cs cy da de el en es et eu fa fi fr ga he hi hr hu id is it ko lt lv ms nb "
    "nl pl pt ro ru sk sl sr sv sw ta tr uk ur vi"
)
_GAP = "\N{EM SPACE}"  # columns that fit their contents would touch
_STATES = {"unchanged": "Up to date", "changed": "Changed", "missing": "Gone; words kept"}


class Details(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self.name = QLineEdit(maxLength=80)
        self.name.setAcceptDrops(False)  # or a dropped folder's path would become the name
        self.name.setAccessibleName("Name of the collection")
        self.language = QComboBox()
        self.language.setAccessibleName("Language of the collection")
        self.language.addItem("Find it from the text", AUTOMATIC)
        for name, code in sorted((_language_name(code), code) for code in _LANGUAGES.split()):
            self.language.addItem(name, code)
        self.note = safe_text.label()
        self.files = _file_list()
        self.add_files = DialogButton("&Add files…", "Choose files to learn from")
        self.add_folder = DialogButton("Add f&older…", "Choose a folder to learn from")
        self.remove = DialogButton(
            "Re&move file", "Take the selected files' words out of the collection"
        )
        self.read_as = DialogButton("Read a&s…", "Mend garbled letters in the selected files")
        self.rebuild = DialogButton(
            "Re&build", "Read changed files again, and new ones in added folders"
        )
        self.report = DialogButton("&Report…", "Describe the text in a page with charts")
        self.evaluate = DialogButton(
            "&Evaluate", "See how many more keys it saves than English alone"
        )
        self.remove.setProperty("destructive", True)
        self._follow_selection()
        self.files.itemSelectionChanged.connect(self._follow_selection)
        self.takes_text = False
        """Whether files can be added to the index shown."""
        self._shown: tuple[str, str] | None = None
        self._rows: Sequence[tuple[Path, int, str]] = []
        self._lay_out()

    def _follow_selection(self) -> None:
        for button in self.remove, self.read_as:
            button.setEnabled(bool(self.files.selectedItems()))

    def _lay_out(self) -> None:
        form = QGridLayout()
        fields = {"&Name:": self.name, "&Language:": self.language, "&Files:": self.files}
        for row, (caption, field) in enumerate(fields.items()):
            heading = safe_text.label(caption, wrap=False)
            heading.setBuddy(field)
            form.addWidget(heading, row, 0, Qt.AlignmentFlag.AlignTop)
            form.addWidget(field, row, 1)
        form.setColumnStretch(1, 1)
        form.setRowStretch(2, 1)
        buttons = QGridLayout()
        changes = self.add_files, self.add_folder, self.remove, self.read_as
        for at, widget in enumerate([*changes, self.rebuild, self.evaluate, self.report]):
            buttons.addWidget(widget, *divmod(at, 4))
        layout = QVBoxLayout(self)
        layout.setContentsMargins(0, 0, 0, 0)
        layout.addLayout(form, 1)
        layout.addWidget(self.note)
        layout.addLayout(buttons)

    def show_index(self, label: Label | None) -> None:
        """Show one of the person's indexes, or with None the bundled one."""
        files, problem = _files_of(label)
        is_built = label is None or label.path.exists()
        self.takes_text = bool(files) or not is_built
        # What the person is typing or choosing must outlast a refresh.
        shown = (label.key, label.language) if label else (ENGLISH_KEY, "en")
        if shown != self._shown:
            self._shown = shown
            self.name.setText(label.name if label else ENGLISH_NAME)
            if self.language.findData(shown[1]) < 0:  # one that was found, and is not listed
                self.language.addItem(_language_name(shown[1]), shown[1])
            self.language.setCurrentIndex(self.language.findData(shown[1]))
        self.name.setEnabled(label is not None)
        self.language.setEnabled(self.takes_text)
        self.rebuild.setEnabled(bool(files))
        self.report.setEnabled(bool(files))
        self.evaluate.setEnabled(is_built)
        self._fill(files)
        self.note.setText(problem or self._advice(files, shown[1]))

    def _advice(self, files: Sequence[CorpusFile], language: str) -> str:
        if not self.takes_text:
            return "Add or drop files or a folder to start a collection of your own."
        if not files:
            return "Add files or folders, or drop them on the list of files."
        if self.language.currentData() != language:
            return "Rebuild to change the language."
        if changed := sum(file.state == "changed" for file in files):
            return f"{counted(changed, 'file')} changed. Rebuild to catch up."
        return "Drop files or folders on the list of files to add them."

    def _fill(self, files: Sequence[CorpusFile]) -> None:
        rows = [(file.path, file.words, file.state) for file in files]
        if rows == self._rows:
            return
        self._rows = rows
        self.files.clear()
        for path, words, state in rows:
            row = QTreeWidgetItem(self.files, [path.name, _STATES[state] + _GAP, f"{words:,}"])
            row.setToolTip(0, safe_text.tooltip(str(path)))
            row.setTextAlignment(2, Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter)

    def selected_files(self) -> list[Path]:
        return [self._rows[at.row()][0] for at in self.files.selectionModel().selectedRows()]


def _files_of(label: Label | None) -> tuple[list[CorpusFile], str | None]:
    try:
        return corpus_store.files(label.path) if label else [], None
    except FewkeysError as error:
        return [], safe_text.sentence(str(error))


def _file_list() -> QTreeWidget:
    files = QTreeWidget()
    files.setAccessibleName("Files in the collection")
    files.setItemDelegate(RoomyRows(files))
    files.setRootIsDecorated(False)
    files.setUniformRowHeights(True)
    files.setHeaderLabels(["File", "State", "Words"])
    files.setSelectionMode(QAbstractItemView.SelectionMode.ExtendedSelection)
    files.header().setStretchLastSection(False)
    files.header().setSectionResizeMode(QHeaderView.ResizeMode.ResizeToContents)
    files.header().setSectionResizeMode(0, QHeaderView.ResizeMode.Stretch)
    return files


def _language_name(code: str) -> str:
    known = QLocale.codeToLanguage(code.partition("-")[0])
    return code if known == QLocale.Language.AnyLanguage else QLocale.languageToString(known)
