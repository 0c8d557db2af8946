"""The foot of the dialog: progress while there is work, and then its outcome."""

from collections.abc import Sequence

from PySide6.QtCore import Qt
from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QHBoxLayout, QProgressBar, QTextEdit, QVBoxLayout, QWidget

from fewkeys.analysis.tables import Table
from fewkeys_desktop.dialogs.sources.tables import TablesDialog
from fewkeys_desktop.widgets import safe_text
from fewkeys_desktop.widgets.buttons import DialogButton
from fewkeys_desktop.widgets.common import announce

_LINES = 3
_PLAIN_STAGES = {"Smoothing": "Learning", "Packing": "Saving", "Typing": "Testing"}


class Status(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self.stage = safe_text.label(wrap=False)
        self.bar = QProgressBar(textVisible=False)
        self.bar.setAccessibleName("Progress")
        self.cancel = DialogButton("&Cancel", "Stop the work, and leave the collection as it was")
        self.show_tables = DialogButton("Show &tables", "See the figures behind this answer")
        self.show_tables.clicked.connect(self._open_tables)
        self.close_button = DialogButton("Close", "Close this dialog. Any work goes on")
        self.outcome = QTextEdit(readOnly=True, tabChangesFocus=True)
        self.outcome.setAccessibleName("Outcome")
        flags = Qt.TextInteractionFlag
        self.outcome.setTextInteractionFlags(
            flags.TextSelectableByMouse | flags.TextSelectableByKeyboard
        )
        policy = self.outcome.sizePolicy()
        policy.setRetainSizeWhenHidden(True)  # or buttons would move from under the pointer
        self.outcome.setSizePolicy(policy)
        self._tables: tuple[Sequence[Table], Sequence[str]] = (), ()
        for widget in self.stage, self.bar, self.cancel, self.outcome, self.show_tables:
            widget.hide()
        self._lay_out()

    def _lay_out(self) -> None:
        column, row = QVBoxLayout(self), QHBoxLayout()
        column.setContentsMargins(0, 0, 0, 0)
        column.addWidget(self.outcome)
        column.addLayout(row)
        row.addWidget(self.show_tables)
        row.addWidget(self.stage)
        row.addWidget(self.bar, 1)
        row.addWidget(self.cancel)
        row.addStretch()
        row.addWidget(self.close_button)

    def showEvent(self, event: QShowEvent) -> None:
        outcome = self.outcome
        margin = round(outcome.document().documentMargin()) + outcome.frameWidth()
        outcome.setFixedHeight(_LINES * (outcome.fontMetrics().lineSpacing() + 1) + 2 * margin)

    def set_busy(self, busy: bool) -> None:
        if busy and self.bar.isHidden():
            self._clear()
        for widget in self.stage, self.bar, self.cancel:
            widget.setVisible(busy)

    def show_progress(self, stage: str, done: float) -> None:
        self.stage.setText(f"{_PLAIN_STAGES.get(stage, stage)}… {done:.0%}")
        self.bar.setValue(round(100 * done))

    def offer_tables(self, tables: Sequence[Table], notes: Sequence[str]) -> None:
        self._tables = tables, notes
        self.show_tables.show()

    def tell(self, text: str) -> None:
        if self.bar.isHidden():  # or else an earlier task's outcome has had no time to be read
            self._clear()
        self.outcome.setPlainText(f"{self.outcome.toPlainText()}\n{text}".lstrip())
        self.outcome.show()
        announce(self, text.partition("\n")[0])

    def _clear(self) -> None:
        self.outcome.clear()
        self.outcome.hide()
        self.show_tables.hide()

    def _open_tables(self) -> None:
        TablesDialog(*self._tables, self).open()
