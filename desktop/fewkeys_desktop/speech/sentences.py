"""Cutting a text into the sentences and words that a voice is given."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from fewkeys.text.tokens import END, LINE_ENDS, chunk_tokens

_LONGEST_SENTENCE = 500
# Control characters, lone surrogates and non-characters fit in neither XML nor a line of SSIP.
_WORD = re.compile(r"[^\s\x00-\x1f\x7f-\x9f\ud800-\udfff\ufffe\uffff]{1,100}")
_LINE_END = re.compile(f"[{LINE_ENDS}]")


class Word(NamedTuple):
    """What stands between two spaces, punctuation included, and its place in code points."""

    text: str
    start: int
    end: int


def sentences(text: str) -> Iterator[list[Word]]:
    """Lazily, and none of them empty or very long."""
    words: list[Word] = []
    for match in _WORD.finditer(text):
        if words and _ends_before(match.start(), words, text):
            yield words
            words = []
        words.append(Word(match[0], *match.span()))
    if words:
        yield words


def _ends_before(position: int, words: list[Word], text: str) -> bool:
    return (
        position - words[0].start > _LONGEST_SENTENCE
        or _LINE_END.search(text, words[-1].end, position) is not None
        or END in chunk_tokens(words[-1].text)
    )
