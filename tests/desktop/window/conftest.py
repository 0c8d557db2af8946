import pytest
from PySide6.QtCore import Qt
from PySide6.QtGui import QInputMethodEvent
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from fewkeys import Engine
from fewkeys.indexing.options import BuildOptions
from fewkeys.indexing.pipeline import build
from fewkeys_desktop.application import Application
from fewkeys_desktop.editor import autosaver
from fewkeys_desktop.opening import open_windows
from fewkeys_desktop.speech import speaker
from fewkeys_desktop.speech.backend import Ended, Found, Started
from fewkeys_desktop.widgets import safe_text

CORPUS = """
Thank you for the flowers. Thank you for the flowers. Thank you for the flowers. Thank you.
Thank you for the flowers. See you tomorrow. See you soon.
Are you ready? It read closed. A rain-soaked coat. Press enter. A wooden boat. We shouldn't go.
The library is decorated. The painters left. I like the kitchen.
"""


class Person:
    """Uses a window by keys and clicks. In a text, `‸` marks the cursor."""

    def __init__(self, window):
        self.window, self.editor = window, window.editor
        window.activateWindow()
        QTest.qWaitForWindowActive(window)

    @property
    def text(self):
        assert len(self.editor.toPlainText()) == len(self.editor.text)
        at = self.editor.logic.cursor
        return f"{self.editor.text[:at]}‸{self.editor.text[at:]}"

    @property
    def offered(self):
        return [button.text() for button in self.window.bar.buttons]

    def starts_with(self, marked):
        self.editor.logic.load(marked.replace("‸", ""))
        self.editor.select(marked.index("‸"), marked.index("‸"))

    def types(self, text):
        for key in text:
            if key.isascii():
                QTest.keyClick(self.editor, Qt.Key.Key_Return if key == "\n" else key)
            else:
                self.composes("", commit=key)

    def composes(self, so_far, commit=""):
        event = QInputMethodEvent(so_far, [])
        event.setCommitString(commit)
        QApplication.sendEvent(self.editor, event)

    def presses(self, *keys):
        for key in keys:
            QTest.keySequence(self.window.focusWidget(), key)

    def button(self, word):
        return self.window.bar.buttons[self.offered.index(word)]

    def clicks(self, word):
        QTest.mouseClick(self.button(word), Qt.MouseButton.LeftButton)

    def chooses(self, menu, text):
        next(each for each in menu.actions() if each.text().replace("&", "") == text).trigger()

    def pauses(self):
        """For long enough that the draft is written and problems are told."""
        QTest.qWait(50)


class Boxes:
    """Stands in for message boxes: keeps what they said, and gives the prepared answers."""

    def __init__(self):
        self.said, self.answers = [], []

    def warn(self, _parent, text):
        self.said.append(text)

    def ask(self, _parent, text, *_answers):
        self.said.append(text)
        return self.answers.pop(0) if self.answers else None


@pytest.fixture
def boxes(monkeypatch):
    boxes = Boxes()
    monkeypatch.setattr(safe_text, "warn", boxes.warn)
    monkeypatch.setattr(safe_text, "ask", boxes.ask)
    return boxes


class Voice:
    """Stands in for the system's speech. `said` has each sentence; `goes_on` ends the latest."""

    def __init__(self):
        self.said, self.utterance, self.report = [], None, None

    def speak(self, utterance):
        self.utterance = utterance
        self.said.append(" ".join(word.text for word in utterance.words))

    def reaches(self, number):
        self.report(Started(self.utterance, self.utterance.words[number]))
        QApplication.processEvents()

    def goes_on(self):
        self.report(Ended(self.utterance, True))
        QApplication.processEvents()

    def find_voices(self):
        self.report(Found([speaker.Voice("Ada", "en-GB")]))

    def stop(self):
        self.utterance = None

    close = stop


@pytest.fixture(autouse=True)
def voice(monkeypatch):
    voice = Voice()
    monkeypatch.setattr(
        speaker, "_system_backend", lambda report, _: setattr(voice, "report", report) or voice
    )
    return voice


@pytest.fixture(scope="session")
def small_index(tmp_path_factory):
    source = tmp_path_factory.mktemp("window") / "corpus.txt"
    source.write_text(CORPUS)
    build([source], source.with_suffix(".fkx"), BuildOptions())
    return source.with_suffix(".fkx")


@pytest.fixture
def launch(qtbot, small_index, boxes, monkeypatch):
    """Start the application, and give a person for each window that it opens.

    Typed letters stay as they are typed, unless it `capitalises`.
    """
    monkeypatch.setattr(autosaver, "_DELAY_MS", 10)
    opened = []

    def launch(file=None, indexes=(small_index,), capitalises=False, **settings):
        windows = open_windows(Application(Engine(indexes)), file)
        opened.extend(windows)
        for window in windows:
            window.logic.capitalises &= capitalises
        windows[0].application.change_settings(**{"phrases": False} | settings)
        return [Person(window) for window in windows]

    yield launch
    for window in opened:
        boxes.answers = ["Discard"]
        if window.isVisible():
            window.close()
    for window in opened:
        window.application.close()
        window.deleteLater()
    QApplication.clipboard().clear()  # off screen, Qt would free its data after Python has ended


@pytest.fixture
def person(launch):
    return launch()[0]
