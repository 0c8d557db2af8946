"""The one place where bytes become text.

A byte-order mark, or sound UTF-8, leaves no doubt. After those come the person's choice, what the
file declares, and chardet's guess.
"""

import codecs
import re
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from fewkeys.errors import FewkeysError
from fewkeys.storage.encodings import CODE_PAGES, codec, declared_in, marked_in, title

_UNICODE = ("ascii", "utf-8", "utf-16-le", "utf-16-be", "utf-32-le", "utf-32-be")
_CONTROLS = bytes([*range(1, 9), *range(14, 32)])
_ALL_BUT_CONTROLS = bytes(set(range(256)) - set(_CONTROLS))
_MOST_STRAY_KINDS = 6  # a binary file has nearly all of them
# In UTF-16, a NUL is next to another, or next but one.
_STRAY_NULS = re.compile(rb"\0(?:(?<=[\t\n\r -\xff]{2}.)\0*|(?<=\A.)(?=[\t\n\r -\xff]{2}))")
_LONG_ASCII_LEAD = re.compile(rb"\A([\t-~]{1024})[\t-~]{4096,}(?=[\t-~]{64})")


class NotTextError(FewkeysError):
    def __init__(self) -> None:
        super().__init__("it is not a text file")


class Decoded(NamedTuple):
    text: str
    encoding: str
    """A codec's name. Encoding with it puts back a byte-order mark, if there was one."""
    is_guess: bool = False
    has_bad_bytes: bool = False

    def doubt(self, name: object) -> str | None:
        """What the person should be told, if the text of this file may be wrong."""
        if self.is_guess:
            return f"{name} was read as {title(self.encoding)}, which is a guess"
        if self.has_bad_bytes:
            return f"{name} was read as {title(self.encoding)}, but has bytes that are not"
        return None


def decode(data: bytes, chosen: str | None = None, declared: str | None = None) -> Decoded:
    """A whole file's text. Line ends and accents stay as they are."""
    encoding, is_guess = encoding_of(data, chosen, declared)
    encoding = "utf-8" if encoding == "ascii" else encoding
    try:
        return Decoded(data.decode(encoding), encoding, is_guess)
    except UnicodeError:
        return Decoded(data.decode(encoding, "replace"), encoding, is_guess, True)


def decode_stream(pieces: Iterable[bytes], chosen: str | None = None) -> Iterator[Decoded]:
    """The text of a long file, piece by piece.

    No guessed code page holds for later pieces, so one bad byte cannot garble all the rest.
    """
    encoding, is_guess = "ascii", False
    for piece in pieces:
        if encoding == "ascii" or (is_guess and encoding in CODE_PAGES):
            encoding, is_guess = encoding_of(piece, chosen)
            decoder = codecs.getincrementaldecoder(encoding)()
        state = decoder.getstate()
        try:
            text = decoder.decode(piece)
        except UnicodeError:
            decoder.setstate(state)
            decoder.errors = "replace"
            text = decoder.decode(piece)
        yield Decoded(text, encoding, is_guess, decoder.errors == "replace")


def encoding_of(
    data: bytes, chosen: str | None = None, declared: str | None = None
) -> tuple[str, bool]:
    """A codec's name, and whether it is a guess."""
    import chardet

    named = codec(chosen) if chosen else declared or declared_in(data)
    if marked := marked_in(data):
        return marked, False
    if named and named.startswith(("utf-16", "utf-32")):
        return named, False
    evidence = _evidence(data)
    found = chardet.detect(
        evidence,
        max_bytes=len(evidence) + 1,
        include_encodings=(*_UNICODE, *CODE_PAGES),
        prefer_superset=False,
        compat_names=False,
    )["encoding"]
    if found is None or (found.startswith(("utf-16", "utf-32")) and not _is_legible(data, found)):
        raise NotTextError
    if data.isascii() and found in ("ascii", "utf-8", *CODE_PAGES):  # it may only mention one
        return named or "ascii", False
    if found == "utf-8":
        return found, False
    return named or found, not named


def _is_legible(data: bytes, encoding: str) -> bool:
    """chardet takes a binary file with many NULs for UTF-16."""
    words = data[:4096].decode(encoding, "replace").split()
    letters = "".join(words)
    unprintable = sum(not letter.isprintable() for letter in letters)
    return unprintable <= len(letters) / 20 and len(letters) <= 40 * len(words)


def _evidence(data: bytes) -> bytes:
    """What chardet is shown. It takes one control byte in a hundred for a binary file."""
    data = _STRAY_NULS.sub(b" ", data)
    if controls := data.translate(None, _ALL_BUT_CONTROLS):
        are_stray = b"\0" not in data and len(set(controls)) <= _MOST_STRAY_KINDS
        blanked = _CONTROLS if are_stray else b"\x1a\x1b"
        data = data.translate(bytes.maketrans(blanked, b" " * len(blanked)))
    # It tells code pages apart by the first 16 KB alone.
    return data if data.isascii() else _LONG_ASCII_LEAD.sub(rb"\1", data, count=1)
