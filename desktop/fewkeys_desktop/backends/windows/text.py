"""Turning what Windows gives into plain text around a caret. Nothing here calls Windows."""

import re

from fewkeys.everywhere.backend import AFTER_CARET, BEFORE_CARET, Text, read_start

UTF_16, UNIT = "utf-16-le", 2
"""Windows counts in units of so many bytes, and an emoji takes two."""

_LINE_BREAK = re.compile("\r*\n|[\r\v\a\u2028\u2029]")  # Word ends a table's cell with \a
_HALF_CHARACTER = re.compile("[\ud800-\udfff]")
_EMBEDDED = "\ufffc"
_LANDMARK = 60  # characters


def plain(before: str, after: str, is_clipped: bool) -> Text:
    if before + after == _EMBEDDED:  # how Chromium shows an empty field
        return Text("", "")
    return Text(_plain(before), _plain(after), is_clipped)


def around_caret(content: str, length: int, caret: int) -> Text | None:
    """`length` and `caret` are a control's own counts. None if they do not fit its text.

    A rich edit gives a line break as CRLF and counts it as one. It may also count what it hides.
    """
    units = content.encode(UTF_16, "surrogatepass")
    if len(units) != length * UNIT:
        units = content.replace("\r\n", "\r").encode(UTF_16, "surrogatepass")
    if len(units) != length * UNIT or caret > length:
        return None
    start = read_start(caret)
    before = units[start * UNIT : caret * UNIT].decode(UTF_16, "ignore")
    after = units[caret * UNIT : (caret + AFTER_CARET) * UNIT].decode(UTF_16, "ignore")
    return plain(before, after, start > 0)


def with_steady_start(before: str, earlier: str) -> str:
    """Cut a clipped text where it began when last read, so that most keys leave its start alone.

    This stands in for `read_start` where there are no offsets.
    """
    step = read_start(BEFORE_CARET)
    landmark = earlier[:_LANDMARK]
    if len(landmark) < _LANDMARK or landmark not in before[: 2 * step]:
        landmark = before[step : step + _LANDMARK]
    return before[before.find(landmark) :]


def _plain(text: str) -> str:
    return _LINE_BREAK.sub("\n", _HALF_CHARACTER.sub("", text)).replace("\xa0", " ")
