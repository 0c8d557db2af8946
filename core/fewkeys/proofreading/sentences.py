"""A text as the proofreader reads it: sentences of tokens, less what is not English prose."""

import re
from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple

from fewkeys.text.tokens import END, LINE_ENDS, LONGEST_WORD, UNKNOWN, is_word, scan

_CHUNKS = re.compile(rf"\S+|[{LINE_ENDS}]")
_CODE = re.compile(r"```.*?(?:```|\Z)|`[^`\n]+`|</?\w[^<>\n]*>", re.DOTALL)
_CODE_CHUNK = re.compile(r"[_=\\{}|^~<>]|\w\(|::|^--?[a-z]|\w/\w.*/|^\$\w|\w\[|^\.\w|[a-z][A-Z]")
_LONGEST_SENTENCE = 120  # tokens; a text with no full stops is cut there
_FEWEST_TO_JUDGE, _SHORT = 4, 8  # words
_MOST_UNKNOWN, _FEWEST_COMMON = 0.34, 0.2
# The commonest English words that few other languages have.
COMMON_ENGLISH = frozenset(
    """the and of to it that you for with my this but have be not are they at she we he i was is
    had his her so on from what when there all can will would go went got get like very our your
    it's i'm don't because then them were said one out up some""".split()
)


class Token(NamedTuple):
    text: str
    start: int
    end: int


class Sentence(NamedTuple):
    tokens: list[Token]
    is_ended: bool
    """Whether a full stop or the like follows."""


def sentences(text: str) -> Iterator[Sentence]:
    tokens: list[Token] = []
    code = _CODE.finditer(text)
    span = next(code, None)
    for chunk in _CHUNKS.finditer(text):
        at = chunk.start()
        while span and span.end() <= at:
            span = next(code, None)
        for token, start, end in _scanned(chunk[0]):
            is_code = span is not None and span.start() <= at + start < span.end()
            if token != END:
                tokens.append(Token(UNKNOWN if is_code else token, at + start, at + end))
            if tokens and (token == END or len(tokens) >= _LONGEST_SENTENCE):
                yield Sentence(tokens, token == END and not chunk[0].isspace())
                tokens = []
    if tokens:
        yield Sentence(tokens, False)


def is_foreign(
    words: list[str], neighbours: Sequence[list[str]], knows: Callable[[str], bool]
) -> bool:
    """A short sentence that has nothing English about it goes by those beside it."""
    if not any(word.islower() and not knows(word) for word in words):
        return False
    if len(words) < _SHORT and COMMON_ENGLISH.isdisjoint(map(str.lower, words)):
        return any(_looks_foreign(words + each, knows) for each in [[], *neighbours])
    return _looks_foreign(words, knows)


def _looks_foreign(words: list[str], knows: Callable[[str], bool]) -> bool:
    """Poor spelling makes many words unknown too, but leaves the small English ones."""
    plain = [word for word in words if word.islower()]
    unknown = sum(not knows(word) for word in plain)
    common = sum(word.lower() in COMMON_ENGLISH for word in words)
    is_judged = len(words) >= _FEWEST_TO_JUDGE and unknown > 1
    return (
        is_judged and unknown > _MOST_UNKNOWN * len(plain) and common < _FEWEST_COMMON * len(words)
    )


def words_of(sentence: Sentence | None) -> list[str]:
    return [token.text for token in sentence.tokens if is_word(token.text)] if sentence else []


def _scanned(chunk: str) -> Sequence[tuple[str, int, int]]:
    if chunk.isascii() and chunk.isalpha() and chunk[1:].islower() and len(chunk) <= LONGEST_WORD:
        return [(chunk, 0, len(chunk))]
    if chunk.isspace():
        return [(END, 0, 1)]
    if _CODE_CHUNK.search(chunk):
        return [
            (UNKNOWN, 0, len(chunk)),
            *[(END, len(chunk) - 1, len(chunk))] * chunk.endswith("."),
        ]
    return list(scan(chunk))
