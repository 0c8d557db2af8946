"""The dialog's tabs: each is a list, a way to add to it, and a way to remove from it."""

from collections.abc import Callable

from PySide6.QtCore import QAbstractTableModel, QModelIndex, QPersistentModelIndex, Qt, Signal
from PySide6.QtGui import QKeyEvent, QPainter, QPaintEvent
from PySide6.QtWidgets import (
    QHBoxLayout,
    QHeaderView,
    QLineEdit,
    QPlainTextEdit,
    QPushButton,
    QTableView,
    QVBoxLayout,
    QWidget,
)

from fewkeys.errors import FewkeysError
from fewkeys.profile import listing
from fewkeys.profile.listing import Entry
from fewkeys.profile.personal import Profile
from fewkeys.text.folding import fold
from fewkeys_desktop.widgets import safe_text
from fewkeys_desktop.widgets.buttons import DialogButton
from fewkeys_desktop.widgets.theme import CONTROL_HEIGHT

AnyIndex = QModelIndex | QPersistentModelIndex


class _Model(QAbstractTableModel):
    shown: tuple[Entry, ...] = ()

    def rowCount(self, parent: AnyIndex | None = None) -> int:
        return len(self.shown)

    def columnCount(self, parent: AnyIndex | None = None) -> int:
        return len(Entry._fields)

    def data(self, index: AnyIndex, role: int = Qt.ItemDataRole.DisplayRole) -> str | None:
        is_text = role == Qt.ItemDataRole.DisplayRole
        return self.shown[index.row()][index.column()] if is_text else None


class EntryList(QTableView):
    delete_pressed = Signal()

    def __init__(self, name: str) -> None:
        super().__init__(showGrid=False, wordWrap=False)
        self.setTabKeyNavigation(False)
        self._model = _Model(self)
        self._when_empty = ""
        self.setModel(self._model)
        self.setAccessibleName(name)
        self.setSelectionBehavior(QTableView.SelectionBehavior.SelectRows)
        self.verticalHeader().hide()
        row_height = max(self.fontMetrics().height() + 8, CONTROL_HEIGHT)
        self.verticalHeader().setMinimumSectionSize(row_height)
        self.verticalHeader().setDefaultSectionSize(row_height)
        self.horizontalHeader().hide()
        self.horizontalHeader().setSectionResizeMode(QHeaderView.ResizeMode.Stretch)

    @property
    def names(self) -> list[str]:
        return [entry.name for entry in self._model.shown]

    @property
    def selected(self) -> list[str]:
        spans = self.selectionModel().selection().toList()
        rows = sorted({row for span in spans for row in range(span.top(), span.bottom() + 1)})
        return [self._model.shown[row].name for row in rows]

    def wrap_rows(self) -> None:
        """For lists of long texts. Measuring every row would be slow for thousands of words."""
        self.setWordWrap(True)
        self.setVerticalScrollMode(QTableView.ScrollMode.ScrollPerPixel)
        self.verticalHeader().setSectionResizeMode(QHeaderView.ResizeMode.ResizeToContents)

    def show_entries(self, entries: list[Entry], when_empty: str) -> None:
        self._model.beginResetModel()
        self._model.shown, self._when_empty = tuple(entries), when_empty
        self._model.endResetModel()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() == Qt.Key.Key_Delete:
            self.delete_pressed.emit()
        else:
            super().keyPressEvent(event)

    def paintEvent(self, event: QPaintEvent) -> None:
        super().paintEvent(event)
        if not self._model.shown:
            with QPainter(self.viewport()) as painter:
                painter.setPen(self.palette().placeholderText().color())
                flags = Qt.AlignmentFlag.AlignCenter | Qt.TextFlag.TextWordWrap
                painter.drawText(self.viewport().rect(), flags, self._when_empty)


def matching(entries: list[Entry], query: str, *, in_details: bool) -> list[Entry]:
    """The entries that hold a query, whatever its case and accents; those it begins come first."""
    if not (key := fold(query.strip())):
        return entries
    found = [e for e in entries if key in fold(e.name) or (in_details and key in fold(e.detail))]
    return sorted(found, key=lambda entry: not fold(entry.name).startswith(key))


def button(text: str, action: Callable[[], object], *, destructive: bool = False) -> QPushButton:
    widget = DialogButton(text)
    widget.setProperty("destructive", destructive)
    widget.clicked.connect(lambda: action())
    return widget


class ListTab(QWidget):
    changed = Signal()

    title: str
    when_empty: str
    new_name: str
    add_caption, remove_caption = "&Add", "&Remove"
    searches_details = False

    def __init__(self, profile: Profile) -> None:
        super().__init__()
        self.profile = profile
        self._entries: list[Entry] = []
        self._query = ""
        self.list = EntryList(self.title.replace("&", ""))
        self.name = QLineEdit(placeholderText=self.new_name)
        self.name.setAccessibleName(self.new_name)
        self.add_button = button(self.add_caption, self._add_typed)
        self.remove_button = button(self.remove_caption, self._remove_selected, destructive=True)

        self.name.returnPressed.connect(self.enter_pressed)
        self.name.textChanged.connect(self._enable_buttons)
        self.list.delete_pressed.connect(self._remove_selected)
        self.list.selectionModel().selectionChanged.connect(self._enable_buttons)

        self.column, self.row = QVBoxLayout(self), QHBoxLayout()
        self.column.addWidget(self.list, 1)
        self.column.addLayout(self.row)
        for widget in self.name, self.add_button, self.remove_button:
            self.row.addWidget(widget)

    def entries(self) -> list[Entry]:
        raise NotImplementedError

    def add(self, name: str) -> None:
        raise NotImplementedError

    def remove(self, names: list[str]) -> None:
        raise NotImplementedError

    def enter_pressed(self) -> None:
        self._add_typed()

    def clear_fields(self) -> None:
        self.name.clear()

    def reload(self) -> None:
        self._entries = self.entries()
        self.search(self._query)

    def search(self, query: str) -> None:
        self._query = query
        found = matching(self._entries, query, in_details=self.searches_details)
        self.list.show_entries(found, "Nothing matches." if self._entries else self.when_empty)
        self._enable_buttons()

    def _enable_buttons(self) -> None:
        self.add_button.setEnabled(bool(self.name.text().strip()))
        self.remove_button.setEnabled(self.list.selectionModel().hasSelection())

    def _add_typed(self) -> None:
        if not (name := self.name.text().strip()):
            return
        try:
            self.add(name)
        except FewkeysError as error:
            safe_text.warn(self, str(error))
            return
        self.changed.emit()
        if name in (names := self.list.names):
            self.list.selectRow(names.index(name))
        self.clear_fields()
        self.name.setFocus()

    def _remove_selected(self) -> None:
        names, row = self.list.selected, self.list.currentIndex().row()
        if len(names) > 1 and not safe_text.ask(self, f"Remove these {len(names):,}?", "Remove"):
            return
        if names:
            self.remove(names)
            self.changed.emit()
            self.list.setFocus()
            self.list.selectRow(min(row, len(self.list.names) - 1))


class WordsTab(ListTab):
    title = "&Words"
    when_empty = "Words that you write or add will be listed here."
    new_name = "A word to add"
    remove_caption = "&Forget"

    def __init__(self, profile: Profile) -> None:
        super().__init__(profile)
        self.column.insertWidget(0, safe_text.label("New and unusual words come first."))

    def entries(self) -> list[Entry]:
        return listing.words_to_review(self.profile)

    def add(self, name: str) -> None:
        self.profile.add_word(*name.split())

    def remove(self, names: list[str]) -> None:
        self.profile.forget(*names)


class BlockedTab(ListTab):
    title = "&Never suggested"
    when_empty = "No words are blocked."
    new_name = "A word never to suggest"
    add_caption, remove_caption = "&Block", "&Unblock"

    def entries(self) -> list[Entry]:
        return listing.blocked(self.profile)

    def add(self, name: str) -> None:
        self.profile.block(*name.split())

    def remove(self, names: list[str]) -> None:
        self.profile.unblock(*names)


class SentencesTab(ListTab):
    title = "Sen&tences"
    when_empty = "A sentence that you write more than once is listed here, and is offered whole."
    new_name = ""
    remove_caption = "&Forget"

    def __init__(self, profile: Profile) -> None:
        super().__init__(profile)
        self.list.horizontalHeader().setSectionResizeMode(
            1, QHeaderView.ResizeMode.ResizeToContents
        )
        self.list.wrap_rows()
        self.row.insertStretch(0)
        self.name.hide()
        self.add_button.hide()

    def entries(self) -> list[Entry]:
        return listing.sentences(self.profile)

    def remove(self, names: list[str]) -> None:
        self.profile.forget_sentence(*names)


class SnippetsTab(ListTab):
    title = "Sni&ppets"
    when_empty = "A snippet offers a longer text when you type its abbreviation."
    new_name = "Abbreviation, such as addr"
    add_caption = "S&ave"
    searches_details = True

    def __init__(self, profile: Profile) -> None:
        super().__init__(profile)
        self.text = QPlainTextEdit(placeholderText="The text to offer", tabChangesFocus=True)
        self.text.setAccessibleName("The snippet's text")
        self.text.setMaximumHeight(self.text.fontMetrics().lineSpacing() * 3)
        self.list.wrap_rows()
        self.column.addWidget(self.text)
        self.setTabOrder(self.name, self.text)
        self.list.selectionModel().selectionChanged.connect(self._edit_selected)

    def entries(self) -> list[Entry]:
        return listing.snippets(self.profile)

    def add(self, name: str) -> None:
        self.profile.set_snippet(name, self.text.toPlainText())

    def remove(self, names: list[str]) -> None:
        self.profile.remove_snippet(*names)
        self.clear_fields()

    def enter_pressed(self) -> None:
        self.text.setFocus()

    def clear_fields(self) -> None:
        super().clear_fields()
        self.text.clear()

    def _edit_selected(self) -> None:
        if len(names := self.list.selected) == 1:
            self.name.setText(names[0])
            self.text.setPlainText(self.profile.data.snippets.get(names[0], ""))
