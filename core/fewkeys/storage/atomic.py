"""Replacing a file so that a crash or a full disk leaves a whole version of it."""

import glob
import os
import shutil
import sys
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from functools import partial
from pathlib import Path
from typing import BinaryIO, TypeVar

from fewkeys.storage import locks, temporary

Result = TypeVar("Result")

_RETRY_SECONDS = (0.01, 0.02, 0.05, 0.1, 0.2, 0.3, 0.5, 0.8)


@contextmanager
def replacing(path: Path, *, private: bool = False, mapped: bool = False) -> Iterator[BinaryIO]:
    """Yield a new file that takes `path`'s place once all of it is on disk.

    A private file is readable by its owner alone. Any other keeps its hard links, owner, group,
    mode, ACL and extended attributes: where renaming would lose one, the new file is copied over
    the old. A file that others may have `mapped` is always renamed, as a change would crash them.
    """
    path, token = path.resolve(), temporary.new_token()  # write through a link, not over it
    unfinished = path.with_name(f".{path.name[:50]}.{token}.part")
    mode = 0o600 if private or path.exists() else 0o666
    with temporary.tracked(unfinished, token) as copying_over:
        with open(unfinished, "x+b", opener=partial(os.open, mode=mode)) as file:
            with suppress(OSError):  # some network disks have no locks
                locks.try_lock(file)
            yield file
            file.flush()
            os.fsync(file.fileno())
            is_lossless = not path.is_file() or _copy_metadata(path, unfinished, private)
            if not (renames := is_lossless or private or mapped):
                _overwrite(path, file, copying_over)
        if renames:
            _with_retries(partial(unfinished.replace, path))
    remove_unfinished(path)


def remove_unfinished(path: Path) -> None:
    """Remove the unfinished copies of a file that no live process is writing."""
    with suppress(OSError):
        for part in path.parent.glob(f".{glob.escape(path.name[:50])}.{temporary.TOKEN_GLOB}.part"):
            temporary.sweep(token := part.name.split(".")[-2])
            is_untracked = part.exists() and not temporary.is_tracked(token)  # as 1.0.0 left them
            if is_untracked and (lock := locks.acquire(part, create=False)):
                lock.close()
                part.unlink()


def delete(path: Path) -> None:
    """Remove a file, and what killed writes of it left."""
    path.unlink(missing_ok=True)
    remove_unfinished(path)


def _copy_metadata(old: Path, new: Path, private: bool) -> bool:
    """Copy all that the system allows. True if renaming `new` over `old` then loses nothing."""
    status, present = old.stat(), new.stat()
    steps: list[Callable[[], object]] = []
    if sys.platform != "win32" and present.st_gid != status.st_gid:
        steps.append(partial(os.chown, new, -1, status.st_gid))
    if sys.platform != "win32" and present.st_uid != status.st_uid:
        steps.append(partial(os.chown, new, status.st_uid, -1))
    if not private:
        steps.append(partial(_copy_extended_attributes, old, new))
        steps.append(partial(shutil.copymode, old, new))
    # Only on Linux can Python see ACLs and extended attributes.
    is_lossless = status.st_nlink == 1 and sys.platform == "linux"
    for step in steps:
        try:
            step()
        except OSError:
            is_lossless = False
    return is_lossless


def _copy_extended_attributes(old: Path, new: Path) -> None:
    """An ACL is one of them, and `new` may have inherited one from its folder."""
    if sys.platform != "linux":
        return
    wanted, present = ({n: os.getxattr(p, n) for n in _attribute_names(p)} for p in (old, new))
    for name in present.keys() - wanted.keys():
        os.removexattr(new, name)
    for name, value in wanted.items() - present.items():
        os.setxattr(new, name, value)


def _attribute_names(path: Path) -> list[str]:
    if sys.platform == "linux":
        with suppress(OSError):  # this file system has none
            return os.listxattr(path)
    return []


def _overwrite(path: Path, source: BinaryIO, copying_over: Callable[[Path | None], None]) -> None:
    """The file grows first, so that a full disk is met before any old byte has changed."""
    status, size = path.stat(), source.seek(0, os.SEEK_END)

    def open_target() -> BinaryIO:
        return _with_retries(lambda: path.open("r+b"))

    open_target().close()  # a refusal comes now, while there is nothing to undo
    copying_over(path)
    try:
        with open_target() as target:
            target.seek(source.seek(status.st_size))
            shutil.copyfileobj(source, target)
    except OSError:
        os.truncate(path, status.st_size)
        copying_over(None)
        with suppress(OSError):  # or it would seem to have been changed by another program
            os.utime(path, ns=(status.st_atime_ns, status.st_mtime_ns))
        raise
    with open_target() as target:
        source.seek(0)
        shutil.copyfileobj(source, target)
        target.truncate(size)
        os.fsync(target.fileno())
    copying_over(None)


def _with_retries(action: Callable[[], Result]) -> Result:
    """On Windows, virus scanners and indexers lock a file for a moment after it has changed."""
    for seconds in _RETRY_SECONDS:
        with suppress(PermissionError):
            return action()
        time.sleep(seconds)
    return action()
