"""Which word or sentence an edit has just finished, so that it can be said aloud."""

import re

from fewkeys.text.edits import Edit
from fewkeys.text.tokens import END, LONGEST_WORD, tokens

_REACH = 600  # characters
_LAST_WORD = re.compile(r"[\w'’-]*\w['’]?$")
_CHUNKS = re.compile(r"\S+|\n")


def finished_word(text: str, edit: Edit, *, is_pick: bool) -> str:
    """`text` is as it is after the edit."""
    if is_pick:
        return edit.text.strip()
    first = edit.text[:1]
    if edit.start != edit.end or not first or first.isalnum() or first in "'’-":
        return ""
    word = _LAST_WORD.search(text, max(edit.start - LONGEST_WORD, 0), edit.start)
    return word[0] if word else ""


def finished_sentence(text: str, edit: Edit) -> str:
    """A full stop ends one at once, unless it may be a number's. So does a line break."""
    last, end = edit.text.rstrip(" ")[-1:], edit.start + len(edit.text.rstrip(" "))
    if not last or last not in ".?!\n" or text[end - 2 : end - 1] in (".", "?", "!", "\n"):
        return ""
    if last != "\n" and (
        text[end - 2 : end - 1].isdigit() or not _ends(text[:end].rsplit(None, 1)[-1])
    ):
        return ""
    return text[sentence_start(text, end - 1) : end].strip()


def sentence_start(text: str, position: int) -> int:
    """Of the sentence that a position is in, or that has just ended there."""
    start = first = max(position - _REACH, 0)
    stop = first + len(text[first:position].rstrip(" "))
    for chunk in _CHUNKS.finditer(text, first, stop):
        if chunk.end() < stop and (chunk[0] == "\n" or _ends(chunk[0])):
            start = chunk.end()
    is_next = text[position : position + 1].strip() and position > stop and _ends(text[start:stop])
    return position if is_next or text[stop - 1 : stop] == "\n" else start + _spaces_at(text, start)


def _ends(text: str) -> bool:
    return tokens(text)[-1:] == [END]


def _spaces_at(text: str, position: int) -> int:
    piece = text[position : position + _REACH]
    return len(piece) - len(piece.lstrip())
