"""Temporary files and folders that a killed process does not leave behind for good.

Each has a random token in its name, and a record named by that token, which says where it is.
Its process holds a lock on the record, so an unlocked record belongs to a process that has died.
"""

import filecmp
import os
import shutil
import sys
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, nullcontext, suppress
from pathlib import Path

from fewkeys.storage import folders, locks

TOKEN_GLOB = "[0-9a-f]" * 8
_MONTH = 30 * 24 * 3600


def new_token() -> str:
    return os.urandom(4).hex()


@contextmanager
def tracked(path: Path, token: str) -> Iterator[Callable[[Path | None], None]]:
    """Remove `path` at the end, or at the next `sweep` if this process is killed first.

    It yields a function that names the file which `path` is being copied over, or None once that
    is done. Until then `path` may be the only whole copy, so it is rescued and not removed.
    """
    record, record_path = None, _record(_record_folders()[0], token)
    target: Path | None = None

    def copying_over(file: Path | None) -> None:
        nonlocal target
        target = file
        if record:
            with suppress(OSError):  # work goes on without a record, as on a read-only home
                os.lseek(record.fileno(), 0, os.SEEK_SET)
                entry = b"\0".join(os.fsencode(each) for each in (path, file) if each)
                record.truncate(os.write(record.fileno(), entry))
                if not path.is_relative_to(record_path.parent):
                    os.fsync(record.fileno())

    with suppress(OSError):
        record = locks.acquire(record_path)
    try:
        copying_over(None)
        yield copying_over
    finally:
        with suppress(OSError):
            with record or nullcontext():
                _dispose(path, target)
            record_path.unlink()  # only now, as Windows cannot delete an open file


@contextmanager
def temporary_folder() -> Iterator[Path]:
    """A new folder that only its owner can enter."""
    sweep()
    token = new_token()
    with tracked(folder := _system_folder() / f"fewkeys-{token}", token):
        folder.mkdir(folders.OWNER_ONLY)
        yield folder


def sweep(token: str = TOKEN_GLOB) -> None:
    """Remove what dead processes left. What cannot be removed yet waits for a later sweep."""
    for folder in _record_folders():
        with suppress(OSError):
            for record in folder.glob(_record(folder, token).name):
                with suppress(OSError, ValueError):
                    _sweep_record(record)


def is_tracked(token: str) -> bool:
    return any(os.path.lexists(_record(folder, token)) for folder in _record_folders())


def _sweep_record(path: Path) -> None:
    if sys.platform != "win32" and path.lstat().st_uid != os.getuid():  # /tmp is shared
        return
    if not (record := locks.acquire(path, create=False)):
        return
    with record:
        name, _, target = os.fsdecode(record.read()).partition("\0")
        leftover, token = Path(name), path.stem.removeprefix("fewkeys-")
        if token in leftover.name:  # a damaged record must not point at anything else
            is_in_ours = any(map(leftover.is_relative_to, _record_folders()))
            is_away = not (is_in_ours or leftover.parent.exists())
            if is_away and time.time() - path.stat().st_mtime < _MONTH:
                return  # its disk may be plugged in again
            _dispose(leftover, Path(target) if target else None)
    path.unlink()


def _dispose(path: Path, target: Path | None) -> None:
    if path.is_dir():
        shutil.rmtree(path)
    elif target and path.exists() and not (target.exists() and filecmp.cmp(path, target, False)):
        path.rename(target.with_name(f"{target.stem[:50]}.rescued-{new_token()}{target.suffix}"))
    else:
        path.unlink(missing_ok=True)


def _record(folder: Path, token: str) -> Path:
    return folder / f"fewkeys-{token}.pending"


def _record_folders() -> list[Path]:
    """The home comes first, as it outlasts a reboot, but it is not created for a record's sake."""
    places = [folders.home().absolute()] if os.path.isdir(folders.home()) else []  # noqa: PTH112
    return [*places, _system_folder()]


def _system_folder() -> Path:
    import tempfile  # slow to load

    try:
        return Path(tempfile.gettempdir())
    except FileNotFoundError:  # none can be written, as on a full disk
        return folders.home().absolute()
