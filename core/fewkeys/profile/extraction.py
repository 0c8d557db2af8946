"""From a passage of the person's writing to the words, in context, that are worth learning."""

import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from functools import lru_cache
from typing import NamedTuple

from fewkeys.profile.contexts import LONGEST_CONTEXT
from fewkeys.profile.sensitive import Secrets
from fewkeys.profile.unigrams import Unigrams
from fewkeys.spelling.lexicon import Lexicon
from fewkeys.text.document import Passage
from fewkeys.text.tokens import COLON, END, LONGEST_CHUNK, PAUSE, START, UNKNOWN, is_word, scan

_COMMON, _RARITY_POWER = 1e-4, 2
_CHUNKS = re.compile(r"\S+|\n")
_OPENING_QUOTES = frozenset('"“‘„«')
_OPENERS = (START, COLON, PAUSE)

Token = tuple[str, int, int]


class Observation(NamedTuple):
    history: tuple[str, ...]
    word: str
    rarity: float = 1.0
    unsure: bool = False
    """Whether the word is new, and stood where its capitals tell nothing."""


@dataclass
class Observations:
    learned: list[Observation] = field(default_factory=list)
    taken_back: list[Observation] = field(default_factory=list)


class Extractor:
    """Turns passages into observations, of the words that the gate `admits`."""

    def __init__(
        self, lexicon: Lexicon, words: Unigrams, admits: Callable[[str], bool], secrets: Secrets
    ) -> None:
        self._lexicon, self._words, self._admits, self._secrets = lexicon, words, admits, secrets
        self._chunk_tokens = lru_cache(maxsize=None)(self._scan)
        self._judged = lru_cache(maxsize=None)(self._judge)
        self.observations = Observations()

    def read(self, passage: Passage) -> None:
        mended = dict(passage.mended)
        for sentence in self._sentences(passage.text):
            is_heading = _is_heading([token for token, _, _ in sentence if is_word(token)])
            history: tuple[str, ...] = (START,)
            for token, start, end in sentence:
                if start >= passage.end:
                    return
                if is_word(token):
                    opens = is_heading or _invites_a_capital(
                        history, passage.text[start - 1 : start]
                    )
                    if start in mended and (earlier := self._judged(mended[start], opens, False)):
                        self.observations.taken_back.append(Observation(history, *earlier))
                    judged = self._judged(token, opens, is_heading)
                    if judged and end > passage.start:
                        self.observations.learned.append(Observation(history, *judged))
                    elif not (judged and start >= passage.own_from and self._words.spelt(token)):
                        token = UNKNOWN  # only words that were learned may be stored as context
                history = () if token == UNKNOWN else (*history, token)[-LONGEST_CONTEXT:]

    def _sentences(self, text: str) -> Iterator[list[Token]]:
        secret = bytearray(len(text))
        for start, end in self._secrets.spans(text):
            secret[start:end] = b"\1" * (end - start)
        sentence: list[Token] = []
        for chunk in _CHUNKS.finditer(text):
            at = chunk.start()
            for token, start, end in self._chunk_tokens(chunk[0]):
                if token == END:
                    yield sentence
                    sentence = []
                else:
                    sentence.append(
                        (UNKNOWN if secret[at + start] else token, at + start, at + end)
                    )
        yield sentence

    def _scan(self, chunk: str) -> list[Token]:
        if chunk == "\n":
            return [(END, 0, 1)]
        if len(chunk) > LONGEST_CHUNK or self._secrets.has_the_shape(chunk):
            return [(UNKNOWN, 0, len(chunk)), *[(END, 0, 0)] * (chunk[-1] in ".!?")]
        return list(scan(chunk))

    def _judge(self, token: str, opens: bool, is_heading: bool) -> tuple[str, float, bool] | None:
        """What an `Observation` says of a word, or None if it is not to be learned."""
        lexicon, lower = self._lexicon, token.lower()
        word = lexicon.usual(token, opens)
        unsure = token != lower and (opens or token.isupper()) and not lexicon.knows(word)
        if unsure and is_heading and token.isupper():
            word = lower
        if not self._admits(word):
            return None
        return word, (1 + lexicon.probability(word) / _COMMON) ** -_RARITY_POWER, unsure


def _invites_a_capital(history: tuple[str, ...], character_before: str) -> bool:
    return character_before in _OPENING_QUOTES or any(t in _OPENERS for t in history[-1:])


def _is_heading(words: list[str]) -> bool:
    """Whether a sentence is shouted, or in Title Case, so that its capitals are not its words'."""
    long_words = [word for word in words if len(word) > 3]
    if len(words) > 1 and all(map(str.isupper, words)):
        return True
    return len(long_words) > 3 and all(word[0].isupper() for word in long_words)
