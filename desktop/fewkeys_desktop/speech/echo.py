"""Saying what has been written, and the suggestions, as the settings ask."""

from collections.abc import Callable

from PySide6.QtCore import QObject, QTimer

from fewkeys.app.settings import Settings
from fewkeys.spelling.confusions import hint
from fewkeys_desktop.speech.speaker import Speaker

_POINTING_MS = 350  # a pointer that only crosses a button says nothing


class Echo(QObject):
    def __init__(self, speaker: Speaker, settings: Callable[[], Settings], parent: QObject) -> None:
        super().__init__(parent)
        self._speaker, self._settings = speaker, settings
        self._pointed_at = ""
        self._pointing = QTimer(self, singleShot=True, interval=_POINTING_MS)
        self._pointing.timeout.connect(lambda: self.say_suggestions([self._pointed_at]))

    def finished(self, word: str, sentence: str) -> None:
        settings = self._settings()
        self._say((settings.say_sentences and sentence) or (settings.say_words and word) or "")

    def point_at(self, suggestion: str) -> None:
        """With nothing, the pointer has left."""
        self._pointed_at = suggestion
        self._pointing.stop()
        if suggestion and self._settings().say_suggestions:
            self._pointing.start()

    def say_suggestions(self, suggestions: list[str]) -> None:
        """Words that sound alike are told apart by their hints."""
        self._say(
            ". ".join(f"{each}, as in {hint(each)}" if hint(each) else each for each in suggestions)
        )

    def _say(self, text: str) -> None:
        if text:
            self._speaker.say(text)
