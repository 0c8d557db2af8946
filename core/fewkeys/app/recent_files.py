"""The files that were opened or saved last. The list is a convenience, so damage is silent."""

import os
from contextlib import suppress
from pathlib import Path

from fewkeys.storage import atomic, folders, versioned
from fewkeys.storage.versioned import NewerFormatError

FORMAT_VERSION = 1
MOST = 9


def files() -> list[Path]:
    """Latest first."""
    try:
        names = versioned.read(_path(), FORMAT_VERSION)["files"]
        return [Path(name) for name in names[:MOST] if b"\0" not in os.fsencode(name)]
    except (OSError, ValueError, LookupError, TypeError, NewerFormatError):
        return []


def add(path: Path) -> None:
    names = [str(each) for each in dict.fromkeys([path, *files()])][:MOST]
    with suppress(OSError, NewerFormatError):
        folders.make_private(folders.home())
        versioned.write(_path(), {"files": names}, FORMAT_VERSION)


def problems() -> list[str]:
    return versioned.problems(_path(), FORMAT_VERSION)


def erase_all(home: Path | None = None) -> None:
    atomic.delete(_path(home))


def _path(home: Path | None = None) -> Path:
    return (home or folders.home()) / "recent.json"
