import pytest
from PySide6.QtCore import QObject

from fewkeys_desktop.speech.speaker import Speaker


class Listener:
    """A speaker, and all that it has signalled."""

    def __init__(self, qtbot):
        self.parent = QObject()
        self.speaker = Speaker(self.parent)
        self.spans, self.problems, self.voice_lists, self.ends = [], [], [], []
        self.speaker.word_started.connect(lambda *span: self.spans.append(span))
        self.speaker.failed.connect(self.problems.append)
        self.speaker.voices_found.connect(self.voice_lists.append)
        self.speaker.finished.connect(lambda: self.ends.append(True))
        self.wait_until = lambda check: qtbot.waitUntil(lambda: bool(check()), timeout=30_000)

    def say(self, text):
        self.spans.clear()
        self.ends.clear()
        self.speaker.say(text)

    def begin(self, text):
        self.say(text)
        self.wait_until(lambda: self.spans)

    def hear(self, text):
        """Say it all, and give the words that were signalled."""
        self.say(text)
        self.wait_until(lambda: self.ends)
        return [text[start:end] for start, end in self.spans]

    def voices(self):
        self.speaker.find_voices()
        self.wait_until(lambda: self.voice_lists)
        return self.voice_lists.pop()


@pytest.fixture
def listener(qtbot):
    listener = Listener(qtbot)
    listener.speaker.configure("", 5)
    yield listener
    listener.speaker.close()
