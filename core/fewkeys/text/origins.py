"""Where each character of a text came from, kept as one byte a character."""

import re
from collections import deque
from collections.abc import Iterator
from dataclasses import dataclass

FOREIGN, TYPED, LEARNED, PRIVATE = range(4)
"""Opened or pasted; typed and yet to be learned; typed and learned; written in private."""

_PRIVATE_ONLY = bytes(origin if origin == PRIVATE else FOREIGN for origin in range(256))
_RUNS = {origin: re.compile(b"%c+" % origin) for origin in (TYPED, PRIVATE)}
_TELLING_LENGTH = 6  # a shorter stretch turns up in other text by chance


def runs(origins: bytes | bytearray, origin: int) -> Iterator[tuple[int, int]]:
    """The start and end of each stretch of one origin."""
    end = 0
    while run := _RUNS[origin].match(origins, max(origins.find(origin, end), end)):
        end = run.end()
        yield run.span()


@dataclass
class _Removal:
    start: int
    text: str
    origins: bytes


class Removals:
    """What left a text, so that private words are known again when undo or paste returns them."""

    def __init__(self) -> None:
        self._private: deque[_Removal] = deque()
        self._latest: deque[_Removal] = deque(maxlen=200)

    def note(self, start: int, text: str, origins: bytes) -> None:
        last = self._latest[0] if self._latest else None
        was_private = last is not None and PRIVATE in last.origins
        if last and len(text) == 1 and start + 1 == last.start:  # Backspace again
            last.start, last.text, last.origins = start, text + last.text, origins + last.origins
        elif last and len(text) == 1 and start == last.start:  # Delete again
            last.text, last.origins = last.text + text, last.origins + origins
        else:
            last, was_private = _Removal(start, text, origins), False
            self._latest.appendleft(last)
        if PRIVATE in origins and not was_private:
            self._private.appendleft(last)

    def undone(self, start: int, text: str) -> bytes | None:
        """Which characters are private, if this very text was removed from this very place."""
        for removal in self._latest:
            offset = start - removal.start
            if offset >= 0 and removal.text.startswith(text, offset):
                return removal.origins[offset : offset + len(text)].translate(_PRIVATE_ONLY)
        return None

    def pasted(self, text: str, document: str, origins: bytearray) -> bytes:
        """Which characters of a text were cut or copied from what was written in private."""
        sources = [(document, bytes(origins))] if PRIVATE in origins else []
        sources += [(removal.text, removal.origins) for removal in self._private]
        found = bytearray(len(text))
        for source, marks in sources:
            for start, end in runs(marks, PRIVATE):
                at = source.find(text, max(start - len(text) + 1, 0), end + len(text) - 1)
                if at >= 0:
                    return marks[at : at + len(text)].translate(_PRIVATE_ONLY)
                for line in source[start:end].splitlines():
                    _mark_private(line.strip(), text, found)
        return bytes(found)


def _mark_private(secret: str, text: str, origins: bytearray) -> None:
    at = text.find(secret) if len(secret) >= _TELLING_LENGTH else -1
    while at >= 0:
        origins[at : at + len(secret)] = bytes([PRIVATE]) * len(secret)
        at = text.find(secret, at + len(secret))
