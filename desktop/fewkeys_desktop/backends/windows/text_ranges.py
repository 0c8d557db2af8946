"""Reading around a caret through UI Automation's text ranges, which have no offsets."""

from typing import Any

from fewkeys.everywhere.backend import AFTER_CARET, BEFORE_CARET, Rectangle, Text
from fewkeys_desktop.backends.windows import text

_START, _END = 0, 1
_CHARACTER = 0


def selection(pattern: Any) -> Any:
    ranges = pattern.GetSelection()
    return ranges.GetElement(0) if ranges and ranges.Length == 1 else None


def is_caret_in(whole: Any, selected: Any) -> bool:
    return bool(
        selected.CompareEndpoints(_START, selected, _END) == 0
        and selected.CompareEndpoints(_START, whole, _START) >= 0
        and selected.CompareEndpoints(_END, whole, _END) <= 0
    )


def text_around(whole: Any, caret: Any) -> Text:
    """Counting back by characters is slow, so only a long text is counted."""
    head, tail = caret.Clone(), caret.Clone()
    head.MoveEndpointByRange(_START, whole, _START)
    tail.MoveEndpointByRange(_END, whole, _END)
    before = head.GetText(text.UNIT * BEFORE_CARET) or ""  # enough even if all are emoji
    if is_clipped := len(before) >= BEFORE_CARET:
        head = caret.Clone()
        head.MoveEndpointByUnit(_START, _CHARACTER, -BEFORE_CARET)
        if head.CompareEndpoints(_START, whole, _START) < 0:  # in a page, it can leave its field
            head.MoveEndpointByRange(_START, whole, _START)
        before = head.GetText(-1) or ""
    return text.plain(before, tail.GetText(AFTER_CARET) or "", is_clipped)


def rectangle(caret: Any, found: Text) -> Rectangle | None:
    """Some programs give none for an empty range. The character before it has one."""
    edges = caret.GetBoundingRectangles()
    if not edges and found.before[-1:] not in ("", "\n"):
        previous = caret.Clone()
        previous.MoveEndpointByUnit(_START, _CHARACTER, -1)
        edges = previous.GetBoundingRectangles()
    if not edges:
        return None
    x, y, width, height = map(round, edges[-4:])
    return Rectangle(x + width, y, 1, height) if height > 0 else None
