"""Unsaved text, kept on disk so that it outlives its window.

Each window writes to a numbered file, which it holds by a lock that the system releases when the
process ends, however it ends. So a draft whose lock is free is one that was left behind.
"""

import json
import os
import sys
from contextlib import suppress
from itertools import count
from pathlib import Path
from threading import Thread
from typing import BinaryIO, NamedTuple

from fewkeys.app import recent_files
from fewkeys.app.text_files import TextFile
from fewkeys.errors import reason
from fewkeys.storage import folders
from fewkeys.storage.atomic import replacing
from fewkeys.text.document import Document
from fewkeys.text.origins import PRIVATE

FORMAT_VERSION = 1
_PIECE = 1 << 16  # characters encoded at a time, so that typing never waits long for the GIL


class Draft(NamedTuple):
    text: str
    cursor: int = 0
    path: str | None = None
    """The file of which it is a newer version."""
    stamp: tuple[int, ...] | None = None


def draft_of(document: Document, cursor: int, file: TextFile | None) -> Draft:
    """All of a document that was not written in private."""
    text = document.draft_text()
    if len(text) < len(document.text):  # a draft with gaps must never be saved over the file
        return Draft(text, cursor - document.private_marks(0, cursor).count(PRIVATE))
    return Draft(text, cursor, str(file.path), file.stamp) if file else Draft(text, cursor)


class DraftFile:
    """One window's place for its draft. Nothing is created until there is something to keep."""

    def __init__(self, path: Path | None = None, lock: BinaryIO | None = None) -> None:
        self._path, self._lock = path, lock
        self._writer: Thread | None = None
        self.problem: str | None = None
        """Why the last draft could not be kept."""

    def keep(self, draft: Draft | None) -> None:
        """Store a draft, or with None remove it, in the background."""
        self._writer = Thread(target=self._write_after, args=(self._writer, draft))
        self._writer.start()

    def wait(self) -> None:
        if self._writer:
            self._writer.join()

    def release(self) -> None:
        self.wait()
        if self._lock:
            self._lock.close()
        self._path = self._lock = None

    def _write_after(self, earlier: Thread | None, draft: Draft | None) -> None:
        if earlier:
            earlier.join()
        try:
            if draft:
                self._write(draft)
            elif self._path:
                self._path.unlink(missing_ok=True)
            self.problem = None
        except OSError as error:
            self.problem = (
                f"cannot keep a draft in {_folder()} ({reason(error)}): save your text to a file"
            )

    def _write(self, draft: Draft) -> None:
        folders.make_private(_folder())
        if self._path is None:
            self._path, self._lock = _claim_free_number()
        text, cursor, path, stamp = draft
        header = {"version": FORMAT_VERSION, "cursor": cursor, "path": path, "stamp": stamp}
        with replacing(self._path, private=True) as file:
            file.write(json.dumps(header).encode() + b"\n")
            for at in range(0, len(text), _PIECE):
                file.write(text[at : at + _PIECE].encode("utf-8", "surrogatepass"))


def left_behind() -> list[tuple[DraftFile, Draft]]:
    """Take over every draft that no window holds."""
    found = []
    for path in sorted(_folder().glob("*.draft")):
        with suppress(OSError):  # it stays where it is, for a later start
            if lock := _try_lock(path):
                found.append((DraftFile(path, lock), _parse(path.read_bytes())))
    return found


def erase_all() -> None:
    """Remove every draft, and the list of recent files. Locks are empty, and may be in use."""
    for path in _folder().glob("*.draft*"):
        path.unlink(missing_ok=True)
    recent_files.erase_all()


def _folder() -> Path:
    return folders.home() / "drafts"


def _parse(data: bytes) -> Draft:
    """As much of the text as can be read, whatever has happened to the file."""
    header, _, body = data.partition(b"\n")
    try:
        fields, text = json.loads(header), body.decode("utf-8", "surrogatepass")
        cursor = max(0, min(int(fields["cursor"]), len(text)))
        if fields["path"] is None or b"\0" in os.fsencode(fields["path"]):
            return Draft(text, cursor)
        return Draft(text, cursor, fields["path"], tuple(fields["stamp"] or ()))
    except (ValueError, LookupError, TypeError, OverflowError, RecursionError):
        return Draft(data.decode("utf-8", "replace"))


def _claim_free_number() -> tuple[Path, BinaryIO]:
    numbers = count(1)
    while True:
        path = _folder() / f"{next(numbers)}.draft"
        if not path.exists() and (lock := _try_lock(path)):
            if not path.exists():  # a window may have come and gone since the first look
                return path, lock
            lock.close()


def _try_lock(draft: Path) -> BinaryIO | None:
    lock = draft.with_suffix(".lock")
    lock.touch(0o600)
    file = lock.open("r+b")
    try:
        if sys.platform == "win32":
            import msvcrt

            msvcrt.locking(file.fileno(), msvcrt.LK_NBLCK, 1)
        else:
            import fcntl

            fcntl.flock(file, fcntl.LOCK_EX | fcntl.LOCK_NB)
    except (BlockingIOError, PermissionError):
        file.close()
        return None
    for unfinished in draft.parent.glob(f".{draft.name}.*.part"):  # of a window that was killed
        unfinished.unlink(missing_ok=True)
    return file
