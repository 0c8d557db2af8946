"""The files that were opened or saved last. The list is a convenience, so its faults are silent."""

import json
import os
from contextlib import suppress
from pathlib import Path

from fewkeys.storage import folders
from fewkeys.storage.atomic import replacing

FORMAT_VERSION = 1
MOST = 9


def files() -> list[Path]:
    """Latest first."""
    try:
        names = json.loads(_path().read_bytes())["files"]
        return [Path(name) for name in names[:MOST] if b"\0" not in os.fsencode(name)]
    except (OSError, ValueError, LookupError, TypeError, RecursionError):
        return []


def add(path: Path) -> None:
    names = [str(each) for each in dict.fromkeys([path, *files()])][:MOST]
    with suppress(OSError):
        folders.make_private(folders.home())
        with replacing(_path(), private=True) as file:
            file.write(json.dumps({"version": FORMAT_VERSION, "files": names}).encode())


def erase_all() -> None:
    _path().unlink(missing_ok=True)


def _path() -> Path:
    return folders.home() / "recent.json"
