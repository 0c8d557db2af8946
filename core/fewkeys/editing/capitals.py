"""The capitals that are given to typed letters, and when one turns out to be wrong."""

import re
from collections.abc import Callable

from fewkeys.text.cursor import read_cursor
from fewkeys.text.edits import Edit
from fewkeys.text.languages import ENGLISH, Language
from fewkeys.text.tokens import LONGEST_CHUNK, OPENERS

_PRONOUN = re.compile(r"""(?<![^\s"“(])i(?:['’](?:m|d|ll|ve))?(?=[,.?!]? $)""")
_ADDRESS_OR_OWN_CASE = re.compile(r"[\w.+-]*@|\w+://|(?i:www)\.|[\w-]+\.[a-z]|\w[A-Z][a-z]|\w\)")
_QUOTED_QUESTION = re.compile(r"""[?!]["”’'] $""")  # "she asked" may follow
_FIRST_WORD = re.compile(r"(\w+)\W")


def sentence_capital(text: str, position: int, key: str, language: Language) -> str | None:
    """The capital of a letter that has just been typed at a position, if it opens a sentence."""
    if len(key) != 1 or not key.islower() or text[position - 1 : position].strip(OPENERS).strip():
        return None
    if _QUOTED_QUESTION.search(text, max(position - 3, 0), position):
        return None
    cursor = read_cursor(text, position + 1, language)
    capital = language.upper(key)
    is_due = cursor.opens_sentence and cursor.is_prose and cursor.start == position
    return capital if is_due and len(capital) == 1 else None


def pronoun(text: str, position: int, language: Language) -> Edit | None:
    """The edit that makes `I` of an `i` whose space has just been typed."""
    found = language is ENGLISH and _PRONOUN.search(text, max(position - 7, 0), position)
    return Edit(found.start(), found.start() + 1, "I") if found else None


def is_unwanted(text: str, start: int, position: int, usual: Callable[[str], str]) -> bool:
    """Whether the capital at `start` has proved to begin an address, iPhone or a list's `a)`."""
    chunk = text[start : min(position, start + LONGEST_CHUNK)]
    if _ADDRESS_OR_OWN_CASE.match(chunk):
        return True
    word = _FIRST_WORD.fullmatch(chunk)
    spelling = usual(word[1].lower()) if word else ""
    return spelling[:1].islower() and not spelling.islower()
