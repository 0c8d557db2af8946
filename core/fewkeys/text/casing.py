"""Letter case: what the typed case says about the word, and how a word is shown to match it."""

import re
from itertools import takewhile
from typing import Literal

from fewkeys.text.languages import Language
from fewkeys.text.tokens import START

_LETTERS = re.compile(r"[^\W\d_]+")
_SHOUT_REACH = 40  # characters

Shape = Literal["open", "lower", "capital", "upper", "shouted"]
"""`open` tells nothing, as no letter is typed or a capital is due anyway. Nor does `shouted`."""


def typed_shape(typed: str, history: tuple[str, ...]) -> Shape:
    if typed.isupper() and typed[1:2].isalpha():
        return "upper"
    if not typed or history[-1] == START:
        return "open"
    return "capital" if typed[0].isupper() else "lower"


def is_shouting(before: str, typed: str, history: tuple[str, ...]) -> bool:
    """Whether the person is writing all in capitals, as the words before this one are."""
    if typed != typed.upper() or before[-3:].islower():
        return False
    words = list(takewhile(str.isupper, reversed(_LETTERS.findall(before[-_SHOUT_REACH:]))))
    letters = sum(map(len, words))
    if history[-1] != START:
        return len(words) > 1 and letters > 4
    # A new sentence needs more than a name such as NHS UK, and a new line may follow a heading.
    return len(words) > 1 and letters > 6 and before.rstrip(" ")[-1:].strip() != ""


def in_typed_case(text: str, typed: str, shape: Shape, language: Language, capital: bool) -> str:
    """A word or phrase with the capitals that the typist asks for, or with a `capital` anyway."""
    is_upper = shape == "upper" and typed.lower() != language.digraph
    if shape == "shouted" or (is_upper and not text.startswith(typed)):  # CDs stays CDs
        return language.upper(text)
    if (capital or typed[:1].isupper()) and not text[1:2].isupper():  # iPhone stays iPhone
        return language.capitalise(text)
    return text
