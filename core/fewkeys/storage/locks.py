"""File locks, which the system releases when their process ends, however it ends."""

import sys
from pathlib import Path
from typing import BinaryIO


def try_lock(file: BinaryIO) -> bool:
    """Hold a file until it is closed. False if another holds it, in this process or any other."""
    try:
        if sys.platform == "win32":
            import msvcrt

            msvcrt.locking(file.fileno(), msvcrt.LK_NBLCK, 1)
        else:
            import fcntl

            fcntl.flock(file, fcntl.LOCK_EX | fcntl.LOCK_NB)
    except (BlockingIOError, PermissionError):
        return False
    return True


def acquire(path: Path, *, create: bool = True) -> BinaryIO | None:
    """The file, open and locked, or None if it is held already."""
    if create:
        path.touch(0o600)
    file, is_locked = path.open("r+b"), False
    try:
        is_locked = try_lock(file)
    finally:
        if not is_locked:
            file.close()
    return file if is_locked else None
