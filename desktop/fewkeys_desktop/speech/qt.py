"""The back end for Windows and macOS: Qt's engines, which speak without being waited for."""

import sys
from bisect import bisect_right
from collections import Counter
from html import escape
from itertools import accumulate
from typing import TYPE_CHECKING

from PySide6.QtCore import QObject

from fewkeys_desktop.speech.backend import (
    Ended,
    Failed,
    Found,
    Report,
    SpeechError,
    Started,
    Utterance,
    Voice,
)

if TYPE_CHECKING:
    from PySide6.QtTextToSpeech import QTextToSpeech, QVoice

# By name, as Qt's own choice may fall on its mock engine.
_ENGINES = ("winrt", "sapi") if sys.platform == "win32" else ("darwin",)
_READS_XML = ("sapi",)
_VOICE_SETTINGS = (
    "Settings > Time & language > Speech"
    if sys.platform == "win32"
    else "System Settings > Accessibility > Spoken Content"
)
_NO_MODULE = "Speech needs Qt's speech module: install the Python package PySide6-Addons."
_NO_VOICE = f"This computer has no voice: add one in {_VOICE_SETTINGS}."
_BROKEN = f"The voice could not speak: check that sound works, and try it in {_VOICE_SETTINGS}."


class QtBackend(QObject):
    def __init__(self, report: Report, parent: QObject) -> None:
        super().__init__(parent)
        self._report = report
        self._engine: QTextToSpeech | None = None
        self._voices: dict[str, QVoice] = {}
        self._voice = ""
        self._utterance: Utterance | None = None
        self._has_begun = False
        self._starts: list[int] = []
        self._words_started = 0

    def speak(self, utterance: Utterance) -> None:
        self._utterance, self._has_begun, self._words_started = utterance, False, 0
        try:
            engine = self._loaded()
        except SpeechError as error:
            self._give_up(str(error))
            return
        if utterance.voice != self._voice:
            self._voice = utterance.voice
            engine.setVoice(self._named_voices(engine).get(self._voice, self._default_voice))
        engine.setRate(utterance.rate)
        texts = [word.text for word in utterance.words]
        if engine.engine() in _READS_XML:
            texts = [escape(text, quote=False) for text in texts]
        # Qt counts in UTF-16 units.
        lengths = (len(f"{text} ".encode("utf-16-le")) // 2 for text in texts[:-1])
        self._starts = list(accumulate(lengths, initial=0))
        engine.say(" ".join(texts))

    def stop(self) -> None:
        self._utterance = None
        if self._engine:
            self._engine.stop(self._engine.BoundaryHint.Immediate)

    def find_voices(self) -> None:
        try:
            voices = self._named_voices(self._loaded())
        except SpeechError as error:
            voices = {}
            self._report(Failed(str(error)))
        self._report(Found([Voice(name, _language(voice)) for name, voice in voices.items()]))

    def close(self) -> None:
        self.stop()
        self.deleteLater()

    def _loaded(self) -> "QTextToSpeech":
        if not self._engine:
            self._engine = _working_engine(self)
            self._default_voice = self._engine.voice()
            self._voice, self._voices = "", {}
            self._engine.stateChanged.connect(self._follow_state)
            self._engine.sayingWord.connect(self._follow_word)
            self._engine.errorOccurred.connect(self._drop_engine)
        return self._engine

    def _named_voices(self, engine: "QTextToSpeech") -> "dict[str, QVoice]":
        if not self._voices:
            chosen = engine.voice()
            voices = []
            for locale in engine.availableLocales():  # it lists only its present locale's voices
                engine.setLocale(locale)
                voices += engine.availableVoices()
            engine.setVoice(chosen)
            uses = Counter(voice.name() for voice in voices)  # macOS reuses names across languages
            for voice in voices:
                suffix = f" ({_language(voice)})" if uses[voice.name()] > 1 else ""
                self._voices[voice.name() + suffix] = voice
        return self._voices

    def _follow_state(self, state: "QTextToSpeech.State") -> None:
        if state == state.Speaking:
            self._has_begun = True
        elif state == state.Ready and self._has_begun:  # else it is a stopped utterance's end
            self._end(is_complete=True)

    def _follow_word(self, _word: str, _id: int, start: int, _length: int) -> None:
        count = bisect_right(self._starts, start)
        # An engine may hear several words in one of ours, such as a date.
        if self._utterance and self._has_begun and count > self._words_started:
            self._words_started = count
            self._report(Started(self._utterance, self._utterance.words[count - 1]))

    def _drop_engine(self) -> None:
        """It may stay in its error state, so the next text gets a new one."""
        if self._engine:
            self._engine.blockSignals(True)
            self._engine.deleteLater()
            self._engine = None
        self._give_up(_BROKEN)

    def _give_up(self, problem: str) -> None:
        self._report(Failed(problem))
        self._end(is_complete=False)

    def _end(self, *, is_complete: bool) -> None:
        if self._utterance:
            self._report(Ended(self._utterance, is_complete))
            self._utterance = None


def _working_engine(parent: QObject) -> "QTextToSpeech":
    try:
        from PySide6.QtTextToSpeech import QTextToSpeech
    except ImportError:
        raise SpeechError(_NO_MODULE) from None
    for name in _ENGINES:
        engine = QTextToSpeech(name, parent)
        if engine.state() != QTextToSpeech.State.Error and engine.availableLocales():
            return engine
        engine.deleteLater()
    raise SpeechError(_NO_VOICE)


def _language(voice: "QVoice") -> str:
    return voice.locale().name().replace("_", "-")
