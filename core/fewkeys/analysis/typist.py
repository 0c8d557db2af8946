"""A faultless typist, who looks at the suggestions before every letter and takes any that fits.

A pick costs one key and brings the space after it. Every other character costs one key.
"""

import re
import time
from collections import Counter
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field, replace

from fewkeys.suggest.engine import Engine

SLOTS = 3
MOST_SLOTS = 9
_WORDS_BETWEEN_REPORTS = 100

# Not the tokenizer's words: a change to the tokenizer must not move the measure.
_WORD_OR_ADDRESS = re.compile(
    r"""
      (?: \w+:// | www\. | [\w.+-]*[@\#] ) \S+
    | (?<!\w) (?<!\w') (?P<word> [^\W\d_]+ (?: '[^\W\d_]+ )* ) (?!\w)
    """,
    re.VERBOSE,
)
_CHUNK = re.compile(r"(?<!\S)\S{1,400}(?!\S)")  # a longer one is no prose


@dataclass
class Score:
    words: int = 0
    characters: int = 0
    keys_saved: int = 0
    places: Counter[int] = field(default_factory=Counter)
    """Words by their place among the suggestions before their first letter, from 1."""
    letters: Counter[int] = field(default_factory=Counter)
    """Words by the letters that had been typed when they were first offered."""
    microseconds: Counter[int] = field(default_factory=Counter)
    """Requests by the time that they took."""

    def __add__(self, other: "Score") -> "Score":
        return Score(**{name: value + getattr(other, name) for name, value in vars(self).items()})


def word_spans(text: str) -> Iterator[tuple[int, int]]:
    for chunk in _CHUNK.finditer(text):
        for match in _WORD_OR_ADDRESS.finditer(text, *chunk.span()):
            if match["word"]:
                yield match.span()


class Typist:
    """Types one document."""

    def __init__(self, engine: Engine, document: str) -> None:
        self._engine = engine
        self._text = _straight(document)
        self._spans = list(word_spans(self._text))
        self._word_ends = {end for _, end in self._spans}
        self._score = Score(words=len(self._spans), characters=len(self._text))

    def type(self, report: Callable[[int], object] = int) -> Score:
        """`report` is told now and then how many words are done."""
        written = 0
        for done, (start, end) in enumerate(self._spans):
            if done % _WORDS_BETWEEN_REPORTS == 0:
                report(done)
            for typed in range(end - start):
                reaches = self._reaches(start, self._suggestions(start + typed))
                if not typed:
                    self._note_place(start, reaches)
                if reach := max(reaches, default=0):
                    self._score.letters[typed] += 1
                    if start >= written:  # or else a picked phrase has written this word
                        written = reach
                        brought = reach - start - typed + self._text.startswith(" ", reach)
                        self._score.keys_saved += brought - 1
                    break
        return self._score

    def _suggestions(self, position: int) -> list[str]:
        before = self._text[:position]
        began = time.perf_counter_ns()
        suggestions = self._engine.suggest(before)
        self._score.microseconds[(time.perf_counter_ns() - began) // 1000] += 1
        return [suggestion.text for suggestion in suggestions]

    def _reaches(self, start: int, suggestions: list[str]) -> list[int]:
        """How far each would write the text, or 0 if it is not the coming words, case aside."""
        reaches = []
        for suggestion in suggestions:
            end = start + len(suggestion)
            is_coming = self._text[start:end].lower() == _straight(suggestion).lower()
            reaches.append(end if is_coming and end in self._word_ends else 0)
        return reaches

    def _note_place(self, start: int, reaches: list[int]) -> None:
        first = 1
        if not any(reaches):
            first, reaches = SLOTS + 1, self._reaches(start, self._many_suggestions(start))
        if places := [place for place, reach in enumerate(reaches, 1) if reach]:
            self._score.places[max(places[0], first)] += 1

    def _many_suggestions(self, position: int) -> list[str]:
        engine, usual = self._engine, self._engine.settings
        engine.settings = replace(usual, suggestion_count=MOST_SLOTS)
        suggestions = engine.suggest(self._text[:position])
        engine.settings = usual
        return [suggestion.text for suggestion in suggestions]


def _straight(text: str) -> str:
    return text.replace("’", "'")
