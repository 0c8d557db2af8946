"""The text around the caret of a vetted field, and where that caret is.

Programs disagree on how many places an emoji takes, so no offset is worked out from a text.
"""

from collections.abc import Sequence
from typing import NamedTuple

from fewkeys.errors import FewkeysError
from fewkeys.everywhere.backend import AFTER_CARET, Rectangle, Text, read_start
from fewkeys_desktop.backends.linux import roles
from fewkeys_desktop.backends.linux.bus import Accessible, Bus, NoAnswerError

SCREEN, WINDOW = 0, 1
"""What coordinates count from."""

_EMBEDDED = "\ufffc"
_DEEPEST = 12
_TALLEST_FIRST_LINE = 48  # pixels
# Firefox pads an emoji with U+FEFF, and a page keeps a trailing space as U+00A0.
_PLAIN = str.maketrans({"\ufeff": None, "\xa0": " ", "\u2029": "\n", "\u2028": "\n"})


class Caret(NamedTuple):
    owner: Accessible
    offset: int
    block: Accessible
    """The field, or the paragraph in it."""
    text: Text


def read_caret(bus: Bus, field: Accessible) -> Caret | None:
    """None if there is no caret, or a selection. In a web page's editor it is in a descendant."""
    owner = block = field
    outer = Text("", "")
    for _ in range(_DEEPEST):
        offset, count, selections = bus.ask_all(
            owner.get("Text.CaretOffset"),
            owner.get("Text.CharacterCount"),
            owner.call("Text.GetNSelections"),
        )
        if offset is None or count is None or not 0 <= offset <= count:
            return None
        if selections and len(set(bus.ask(owner.call("Text.GetSelection", "i", 0)))) > 1:
            return None
        start = read_start(offset)
        before, after = bus.ask_all(
            owner.call("Text.GetText", "ii", start, offset),
            owner.call("Text.GetText", "ii", offset, min(offset + AFTER_CARET, count)),
        )
        if before is None or after is None:
            return None
        before = before if offset else ""
        after = after if offset < count else ""
        inner = after[:1] == _EMBEDDED and _holder_of_caret(bus, owner, offset)
        if inner:
            after = after[1:]
        elif inner := before[-1:] == _EMBEDDED and _holder_of_caret(bus, owner, offset - 1):
            before = before[:-1]
        outer = Text(outer.before + before, after + outer.after, outer.is_clipped or start > 0)
        if not inner:
            plain = Text(outer.before.translate(_PLAIN), outer.after.translate(_PLAIN), outer[2])
            return Caret(owner, offset, block, plain)
        owner, role = inner
        if not roles.is_inline(role):
            block, outer = owner, Text("", "")
    return None


def caret_rectangle(bus: Bus, caret: Caret, origin: int) -> Rectangle | None:
    """Few programs say where the caret is. Most say where a character is."""
    owner, offset = caret.owner, caret.offset
    extents = bus.ask_all(
        owner.call("Text.GetCharacterExtents", "iu", offset, origin),
        owner.call("Text.GetCharacterExtents", "iu", max(offset - 1, 0), origin),
        owner.call("Component.GetExtents", "u", origin),
    )
    following, previous, whole = map(rectangle, extents)
    opens_line = caret.text.before[-1:] in ("", "\n")
    if previous and not opens_line:
        return previous._replace(x=previous.x + previous.width, width=1)
    is_whole = following and whole and following.height >= whole.height  # an empty field
    if following and not is_whole and not (offset and previous and following.y <= previous.y):
        return following._replace(width=1)
    if previous and whole and offset:
        return Rectangle(whole.x, previous.y + previous.height, 1, previous.height)
    return whole and whole._replace(width=1, height=min(whole.height, _TALLEST_FIRST_LINE))


def gap_below_content(bus: Bus, field: Accessible, whole: Rectangle) -> int:
    """Until the pointer has crossed it, Writer places everything too high by its menu bar."""
    for _ in range(_DEEPEST):
        role, parent = bus.ask_all(field.call("Accessible.GetRole"), field.get("Accessible.Parent"))
        if role == roles.ROOT_PANE or not parent:
            break
        field = Accessible(*parent)
    content = rectangle(bus.ask_all(field.call("Component.GetExtents", "u", SCREEN))[0])
    gap = whole.y + whole.height - content.y - content.height if content else 0
    return gap if 0 < gap <= _TALLEST_FIRST_LINE else 0


def rectangle(extents: Sequence[int] | None) -> Rectangle | None:
    return Rectangle(*extents) if extents and extents[3] > 0 else None


def erase_directly(bus: Bus, caret: Caret, before: int, after: int) -> Caret:
    """Through EditableText. The range is checked by its text, as its offsets are a guess."""
    owner, text = caret.owner, caret.text
    start, end = caret.offset - before, caret.offset + after
    expected = text.before[len(text.before) - before :] + text.after[:after]
    if bus.ask(owner.call("Text.GetText", "ii", start, end)).translate(_PLAIN) != expected:
        raise FewkeysError("that word cannot be changed safely here")
    bus.ask(owner.call("EditableText.DeleteText", "ii", start, end))
    return caret._replace(offset=start)


def write_directly(bus: Bus, caret: Caret, text: str) -> None:
    owner = caret.owner
    count = bus.ask(owner.get("Text.CharacterCount"))
    bus.ask(owner.call("EditableText.InsertText", "isi", caret.offset, text, len(text.encode())))
    if bus.ask(owner.get("Text.CaretOffset")) == caret.offset:  # some leave it in front
        added = bus.ask(owner.get("Text.CharacterCount")) - count
        bus.ask_all(owner.call("Text.SetCaretOffset", "i", caret.offset + added))


def _holder_of_caret(bus: Bus, parent: Accessible, offset: int) -> tuple[Accessible, int] | None:
    """The object embedded at an offset, with its role, if the caret is in it."""
    try:
        if (number := bus.ask(parent.call("Hypertext.GetLinkIndex", "i", offset))) < 0:
            return None
        link = Accessible(*bus.ask(parent.call("Hypertext.GetLink", "i", number)))
        child = Accessible(*bus.ask(link.call("Hyperlink.GetObject", "i", 0)))
    except NoAnswerError:
        return None
    role, state, caret = bus.ask_all(
        child.call("Accessible.GetRole"),
        child.call("Accessible.GetState"),
        child.get("Text.CaretOffset"),
    )
    if role is None or caret is None or caret < 0:
        return None
    if not roles.is_part_of_prose(role, roles.states(state)):
        raise NoAnswerError
    return child, role
