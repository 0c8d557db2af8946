"""Where each character of a text came from, kept as one byte a character."""

import re
from collections.abc import Iterator

FOREIGN, TYPED, LEARNED, PRIVATE = range(4)
"""Opened or pasted; typed and yet to be learned; typed and learned; written in private."""

_PRIVATE_ONLY = bytes(origin if origin == PRIVATE else FOREIGN for origin in range(256))
_RUNS = {origin: re.compile(b"%c+" % origin) for origin in (TYPED, LEARNED, PRIVATE)}
_TELLING_LENGTH = 6  # a shorter stretch turns up in other text by chance


def runs(origins: bytes | bytearray, origin: int) -> Iterator[tuple[int, int]]:
    """The start and end of each stretch of one origin."""
    end = 0
    while run := _RUNS[origin].match(origins, max(origins.find(origin, end), end)):
        end = run.end()
        yield run.span()


def private_only(origins: bytes | bytearray) -> bytes:
    return bytes(origins.translate(_PRIVATE_ONLY))


class Removals:
    """Private text that left a document, to know it again if it returns from who knows where."""

    def __init__(self) -> None:
        self._removed: list[tuple[str, bytes]] = []
        self._latest_start = -1

    def note(self, start: int, text: str, origins: bytes) -> None:
        if PRIVATE not in origins:
            return
        if len(text) == 1 and self._removed and self._latest_start - start in (0, 1):
            pieces = [self._removed.pop(), (text, origins)]  # Delete or Backspace again
            first, second = pieces if start == self._latest_start else reversed(pieces)
            text, origins = first[0] + second[0], first[1] + second[1]
        self._removed.append((text, origins))
        self._latest_start = start

    def pasted(self, text: str, document: str, origins: bytearray) -> bytes:
        """Which characters of a text were cut or copied from what was written in private."""
        sources = [(document, bytes(origins))] if PRIVATE in origins else []
        sources += reversed(self._removed)
        found = bytearray(len(text))
        for source, marks in sources:
            for start, end in runs(marks, PRIVATE):
                at = source.find(text, max(start - len(text) + 1, 0), end + len(text) - 1)
                if at >= 0:
                    return private_only(marks[at : at + len(text)])
                for line in source[start:end].splitlines():
                    _mark_private(line.strip(), text, found)
            if len(source) >= _TELLING_LENGTH and (at := text.find(source)) >= 0:
                found[at : at + len(source)] = private_only(marks)
        return bytes(found)


def _mark_private(secret: str, text: str, origins: bytearray) -> None:
    at = text.find(secret) if len(secret) >= _TELLING_LENGTH else -1
    while at >= 0:
        origins[at : at + len(secret)] = bytes([PRIVATE]) * len(secret)
        at = text.find(secret, at + len(secret))
