"""Which of AT-SPI's objects may be read. The numbers are those of its enumerations."""

from collections.abc import Mapping, Sequence
from enum import IntFlag

from fewkeys.everywhere.backend import Role


class State(IntFlag):
    ACTIVE = 1 << 1
    EDITABLE = 1 << 7
    FOCUSED = 1 << 12
    MULTI_LINE = 1 << 17
    SHOWING = 1 << 25
    SINGLE_LINE = 1 << 26
    VISIBLE = 1 << 30
    MANAGES_DESCENDANTS = 1 << 31


ROOT_PANE = 46
_FRAME, _PASSWORD_TEXT, _TERMINAL, _ENTRY = 23, 40, 60, 79
_INLINE = {61, 88, 116, 119, 120, 126, 127}  # text, link, static, scripts, insertion, mark
# A program may draw an editor of its own in one of these.
_UNTELLING = {0, 6, 15, 17, 20, 39, 67, 69}
_WEB_TERMINAL = "xterm-helper-textarea"


def states(words: Sequence[int] | None) -> State:
    return State(words[0] if words else 0)


def classify(role: int, state: State, attributes: Mapping[str, str]) -> Role:
    """The password role is not enough: every field that hid a password without it had one line."""
    if role == _PASSWORD_TEXT:
        return Role.PASSWORD
    if role == _TERMINAL or _WEB_TERMINAL in attributes.get("class", ""):
        return Role.TERMINAL
    if role == _FRAME:  # for a moment, as while a menu has the keys
        return Role.UNKNOWN
    if State.EDITABLE not in state:
        return Role.NO_TEXT if role in _UNTELLING else Role.NOT_EDITABLE
    tag = attributes.get("tag")
    is_prose = tag != "input" if tag else State.MULTI_LINE in state
    return Role.PROSE if is_prose else Role.LINE


def is_part_of_prose(role: int, state: State) -> bool:
    """Whether an object inside a prose field is a paragraph or the like, and no field itself."""
    return role not in (_PASSWORD_TEXT, _TERMINAL, _ENTRY) and State.SINGLE_LINE not in state


def is_inline(role: int) -> bool:
    return role in _INLINE
