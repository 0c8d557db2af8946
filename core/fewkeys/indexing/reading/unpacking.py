"""Decompression, and the limit on what one file may unpack to."""

import bz2
import gzip
import io
import lzma
from collections.abc import Callable
from typing import IO, Any
from zipfile import ZIP_DEFLATED, ZIP_STORED, ZipFile, ZipInfo

from fewkeys.errors import FewkeysError

MOST_UNPACKED = 8 * 10**9
MOST_GROWTH = 100
ALWAYS_ALLOWED = 50 * 10**6
MOST_NESTING = 4
LARGEST_DOCUMENT = 500 * 10**6
_DECOMPRESSORS: dict[bytes, Callable[[IO[bytes]], Any]] = {
    b"\x1f\x8b": gzip.open,
    b"\xfd7zXZ\0": lzma.open,
    **{b"BZh%d1AY&SY" % level: bz2.open for level in range(1, 10)},
}


class OverLimitError(Exception):
    """Refuses the whole file, however deep inside it the cause lies."""


class UnpackLimit:
    """Limits the ratio of bytes unpacked from a file to bytes read from it.

    So a zip bomb is refused in its first megabytes, though most formats do not say their size.
    """

    def __init__(self) -> None:
        self._packed = self._unpacked = 0

    def packed(self, file: IO[bytes]) -> io.BufferedReader:
        return io.BufferedReader(_Metered(file, self._count_packed, file.seekable()))

    def unpacked(self, file: IO[bytes]) -> io.BufferedReader:
        """The result cannot seek, as that would unpack the skipped bytes without counting them."""
        return io.BufferedReader(_Metered(file, self.count_unpacked, False))

    def _count_packed(self, size: int) -> None:
        self._packed += size

    def count_unpacked(self, size: int) -> None:
        self._unpacked += size
        check_growth(self._packed, self._unpacked)


def check_growth(packed: int, unpacked: int) -> None:
    if unpacked > min(MOST_UNPACKED, max(ALWAYS_ALLOWED, packed * MOST_GROWTH)):
        raise OverLimitError(
            f"it unpacks past the limit of {MOST_GROWTH} times its size or "
            f"{MOST_UNPACKED // 10**9} GB; unpack it yourself if you trust it"
        )


def decompressor(file: io.BufferedReader) -> IO[bytes] | None:
    """What is inside a gzip, bzip2 or xz file, whatever its name."""
    start = file.peek()
    return next(
        (open_(file) for magic, open_ in _DECOMPRESSORS.items() if start.startswith(magic)), None
    )


class _Zip(ZipFile):
    """`zipfile` cuts a member to its stated size only after unpacking what it was asked for."""

    def open(self, name: str | ZipInfo, *args: Any, **options: Any) -> IO[bytes]:
        # With bzip2 or LZMA, it unpacks all that it has read, which may come to gigabytes.
        if self._member(name).compress_type not in (ZIP_STORED, ZIP_DEFLATED):
            raise FewkeysError("it is zipped by a method other than Deflate; unpack it yourself")
        return super().open(name, *args, **options)

    def read(self, name: str | ZipInfo, pwd: bytes | None = None) -> bytes:
        with self.open(name, pwd=pwd) as file:
            return file.read(self._member(name).file_size + 1)  # to its end, and its checksum

    def _member(self, name: str | ZipInfo) -> ZipInfo:
        return self.getinfo(name) if isinstance(name, str) else name


def open_zip(file: IO[bytes]) -> ZipFile:
    """A zip file says how large its members are, and is held to that."""
    packed = file.seek(0, io.SEEK_END)
    archive = _Zip(file)
    check_growth(packed, sum(member.file_size for member in archive.infolist()))
    return archive


def read_whole(file: IO[bytes]) -> bytes:
    """Read a document that can only be parsed in memory, unless it is too large."""
    data = file.read(LARGEST_DOCUMENT + 1)
    check_document_size(len(data))
    return data


def check_document_size(size: int) -> None:
    if size > LARGEST_DOCUMENT:
        raise OverLimitError(
            f"it is over the limit of {LARGEST_DOCUMENT // 10**6} MB; save it as plain text"
        )


class _Metered(io.RawIOBase):
    def __init__(self, file: IO[bytes], count: Callable[[int], None], seekable: bool) -> None:
        self._file, self._count, self._seekable = file, count, seekable

    def readable(self) -> bool:
        return True

    def seekable(self) -> bool:
        return self._seekable

    def seek(self, offset: int, whence: int = io.SEEK_SET) -> int:
        return self._file.seek(offset, whence)

    def readinto(self, buffer: Any) -> int:
        data = self._file.read(min(len(buffer), 1 << 20))
        self._count(len(data))
        buffer[: len(data)] = data
        return len(data)
