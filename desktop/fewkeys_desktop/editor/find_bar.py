"""Finding a text as it is typed, whatever its case."""

import re
from collections import deque

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QHBoxLayout, QLineEdit, QWidget

from fewkeys_desktop.editor.editor import Editor
from fewkeys_desktop.widgets import safe_text
from fewkeys_desktop.widgets.buttons import SmallButton
from fewkeys_desktop.widgets.common import announce


class FindBar(QWidget):
    def __init__(self, editor: Editor) -> None:
        super().__init__()
        self._editor = editor
        self.field = QLineEdit(placeholderText="Find")
        self.field.setAccessibleName("Find")
        self.field.setTextMargins(8, 8, 8, 8)
        self.field.textEdited.connect(lambda: self._find_from(editor.logic.selection[0]))
        self.outcome = safe_text.label(wrap=False)
        row = QHBoxLayout(self)
        row.setContentsMargins(0, 0, 0, 0)
        row.addWidget(self.field, 1)
        row.addWidget(self.outcome)
        commands = {"Previous": self.find_previous, "Next": self.find_next, "Done": self.put_away}
        for text, command in commands.items():
            button = SmallButton(text)
            button.clicked.connect(command)
            row.addWidget(button)
        self.hide()

    def open(self) -> None:
        self.show()
        self.field.selectAll()
        self.field.setFocus()

    def put_away(self) -> None:
        self._editor.setFocus()
        self.hide()

    def find_next(self) -> None:
        self._find_from(self._editor.logic.selection[1])

    def find_previous(self) -> None:
        text, pattern = self._editor.text, self._pattern()
        last = deque(pattern.finditer(text, 0, self._editor.logic.selection[0]), maxlen=1)
        last = last or deque(pattern.finditer(text), maxlen=1)
        self._go_to(last[0] if last else None)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() not in (Qt.Key.Key_Return, Qt.Key.Key_Enter):
            super().keyPressEvent(event)
        elif event.modifiers() & Qt.KeyboardModifier.ShiftModifier:
            self.find_previous()
        else:
            self.find_next()

    def _pattern(self) -> re.Pattern[str]:
        return re.compile(re.escape(self.field.text()), re.IGNORECASE)

    def _find_from(self, start: int) -> None:
        text, pattern = self._editor.text, self._pattern()
        self._go_to(pattern.search(text, start) or pattern.search(text))

    def _go_to(self, match: re.Match[str] | None) -> None:
        self.outcome.setText("" if match else "Not found")
        if not (match and match[0]):
            self.show()
            self.field.setFocus()
        if match is None:
            announce(self, self.outcome.text())
        elif match[0]:
            self._editor.select(*match.span())
