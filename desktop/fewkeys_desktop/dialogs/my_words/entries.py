"""A searchable list of words or snippets, quick at any length."""

from PySide6.QtCore import QAbstractTableModel, QModelIndex, QPersistentModelIndex, Qt, Signal
from PySide6.QtGui import QKeyEvent, QPainter, QPaintEvent
from PySide6.QtWidgets import QHeaderView, QTableView

from fewkeys.profile.listing import Entry
from fewkeys.text.folding import fold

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
