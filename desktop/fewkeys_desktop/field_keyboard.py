"""The on-screen keyboard for a dialog's fields, such as a file's name or a word to add."""

from PySide6.QtCore import QObject, Qt
from PySide6.QtGui import QAction, QIcon
from PySide6.QtWidgets import QApplication, QDialog, QHBoxLayout, QLineEdit, QVBoxLayout, QWidget

from fewkeys_assets import ICONS
from fewkeys_desktop.access.controls import FIELD_ACTION
from fewkeys_desktop.application import Application
from fewkeys_desktop.bar.bar import SuggestionBar
from fewkeys_desktop.editor.editor import Editor
from fewkeys_desktop.keyboard.keyboard import Keyboard
from fewkeys_desktop.widgets.buttons import DialogButton
from fewkeys_desktop.widgets.common import Page, fit_to_screen


class FieldKeyboards(QObject):
    """While the keyboard is on, each field of a window and its dialogs has a button for it."""

    def __init__(self, application: Application, window: QWidget) -> None:
        super().__init__(window)
        self._application, self._window = application, window
        self._in_use: tuple[QWidget, QWidget] | None = None
        qt = QApplication.instance()
        assert isinstance(qt, QApplication)
        qt.focusChanged.connect(self._equip_fields, Qt.ConnectionType.QueuedConnection)

    def _equip_fields(self) -> None:
        for field in self._window.findChildren(QLineEdit):
            if not (action := field.findChild(QAction, FIELD_ACTION)) and not field.isReadOnly():
                action = QAction(QIcon(str(ICONS / "keyboard.svg")), "Type on the screen", field)
                action.setObjectName(FIELD_ACTION)
                action.triggered.connect(self._open)
                field.addAction(action, QLineEdit.ActionPosition.TrailingPosition)
            if action:
                action.setVisible(self._application.settings.keyboard)

    def _open(self) -> None:
        """If Qt made the field's dialog, PySide gives up its parts once nothing refers to it."""
        if isinstance(field := self.sender().parent(), QLineEdit):
            self._in_use = field.window(), (dialog := FieldDialog(self._application, field))
            dialog.show()


class FieldDialog(QDialog):
    """Its text replaces the field's. Nothing that is written in it is learned."""

    def __init__(self, application: Application, field: QLineEdit) -> None:
        super().__init__(field, modal=True)
        self.setWindowTitle(field.accessibleName() or field.placeholderText() or "Type")
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self._field, font = field, application.font()
        self.editor = editor = Editor(application.engine)
        editor.logic.learns = editor.logic.capitalises = False
        editor.set_look(font, 1.0)
        editor.edited.connect(self._finish_at_a_line_end)
        self.bar = SuggestionBar()
        self.bar.configure(application.settings, font, [], compact=True)
        self.bar.chosen.connect(editor.pick)
        editor.suggested.connect(self.bar.offer)
        self.keyboard = Keyboard(application.engine, editor, {"Undo": editor.logic.undo})
        self.keyboard.setFont(font)
        self.keyboard.configure()
        column, row = QVBoxLayout(self), QHBoxLayout()
        for part in Page(editor), self.bar, self.keyboard:
            column.addWidget(part)
        column.addLayout(row)
        row.addStretch()
        for caption, command in (
            ("Clear", editor.logic.clear),
            ("Cancel", self.reject),
            ("Done", self.accept),
        ):
            row.addWidget(button := DialogButton(caption))
            button.clicked.connect(command)
        fit_to_screen(self, 90, 28)
        editor.logic.load(field.text(), len(field.text()))
        editor.logic.refresh()
        editor.setFocus()

    def accept(self) -> None:
        self._field.selectAll()
        self._field.insert(" ".join(self.editor.text.split()))  # as typing it would
        super().accept()

    def _finish_at_a_line_end(self) -> None:
        if "\n" in self.editor.text:
            self.accept()
