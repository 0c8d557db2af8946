"""JSON objects that carry their format's version. A newer Fewkeys' file is never written over."""

import json
from collections.abc import Mapping
from contextlib import suppress
from pathlib import Path
from typing import Any

from fewkeys.errors import FewkeysError
from fewkeys.storage.atomic import replacing

Fields = dict[str, Any]


class NewerFormatError(FewkeysError):
    def __init__(self, path: Path, fields: Fields) -> None:
        super().__init__(
            f"{path} is from a newer Fewkeys, and is left as it is: "
            "update Fewkeys, or move the file away"
        )
        self.fields = fields


def encode(fields: Mapping[str, Any], version: int, indent: int | None = None) -> bytes:
    return json.dumps({"version": version, **fields}, indent=indent).encode()


def decode(data: bytes, version: int, path: Path) -> Fields:
    """Raises ValueError if the data is damaged, and NewerFormatError."""
    try:
        fields = json.loads(data)
    except RecursionError as error:
        raise ValueError("it is nested too deeply") from error
    if not isinstance(fields, dict):
        raise ValueError("it is not an object")
    found = fields.pop("version", version)
    if isinstance(found, int) and version < found < 2**31:  # anything else is damage
        raise NewerFormatError(path, fields)
    return fields


def read(path: Path, version: int) -> Fields:
    return decode(path.read_bytes(), version, path)


def write(path: Path, fields: Mapping[str, Any], version: int, indent: int | None = None) -> None:
    """Replace the file with one that only its owner can read, or raise NewerFormatError."""
    with suppress(OSError, ValueError):
        read(path, version)
    with replacing(path, private=True) as file:
        file.write(encode(fields, version, indent))


def problems(path: Path, version: int) -> list[str]:
    """What to tell the person, if the file is from a newer Fewkeys."""
    try:
        with suppress(OSError, ValueError):
            read(path, version)
    except NewerFormatError as error:
        return [str(error)]
    return []
