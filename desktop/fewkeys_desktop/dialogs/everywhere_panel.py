"""Everywhere's part of Settings, and the question that is asked before it is switched on."""

import sys

from PySide6.QtCore import QSignalBlocker, Qt
from PySide6.QtWidgets import QCheckBox, QListWidget, QListWidgetItem, QVBoxLayout, QWidget

from fewkeys.errors import FewkeysError
from fewkeys_desktop.application import Application
from fewkeys_desktop.backends import autostart
from fewkeys_desktop.widgets import safe_text
from fewkeys_desktop.widgets.theme import CONTROL_HEIGHT

SWITCH_ON = "Switch on"
PROGRAM_CHOICES = {
    "everywhere_excluded": "Not in {}",
    "everywhere_learning": "Learn from what I write in {}",
}

_WHAT_IT_READS = """\
Everywhere shows suggestions as you type in other programs, such as your browser, mail and word \
processor.

It reads the text around the cursor, in fields that have several lines. It never reads a password \
field, a one-line field or a terminal, and it does not listen to the keyboard. It stores nothing \
of what it reads, and learns only in the programs that you choose.

"""
_WHAT_IT_CHANGES = (
    "It changes no setting of Windows."
    if sys.platform == "win32"
    else "It switches on your desktop's accessibility support (toolkit-accessibility), which "
    "screen readers use too. That stays on afterwards. A browser that is open now may have to be "
    "restarted."
)


def switch_everywhere(application: Application, parent: QWidget, on: bool) -> None:
    agrees = on and safe_text.ask(parent, _WHAT_IT_READS + _WHAT_IT_CHANGES, SWITCH_ON) == SWITCH_ON
    if not on:
        _start_at_login(parent, False)
    application.change_settings(everywhere=agrees)


def choose_for_program(application: Application, choice: str, program: str, on: bool) -> None:
    others = [each for each in getattr(application.settings, choice) if each != program]
    application.change_settings(**{choice: (*others, program) if on else tuple(others)})


class EverywherePanel(QWidget):
    def __init__(self, application: Application) -> None:
        super().__init__()
        self._application = application
        self.switch = QCheckBox("Suggest in other programs too")
        self.switch.clicked.connect(lambda on: switch_everywhere(application, self, on))
        self.at_login = QCheckBox("Start when I log in")
        self.at_login.clicked.connect(self._switch_at_login)
        column = QVBoxLayout(self)
        column.setContentsMargins(0, 0, 0, 0)
        for box in self.switch, self.at_login:
            box.setMinimumHeight(CONTROL_HEIGHT)
            column.addWidget(box)
        self._show_settings()
        application.settings_changed.connect(self._show_settings)

    def _switch_at_login(self, on: bool) -> None:
        _start_at_login(self, on)
        self._show_settings()

    def _show_settings(self) -> None:
        self.switch.setChecked(self._application.settings.everywhere)
        self.at_login.setChecked(autostart.is_on())
        self.at_login.setEnabled(self.switch.isChecked() or self.at_login.isChecked())


class ProgramChoices(QListWidget):
    """What has been chosen from the bar's menu for single programs. Here it can be taken back."""

    def __init__(self, application: Application) -> None:
        super().__init__()
        self.setAccessibleName("Choices for single programs")
        self._application = application
        with QSignalBlocker(self):
            for choice, text in PROGRAM_CHOICES.items():
                for program in getattr(application.settings, choice):
                    item = QListWidgetItem(text.format(program), self)
                    item.setData(Qt.ItemDataRole.UserRole, [choice, program])
                    item.setCheckState(Qt.CheckState.Checked)
        self.setMaximumHeight(4 * CONTROL_HEIGHT)
        self.itemChanged.connect(self._choose)

    def _choose(self, item: QListWidgetItem) -> None:
        choice, program = item.data(Qt.ItemDataRole.UserRole)
        is_on = item.checkState() == Qt.CheckState.Checked
        choose_for_program(self._application, choice, program, is_on)


def _start_at_login(parent: QWidget, on: bool) -> None:
    try:
        autostart.switch(on)
    except FewkeysError as error:
        safe_text.warn(parent, str(error))
