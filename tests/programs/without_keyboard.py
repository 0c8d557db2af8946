"""Write, mend and send an e-mail in the real window, by resting the pointer or by switches.

It runs as a program of its own, on a private desktop, and reads the screen from inside.
"""

import sys

from PySide6.QtCore import Qt
from PySide6.QtGui import QCursor
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QWidget

from fewkeys import Engine
from fewkeys.app import settings
from fewkeys.text.layouts import ENGLISH_ALPHABET, Layout
from fewkeys_desktop.access.controls import rows_of
from fewkeys_desktop.application import Application
from fewkeys_desktop.keyboard.key import Key
from fewkeys_desktop.opening import open_windows
from tests import typist
from tests.programs.desktop import wait_until

EMAIL = (
    "Dear Zoë,\nThank you for your letter. I am sorry that it has taken me so long to answer. "
    "We moved to the new house in March, and there was a great deal to do. The garden is small, "
    "but it gets the sun in the morning and I can reach all of it from my chair. Would you like to "
    "come and see it next week? I am at home on most days after 3. Please let me know if you "
    "receive this, as my phone has not been working well. Bring the children if you can.\n"
    "With love from all of us"
)
SLIP = "receive", "recieve"
WAYS = {
    "resting": {"dwell": True, "dwell_ms": 30},
    "one": {"scanning": "one", "scan_ms": 10},
    "two": {"scanning": "two"},
}


class Writer:
    def __init__(self, way):
        self.way, self.application = way, Application(Engine())
        self.application.change_settings(keyboard=True, suggestion_count=6, boost=False)
        [self.window] = open_windows(self.application, None)
        QTest.qWaitForWindowActive(self.window)
        self.application.change_settings(**WAYS[way])

    def waits_until(self, what, condition):
        wait_until(what, lambda: QApplication.processEvents() or condition(), pause=0.001)

    def presses(self, name, among=QWidget):
        def find():
            controls = [each for row in rows_of(self.window) for each in row]
            named = [each for each in controls if getattr(each.widget, "name", each.name) == name]
            return next((each.widget for each in named if isinstance(each.widget, among)), None)

        self.waits_until(f"{name} shows", find)
        button, clicks = find(), []
        connection = button.clicked.connect(lambda: clicks.append(name))
        (self.rests_on if self.way == "resting" else self.scans_to)(button)
        self.waits_until(f"{name} is pressed", lambda: clicks)
        button.disconnect(connection)

    def rests_on(self, button):
        place = button.mapToGlobal(button.rect().center())
        if QCursor.pos() == place:  # it must leave, to press the same again
            QCursor.setPos(self.window.editor.mapToGlobal(self.window.editor.rect().center()))
            QTest.qWait(60)
        QCursor.setPos(place)

    def scans_to(self, button):
        switches = self.application.switches

        def is_lit():
            lit = switches.lit()
            is_leaving = len(lit) > 1 and switches.scanner.column is not None
            found = button in [each.widget for each in lit] and not is_leaving
            if not found and (self.way == "two" or switches.scanner.is_resting):
                QTest.keyClick(self.window.editor, Qt.Key.Key_Space)
            return found

        is_chosen = False
        while not is_chosen:
            self.waits_until("it is lit", is_lit)
            is_chosen = len(switches.lit()) == 1 and not switches.scanner.is_resting
            key = Qt.Key.Key_Space if self.way == "one" else Qt.Key.Key_Return
            QTest.keyClick(self.window.editor, key)

    def writes(self):
        logic, order = self.window.logic, "qwerty" if self.way == "resting" else "frequency"
        pages = Layout(order, ENGLISH_ALPHABET).pages
        for press in typist.presses(logic, EMAIL.replace(*SLIP), pages):
            self.presses(*(press, Key) if isinstance(press, str) else [press.text])
        self.presses("Next mistake")
        self.waits_until("a mistake is chosen", lambda: self.window.mender.current)
        while SLIP[0] not in self.window.bar.words:
            self.presses("Ignore")
        self.presses(SLIP[0])
        self.presses("Send")
        self.waits_until("it is sent", lambda: not logic.document.text)
        self.waits_until("the focus is back", self.window.isActiveWindow)


if __name__ == "__main__":
    settings._CHOICES.update(dwell_ms=range(2000), scan_ms=range(2000))  # quicker than people
    QApplication([]).setApplicationName("Fewkeys")
    writer = Writer(sys.argv[1])
    writer.writes()
    print("Sent, and the focus is back")
    writer.window.close()
    writer.application.close()
