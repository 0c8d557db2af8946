"""The foot of the dialog: progress while there is work, and then its outcome."""

from PySide6.QtCore import Qt
from PySide6.QtGui import QFont, QFontDatabase
from PySide6.QtWidgets import QGridLayout, QPlainTextEdit, QProgressBar, QWidget

from fewkeys_desktop.widgets.common import DialogButton, announce

_LINES = range(2, 15)


class Status(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self.bar = QProgressBar()
        self.bar.setAccessibleName("Progress")
        self.cancel = DialogButton("&Cancel", "Stop the work, and leave the index as it was")
        self.outcome = QPlainTextEdit(readOnly=True, tabChangesFocus=True)
        self.outcome.setAccessibleName("Outcome")
        flags = Qt.TextInteractionFlag
        self.outcome.setTextInteractionFlags(
            flags.TextSelectableByMouse | flags.TextSelectableByKeyboard
        )
        for widget in self.bar, self.cancel, self.outcome:
            widget.hide()
        layout = QGridLayout(self)
        layout.setContentsMargins(0, 0, 0, 0)
        layout.addWidget(self.outcome, 0, 0, 1, 2)
        layout.addWidget(self.bar, 1, 0)
        layout.addWidget(self.cancel, 1, 1)

    def set_busy(self, busy: bool) -> None:
        if busy and self.bar.isHidden():
            self.outcome.clear()
            self.outcome.hide()
        self.bar.setVisible(busy)
        self.cancel.setVisible(busy)

    def show_progress(self, stage: str, done: float) -> None:
        self.bar.setFormat(f"{stage}… %p%")
        self.bar.setValue(round(100 * done))

    def tell(self, text: str) -> None:
        if not self.bar.isHidden():  # an earlier task's outcome has had no time to be read
            text = f"{self.outcome.toPlainText()}\n{text}".lstrip()
        is_table = "   " in text
        fixed = QFontDatabase.systemFont(QFontDatabase.SystemFont.FixedFont)
        self.outcome.setFont(QFont(fixed.family()) if is_table else QFont())
        self.outcome.setPlainText(text)
        lines = min(max(text.count("\n") + 2, _LINES[0]), _LINES[-1])
        self.outcome.setFixedHeight(self.outcome.fontMetrics().lineSpacing() * lines + 12)
        self.outcome.show()
        announce(self, text.partition("\n")[0])
