"""Rejoining paragraphs that were wrapped at a fixed width.

In wrapped text, a line that stops in mid-sentence is nearly always full: the next word would not
have fitted. In text with a message on each line, such lines have any length.
"""

import re
from collections.abc import Sequence
from itertools import pairwise

WIDTHS = range(36, 161)
_SAMPLE = 1 << 14
_NEARLY = 0.9  # proportional type and `fmt` leave lines a little short
_SENTENCE_END = re.compile(r"""[.!?…]["'”’»)\]]*$""")
_BROKEN_AT_HYPHEN = re.compile(r"\S-$")


def wrapping_width(text: str) -> int | None:
    """The width at which the text is wrapped, if it is."""
    start = max(0, len(text) - _SAMPLE) // 2  # past any title page and contents
    lines = [line.rstrip() for line in text[start : start + _SAMPLE].split("\n")]
    breaks = [pair for pair in pairwise(lines) if all(pair) and not _ends_sentence(pair[0])]
    if not breaks or not any(map(_ends_sentence, lines)):
        return None
    width = full_length([line for line, _ in breaks])
    if width not in WIDTHS:
        return None
    after_full = [after for line, after in breaks if _reach(line, after) > width * _NEARLY]
    continuations = sum(not after.lstrip()[0].isupper() for after in after_full)
    overlong = sum(len(line) > width * 1.2 for line in lines)
    is_wrapped = (
        len(after_full) > max(len(breaks) / 2, overlong * 3)
        and continuations >= len(after_full) / 3
    )
    return width if is_wrapped else None


def full_length(lines: Sequence[str]) -> int:
    """How long a full line is. A few may be longer, holding an address or a row of a table."""
    return sorted(map(len, lines))[len(lines) * 9 // 10]


def unwrap(text: str, width: int) -> str:
    """The text with a paragraph on each line."""
    lines = [line.rstrip() for line in text.split("\n")]
    parts = [lines[0]]
    for line, after in pairwise(lines):
        if line and after and _runs_on(line, after, width):
            parts += "" if _BROKEN_AT_HYPHEN.search(line[-2:]) else " ", after.lstrip()
        else:
            parts += "\n", after
    return "".join(parts)


def _runs_on(line: str, after: str, width: int) -> bool:
    reach = _reach(line, after)
    if _ends_sentence(line):
        return reach > width >= len(line) * _NEARLY
    return reach > width * (0.5 if after.lstrip()[0].islower() else _NEARLY)


def _reach(line: str, after: str) -> int:
    """How long the line would be with the next word on it."""
    return len(line) + 1 + len(after.split(maxsplit=1)[0])


def _ends_sentence(line: str) -> bool:
    return line.endswith(".") or bool(_SENTENCE_END.search(line[-4:]))
