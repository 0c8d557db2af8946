"""The list of indexes, each with a box that switches it on."""

from PySide6.QtCore import QModelIndex, QPersistentModelIndex, QSignalBlocker, QSize, Qt, Signal
from PySide6.QtWidgets import (
    QListWidget,
    QListWidgetItem,
    QStyledItemDelegate,
    QStyleOptionViewItem,
)

from fewkeys.app import index_registry
from fewkeys_assets import ENGLISH_INDEX
from fewkeys_desktop.widgets import safe_text
from fewkeys_desktop.widgets.theme import CONTROL_HEIGHT

ENGLISH_KEY = ""
ENGLISH_NAME = "English (built in)"


class RoomyRows(QStyledItemDelegate):
    def sizeHint(
        self, option: QStyleOptionViewItem, index: QModelIndex | QPersistentModelIndex
    ) -> QSize:
        size = super().sizeHint(option, index)
        return QSize(size.width(), max(size.height() + 8, CONTROL_HEIGHT))


class IndexList(QListWidget):
    switched = Signal(str, bool)

    def __init__(self) -> None:
        super().__init__()
        self.setAccessibleName("Collections")
        self.setItemDelegate(RoomyRows(self))
        self.setWordWrap(True)
        self.setResizeMode(QListWidget.ResizeMode.Adjust)
        self.setAccessibleDescription("Space switches the selected one on or off")
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self._keys: list[str] = []
        self.itemChanged.connect(self._ticked)

    @property
    def key(self) -> str:
        """That of the selected index."""
        return self._keys[self.currentRow()] if self.currentItem() else ENGLISH_KEY

    def select(self, key: str) -> None:
        self.setCurrentRow(self._keys.index(key) if key in self._keys else 0)

    def refresh(self) -> None:
        rows = {ENGLISH_KEY: (ENGLISH_NAME, ENGLISH_INDEX in index_registry.active_indexes())}
        rows |= {label.key: (label.name, label.on) for label in index_registry.labels()}
        with QSignalBlocker(self):
            if list(rows) != self._keys:  # otherwise keep the items: one may be in mid-click
                selected, self._keys = self.key, list(rows)
                self.clear()
                self.addItems([""] * len(rows))
                self.select(selected)
            for at, (name, on) in enumerate(rows.values()):
                self.item(at).setText(name)
                self.item(at).setToolTip(safe_text.tooltip(name))
                self.item(at).setCheckState(
                    Qt.CheckState.Checked if on else Qt.CheckState.Unchecked
                )

    def _ticked(self, item: QListWidgetItem) -> None:
        self.switched.emit(self._keys[self.row(item)], item.checkState() == Qt.CheckState.Checked)
