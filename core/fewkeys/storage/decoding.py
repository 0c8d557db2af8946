"""The one place where bytes become text. chardet decides what they are."""

import codecs
import re
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from fewkeys.errors import FewkeysError

# With more code pages to choose from, chardet reads a short note's "café" as Greek or Arabic.
_ENCODINGS = ("ascii", "utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "cp1252", "cp1251")
# Hidden from chardet, for which one NUL or Ctrl-Z in a hundred bytes marks a binary file.
_STRAY_NULS = re.compile(rb"\0(?<=[ -~\r\n]{2}.)\0{0,3}")


class NotTextError(FewkeysError):
    def __init__(self) -> None:
        super().__init__("it is not a text file")


class Decoded(NamedTuple):
    text: str
    encoding: str
    """A codec's name. Encoding with it puts back a byte-order mark, if there was one."""


def decode(data: bytes) -> Decoded:
    """A whole file's text. Line ends and accents stay as they are."""
    encoding = _encoding_of(data)
    return Decoded(data.decode(encoding, "replace"), "utf-8" if encoding == "ascii" else encoding)


def decode_stream(pieces: Iterable[bytes]) -> Iterator[Decoded]:
    """The text of a long file, piece by piece.

    Only Unicode holds for later pieces, so one bad byte early on cannot garble all the rest.
    """
    encoding = "ascii"
    for piece in pieces:
        if not encoding.startswith("utf"):
            encoding = _encoding_of(piece)
            decoder = codecs.getincrementaldecoder(encoding)("replace")
        yield Decoded(decoder.decode(piece), encoding)


def _encoding_of(data: bytes) -> str:
    import chardet

    encoding = chardet.detect(
        _STRAY_NULS.sub(b" ", data.replace(b"\x1a", b" ")),
        max_bytes=len(data) + 1,
        include_encodings=_ENCODINGS,
        prefer_superset=False,
        compat_names=False,
    )["encoding"]
    if encoding is None:
        raise NotTextError
    return encoding
