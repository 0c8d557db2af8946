"""The back end for Linux: speech-dispatcher, on a thread of its own."""

import threading
from collections.abc import Callable
from contextlib import closing, suppress
from html import escape
from queue import Empty, SimpleQueue
from typing import NamedTuple

from fewkeys_desktop.speech import ssip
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

_NO_VOICE = (
    "speech-dispatcher has no voice: "
    "install the package speech-dispatcher-espeak-ng, and check that sound works."
)
_NO_SOUND = "The voice has stopped in the middle of a sentence: check that sound works."
_NO_ANSWER = "speech-dispatcher has stopped answering: try again, or log out and in to restart it."
# A screen reader's `message` goes before `text`. Sent as `message`, ours would make it wait.
_SETTINGS = "CLIENT_NAME user:fewkeys:main", "PRIORITY text", "SSML_MODE on", "NOTIFICATION all on"


class _ModuleVoice(NamedTuple):
    module: str
    language: str


class _Message(NamedTuple):
    id: str
    utterance: Utterance
    has_begun: bool = False


class DispatcherBackend:
    """Requests and the server's events share one queue, so a message's id precedes its events."""

    def __init__(self, report: Report) -> None:
        self._report = report
        self._jobs: SimpleQueue[Callable[[], None] | None] = SimpleQueue()
        self._wanted: Utterance | None = None
        self._connection: ssip.Connection | None = None
        self._voice = ""
        self._voices: dict[str, _ModuleVoice] = {}
        self._message: _Message | None = None
        threading.Thread(target=self._work, name="speech", daemon=True).start()

    def speak(self, utterance: Utterance) -> None:
        self._wanted = utterance
        self._jobs.put(lambda: self._speak(utterance))

    def stop(self) -> None:
        self._wanted = None
        self._jobs.put(self._cancel)

    def find_voices(self) -> None:
        self._jobs.put(self._find_voices)

    def close(self) -> None:
        self._wanted = None
        self._jobs.put(None)
        if connection := self._connection:  # now, as the program may end before the thread runs
            connection.close()

    def _work(self) -> None:
        while job := self._next_job():
            try:
                job()
            except (OSError, SpeechError) as error:
                self._give_up(error)
        self._disconnect()

    def _next_job(self) -> Callable[[], None] | None:
        try:
            return self._jobs.get(timeout=ssip.TIMEOUT if self._message else None)
        except Empty:
            return self._check_server

    def _check_server(self) -> None:
        """Until our message has begun, it may only be waiting behind a screen reader's."""
        if self._connection:
            self._connection.ask("GET RATE")
        if self._message and self._message.has_begun:
            raise SpeechError(_NO_SOUND)

    def _give_up(self, error: Exception) -> None:
        message, self._message = self._message, None
        self._disconnect()
        if message and message.utterance is self._wanted:
            self._report_failure(error)
            self._report(Ended(message.utterance, is_complete=False))

    def _report_failure(self, error: Exception) -> None:
        self._report(Failed(str(error) if isinstance(error, SpeechError) else _NO_ANSWER))

    def _disconnect(self) -> None:
        if self._connection:
            self._connection.close()
            self._connection = None

    def _speak(self, utterance: Utterance) -> None:
        if utterance is not self._wanted:
            return
        self._message = _Message("", utterance)
        connection = self._connected(utterance.voice)
        connection.ask(f"SET self RATE {round(utterance.rate * 100)}")
        if utterance is self._wanted:  # connecting can take a while
            self._message = _Message(connection.speak(_ssml(utterance)), utterance)

    def _cancel(self) -> None:
        message, self._message = self._message, None
        if message and self._connection:
            self._connection.ask("CANCEL self")

    def _connected(self, voice: str) -> ssip.Connection:
        # SSIP has no way back to the default voice but a new connection.
        if self._connection and voice == self._voice:
            return self._connection
        self._disconnect()
        connection = ssip.Connection(
            lambda event: self._jobs.put(lambda: self._handle(connection, event))
        )
        self._connection, self._voice = connection, voice
        for setting in _SETTINGS:
            connection.ask(f"SET self {setting}")
        _modules(connection)  # raises if there is none
        if voice and voice not in self._voices:
            self._voices = _list_voices()
        if known := self._voices.get(voice):  # so only the server's own words go into a command
            with suppress(ssip.RefusedError):
                connection.ask(f"SET self OUTPUT_MODULE {known.module}")
                connection.ask(f"SET self LANGUAGE {known.language}")
                connection.ask(f"SET self SYNTHESIS_VOICE {voice}")
        return connection

    def _handle(self, connection: ssip.Connection, event: ssip.Reply | None) -> None:
        if connection is not self._connection:
            return
        if event is None:
            raise ConnectionResetError
        if not self._message or event.data[:1] != [self._message.id]:
            return
        utterance = self._message.utterance
        if event.code == ssip.INDEX_MARK:
            mark, self._message = event.data[-1], self._message._replace(has_begun=True)
            with suppress(ValueError):  # `int` refuses thousands of digits
                if mark.isdecimal() and int(mark) < len(utterance.words):
                    self._report(Started(utterance, utterance.words[int(mark)]))
        elif event.code in (ssip.END, ssip.CANCELLED):
            self._message = None
            self._report(Ended(utterance, is_complete=event.code == ssip.END))

    def _find_voices(self) -> None:
        try:
            self._voices = _list_voices()
        except (OSError, SpeechError) as error:
            self._voices = {}
            self._report_failure(error)
        self._report(Found([Voice(name, voice.language) for name, voice in self._voices.items()]))


def _ssml(utterance: Utterance) -> str:
    marked = (
        f'<mark name="{number}"/>{escape(word.text, quote=False)}'
        for number, word in enumerate(utterance.words)
    )
    # Without a break, espeak-ng loses the mark after a full stop, as in "Dr. Lee".
    body = " ".join(marked).replace(". ", '. <break time="0ms"/>')
    return f"<speak>{body}</speak>"


def _modules(connection: ssip.Connection) -> list[str]:
    """Not the dummy, which answers every text with a recorded complaint."""
    modules = [name for name in connection.ask("LIST OUTPUT_MODULES") if name != "dummy"]
    if not modules:
        raise SpeechError(_NO_VOICE)
    return modules


def _list_voices() -> dict[str, _ModuleVoice]:
    """On a connection of its own, as listing a module's voices means switching to it."""
    voices: dict[str, _ModuleVoice] = {}
    with closing(ssip.Connection()) as connection:
        for module in _modules(connection):
            with suppress(ssip.RefusedError):
                connection.ask(f"SET self OUTPUT_MODULE {module}")
                for line in connection.ask("LIST SYNTHESIS_VOICES"):
                    name, _, rest = line.partition("\t")
                    if "+" not in name:  # espeak-ng has a hundred variants of each
                        voices.setdefault(name, _ModuleVoice(module, rest.partition("\t")[0]))
    return voices
