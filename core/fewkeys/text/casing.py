"""Letter case: what the typed case says about the word, and how a word is shown to match it."""

from typing import Literal

from fewkeys.text.languages import Language
from fewkeys.text.tokens import START

Shape = Literal["open", "lower", "capital", "upper", "shouted"]
"""`open` tells nothing, as no letter is typed or a capital is due anyway. Nor does `shouted`."""


def typed_shape(typed: str, history: tuple[str, ...]) -> Shape:
    latest = history[-1]
    if latest.isupper() and typed == typed.upper():
        earlier = history[-2] if len(history) > 1 else ""
        if earlier.isupper() and len(earlier + latest) > 4:
            return "shouted"
    if typed.isupper() and typed[1:2].isalpha():
        return "upper"
    if not typed or latest == START:
        return "open"
    return "capital" if typed[0].isupper() else "lower"


def in_typed_case(text: str, typed: str, shape: Shape, language: Language, capital: bool) -> str:
    """A word or phrase with the capitals that the typist asks for, or with a `capital` anyway."""
    if shape == "shouted" or (shape == "upper" and not text.startswith(typed)):  # CDs stays CDs
        return language.upper(text)
    if (capital or typed[:1].isupper()) and not text[1:2].isupper():  # iPhone stays iPhone
        return language.capitalise(text)
    return text
