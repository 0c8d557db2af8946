"""From a passage of the person's writing to the words, in context, that are worth learning."""

import re
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, field
from functools import lru_cache
from typing import NamedTuple

from fewkeys.profile.contexts import LONGEST_CONTEXT
from fewkeys.profile.sentences import FEWEST_WORDS, LONGEST
from fewkeys.profile.unigrams import Unigrams
from fewkeys.spelling.lexicon import Lexicon
from fewkeys.text.document import Passage
from fewkeys.text.folding import spelling
from fewkeys.text.languages import ENGLISH, Language
from fewkeys.text.tokens import (
    COLON,
    END,
    LINE_ENDS,
    LONGEST_WORD,
    NUMBER,
    PAUSE,
    START,
    UNKNOWN,
    is_word,
    scan,
)

_COMMON, _RARITY_POWER = 1e-4, 2
_CHUNKS = re.compile(rf"\S+|[{LINE_ENDS}]")
_PLAIN = re.compile(r"[^\"“”«»()\[\]]+")  # half of a pair of these could not be offered
_AROUND = 25  # characters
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
    sentences: list[str] = field(default_factory=list)
    """Those that have just been finished, and of which every word may be kept."""
    was_secret: bool = False
    """Whether what is taken back must leave no trace in the file."""


class Extractor:
    """Turns passages into observations, of the words that the gate `admits`."""

    def __init__(
        self,
        lexicon: Lexicon,
        words: Unigrams,
        admits: Callable[[str], bool],
        language_of: Callable[[str], Language],
    ) -> None:
        self._lexicon, self._words, self._admits = lexicon, words, admits
        self._language_of = language_of
        self._judged = lru_cache(maxsize=None)(self._judge)
        self.observations = Observations()

    def read(self, passage: Passage, hidden: Iterable[tuple[int, int]]) -> None:
        """Nothing in a hidden span is learned, or is stored as another word's context."""
        mended = dict(passage.mended)
        for sentence, stop in _sentences(passage.text, hidden, self._language_of):
            is_whole = bool(sentence) and sentence[0][1] >= passage.own_from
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
                is_whole &= token not in (UNKNOWN, NUMBER)
                history = () if token == UNKNOWN else (*history, token)[-LONGEST_CONTEXT:]
            if is_whole and passage.start < stop <= passage.end:
                self._note_sentence(passage, sentence, stop)

    def _note_sentence(self, passage: Passage, sentence: list[Token], stop: int) -> None:
        start = sentence[0][1]
        text = spelling(" ".join(passage.text[start:stop].split()))
        has_start = not passage.offset or passage.text[:start].strip(" ") != ""
        words = sum(is_word(token) for token, _, _ in sentence)
        if has_start and words >= FEWEST_WORDS and len(text) <= LONGEST and _PLAIN.fullmatch(text):
            self.observations.sentences.append(text)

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


def _sentences(
    text: str, hidden: Iterable[tuple[int, int]], language_of: Callable[[str], Language]
) -> Iterator[tuple[list[Token], int]]:
    """Each with where it stops, after its last mark. That is 0 if it has not."""
    is_hidden = bytearray(len(text))
    for start, end in hidden:
        start, end = max(start, 0), min(max(end, 0), len(text))
        is_hidden[start:end] = b"\1" * (end - start)
    sentence: list[Token] = []
    for chunk in _CHUNKS.finditer(text):
        at = chunk.start()
        # Languages differ only over full stops. Words on both sides show which one this is.
        around = text[max(at - _AROUND, 0) : at + _AROUND] if "." in chunk[0] else ""
        for token, start, end in _scanned(chunk[0], language_of(around) if around else ENGLISH):
            if token == END:
                yield sentence, at + end
                sentence = []
            else:
                sentence.append((UNKNOWN if is_hidden[at + start] else token, at + start, at + end))
    yield sentence, 0


def _scanned(chunk: str, language: Language) -> Iterable[Token]:
    if chunk.isascii() and chunk.isalpha() and len(chunk) <= LONGEST_WORD:
        return [(chunk, 0, len(chunk))]
    return [(END, 0, 1)] if chunk.isspace() else scan(chunk, language)
