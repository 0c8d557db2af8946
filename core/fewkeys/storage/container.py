"""The index file as a container: a JSON header and named, aligned arrays under one checksum."""

import io
import json
import mmap
import struct
import sys
import zlib
from collections.abc import Callable, Mapping
from pathlib import Path
from typing import Any, BinaryIO

import numpy as np
from numpy.typing import NDArray

from fewkeys.errors import FewkeysError, reason
from fewkeys.storage.atomic import replacing

MAGIC = b"FEWKEYS\x1a"
FORMAT_VERSION = 1
_PREAMBLE = struct.Struct("<8sIIQQ")  # magic, version, CRC-32 of the rest, header size, file size
_ALIGNMENT = 64
_DTYPES = ("|u1", "<u2", "<u4", "<f4")

Header = dict[str, Any]
Sections = Mapping[str, NDArray[Any]]


class BadIndexError(FewkeysError):
    def __init__(self, path: Path, fault: str, remedy: str = "build or copy it again") -> None:
        super().__init__(f"{path} {fault}: {remedy}")


def write(
    path: Path, header: Header, sections: Sections, before_swap: Callable[[], object] = tuple
) -> None:
    """Write a new file and swap it in, as changing a mapped file would kill its readers."""
    table = [[name, array.dtype.str, array.size] for name, array in sections.items()]
    encoded = json.dumps(header | {"sections": table}, sort_keys=True).encode()
    parts: list[bytes | memoryview] = [encoded]
    size = _PREAMBLE.size + len(encoded)
    for array in sections.values():
        padding = bytes(-size % _ALIGNMENT)
        parts += padding, np.ascontiguousarray(array).data
        size += len(padding) + array.nbytes
    checksum = 0
    for part in parts:
        checksum = zlib.crc32(part, checksum)
    try:
        with replacing(path, mapped=True) as file:
            file.write(_PREAMBLE.pack(MAGIC, FORMAT_VERSION, checksum, len(encoded), size))
            file.writelines(parts)
            file.flush()
            before_swap()
    except OSError as error:
        raise FewkeysError(
            f"cannot write {path} ({reason(error)}): free some space or choose another place"
        ) from error


def read(path: Path) -> tuple[Header, Sections]:
    """Check a file and map it. It stays mapped for as long as any of its arrays is in use."""
    try:
        with path.open("rb") as file:
            header_size = _verify(file, path)
            mapping = _map(file)
    except OSError as error:
        remedy = "check the path, or make it with `fewkeys index build`"
        raise BadIndexError(path, f"cannot be opened ({reason(error)})", remedy) from error
    try:
        return _unpack(mapping, header_size)
    except (ValueError, LookupError, TypeError, OverflowError, RecursionError) as error:
        raise BadIndexError(path, "has a damaged header") from error


def _verify(file: BinaryIO, path: Path) -> int:
    preamble = file.read(_PREAMBLE.size)
    if not preamble:
        raise BadIndexError(path, "is empty")
    if not MAGIC.startswith(preamble[: len(MAGIC)]):
        raise BadIndexError(path, "is not a Fewkeys index", "make one with `fewkeys index build`")
    if len(preamble) < _PREAMBLE.size:
        raise BadIndexError(path, "is cut short")
    _, version, expected_checksum, header_size, expected_size = _PREAMBLE.unpack(preamble)
    if version > FORMAT_VERSION:
        remedy = "upgrade Fewkeys, or build it again with this version"
        raise BadIndexError(path, f"is in a newer format ({version})", remedy)
    checksum = 0
    while block := file.read(1 << 18):  # not through the map, which would keep it all resident
        checksum = zlib.crc32(block, checksum)
    if file.tell() < expected_size:
        raise BadIndexError(path, "is cut short")
    if (version, checksum, file.tell()) != (FORMAT_VERSION, expected_checksum, expected_size):
        raise BadIndexError(path, "is damaged")
    return int(header_size)


def _map(file: io.BufferedReader) -> mmap.mmap:
    if sys.platform != "win32":
        return mmap.mmap(file.fileno(), 0, access=mmap.ACCESS_READ)
    copy = mmap.mmap(-1, file.tell())  # Windows can neither replace nor delete a mapped file
    file.seek(0)
    file.readinto(copy)
    return copy


def _unpack(mapping: mmap.mmap, header_size: int) -> tuple[Header, Sections]:
    offset = _PREAMBLE.size + header_size
    header = dict(json.loads(mapping[_PREAMBLE.size : offset]))
    sections = {}
    for name, dtype, count in header.pop("sections"):
        if dtype not in _DTYPES or count < 0:
            raise ValueError(name)
        offset += -offset % _ALIGNMENT
        sections[name] = np.frombuffer(mapping, dtype, count, offset)
        offset += sections[name].nbytes
    if offset != len(mapping):
        raise ValueError("the sections do not fill the file")
    return header, sections
