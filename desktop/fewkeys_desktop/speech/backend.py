"""What the speaker and its back ends know of each other."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import NamedTuple, Protocol

from fewkeys_desktop.speech.sentences import Word


class Voice(NamedTuple):
    name: str
    language: str


@dataclass(frozen=True, eq=False)
class Utterance:
    """One sentence, and how to say it."""

    words: list[Word]
    voice: str
    rate: float
    """From -1 to 1."""


class Started(NamedTuple):
    utterance: Utterance
    word: Word


class Ended(NamedTuple):
    utterance: Utterance
    is_complete: bool


class Failed(NamedTuple):
    problem: str


class Found(NamedTuple):
    voices: list[Voice]


Event = Started | Ended | Failed | Found
Report = Callable[[Event], None]
"""Any thread may call it."""


class SpeechError(Exception):
    """Its message gives the cause and the remedy in one line."""


class SpeechBackend(Protocol):
    def speak(self, utterance: Utterance) -> None:
        """Only once the one before has ended or been stopped."""

    def stop(self) -> None: ...

    def find_voices(self) -> None: ...

    def close(self) -> None: ...
