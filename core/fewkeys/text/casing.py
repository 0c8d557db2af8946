"""Letter case: what the typed case says about the word, and how a word is shown to match it."""

from enum import Enum, auto

from fewkeys.text.cursor import Cursor
from fewkeys.text.languages import Language


class Shape(Enum):
    """What is known of the coming word's case."""

    OPEN = auto()  # nothing: no letter is typed, or a capital is due anyway
    LOWER = auto()
    CAPITAL = auto()
    UPPER = auto()


def typed_shape(cursor: Cursor) -> Shape:
    typed = cursor.typed
    if not typed or is_shouting(cursor):
        return Shape.OPEN
    if len(typed) > 1 and typed.isupper() and typed[1].isalpha():
        return Shape.UPPER
    if cursor.opens_sentence:
        return Shape.OPEN
    return Shape.CAPITAL if typed[0].isupper() else Shape.LOWER


def is_shouting(cursor: Cursor) -> bool:
    """Whether the sentence has been going on in capitals, and the typed letters agree."""
    latest = cursor.history[-1]
    if not latest.isupper() or cursor.typed != cursor.typed.upper():
        return False
    earlier = cursor.history[-2] if len(cursor.history) > 1 else ""
    return earlier.isupper() and len(earlier + latest) > 4


def in_typed_case(text: str, cursor: Cursor, language: Language, automatic_capital: bool) -> str:
    """A word or phrase in its usual spelling, with the capitals that the typist asks for."""
    typed = cursor.typed
    if is_shouting(cursor):
        return language.upper(text)
    if typed_shape(cursor) is Shape.UPPER and not text.startswith(typed):  # CDs stays CDs
        return language.upper(text)
    wants_capital = typed[:1].isupper() or (automatic_capital and cursor.opens_sentence)
    if wants_capital and not text[1:2].isupper():  # iPhone stays iPhone
        return language.capitalise(text)
    return text
