"""Saying a text, a sentence at a time, through the system's back end."""

import sys
from collections.abc import Iterator

from PySide6.QtCore import QLocale, QObject, Signal

from fewkeys.app.settings import RANGES
from fewkeys_desktop.speech.backend import (
    Ended,
    Event,
    Failed,
    Found,
    Report,
    SpeechBackend,
    Started,
    Utterance,
    Voice,
)
from fewkeys_desktop.speech.sentences import Word, sentences
from fewkeys_desktop.widgets.scheduler import Scheduler

__all__ = ["Speaker", "Voice"]

_MOST_VOICES = 300


class Speaker(QObject):
    """No method waits for speech."""

    word_started = Signal(int, int)
    """Its start and end in the latest text, in code points."""
    finished = Signal()
    """The latest text has ended or been given up. Not after `stop`."""
    replaced = Signal()
    """Another text is about to take the place of the latest. It comes during `say`."""
    failed = Signal(str)
    """The cause and the remedy, once for each problem."""
    voices_found = Signal(list)

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self._scheduler = Scheduler(self)
        self._backend: SpeechBackend | None = None
        self._voice = ""
        self._rate = 0.0
        self._sentences: Iterator[list[Word]] = iter(())
        self._utterance: Utterance | None = None
        self._problems: set[str] = set()

    def configure(self, voice: str, speed: int) -> None:
        """From the next sentence on. An unknown voice means the default, and 0 the usual speed."""
        self._voice = voice
        self._rate = max(-1.0, min(speed / RANGES["speech_speed"][-1], 1.0))

    def say(self, text: str) -> None:
        self.stop()
        self.replaced.emit()
        self._sentences = sentences(text)
        if not self._say_next():
            self._utterance = Utterance([], self._voice, self._rate)
            self._report(Ended(self._utterance, is_complete=True))

    def stop(self) -> None:
        if self._utterance and self._backend:
            self._backend.stop()
        self._forget_text()

    def find_voices(self) -> None:
        self._loaded().find_voices()

    def close(self) -> None:
        self._forget_text()
        if self._backend:
            self._backend.close()
            self._backend = None

    def _loaded(self) -> SpeechBackend:
        self._backend = self._backend or _system_backend(self._report, self)
        return self._backend

    def _say_next(self) -> bool:
        words = next(self._sentences, None)
        if words:
            self._utterance = Utterance(words, self._voice, self._rate)
            self._loaded().speak(self._utterance)
        return bool(words)

    def _forget_text(self) -> None:
        self._utterance = None
        self._sentences = iter(())

    def _report(self, event: Event) -> None:
        self._scheduler.post(lambda: self._handle(event))

    def _handle(self, event: Event) -> None:
        match event:
            case Started(utterance, word) if utterance is self._utterance:
                self.word_started.emit(word.start, word.end)
            case Ended(utterance, is_complete) if utterance is self._utterance:
                if not (is_complete and self._say_next()):
                    self._forget_text()
                    self.finished.emit()
            case Failed(problem) if problem not in self._problems:
                self._problems.add(problem)
                self.failed.emit(problem)
            case Found(voices):
                self.voices_found.emit(_likeliest_first(voices)[:_MOST_VOICES])


def _system_backend(report: Report, parent: QObject) -> SpeechBackend:
    if sys.platform in ("win32", "darwin"):
        from fewkeys_desktop.speech.qt import QtBackend

        return QtBackend(report, parent)
    from fewkeys_desktop.speech.dispatcher import DispatcherBackend

    return DispatcherBackend(report)


def _likeliest_first(voices: list[Voice]) -> list[Voice]:
    own = QLocale.system().name().partition("_")[0]

    def order(voice: Voice) -> tuple[bool, bool, str]:
        language = voice.language.partition("-")[0].lower()
        return language != "en", language != own, voice.name.casefold()

    return sorted(voices, key=order)
