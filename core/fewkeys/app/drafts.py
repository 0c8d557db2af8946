"""Unsaved text, kept on disk so that it outlives its window.

Each window writes to a numbered file, which it holds by a lock that the system releases when the
process ends, however it ends. So a draft whose lock is free is one that was left behind.
"""

import os
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from itertools import count
from pathlib import Path
from threading import Thread
from typing import BinaryIO, NamedTuple

from fewkeys.app import cleared_text
from fewkeys.app.text_files import TextFile
from fewkeys.errors import reason
from fewkeys.storage import folders, locks, versioned
from fewkeys.storage.atomic import remove_unfinished, replacing
from fewkeys.storage.versioned import NewerFormatError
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
        self._latest: Draft | None = None
        self._cleared = ""  # until it has been stored
        self.problem: str | None = None
        """Why the last draft could not be kept."""

    @property
    def is_writing(self) -> bool:
        return bool(self._writer and self._writer.is_alive())

    def keep(self, draft: Draft | None) -> None:
        """Store a draft, or with None remove it, in the background."""
        self._latest = draft
        self._enqueue(partial(self._store, draft))

    def retry(self) -> None:
        self.keep(self._latest)

    def keep_cleared(self, text: str) -> None:
        """Store a text that has left the page. The draft is not removed until that has worked."""
        if text.strip():
            self._enqueue(partial(self._store_cleared, text))

    def erase(self) -> None:
        """Take back all that was stored, or waits to be."""
        self.wait()
        self._cleared = ""
        self.keep(None)
        self.wait()

    def wait(self) -> None:
        if self._writer:
            self._writer.join()

    def release(self) -> None:
        self.wait()
        if self._lock:
            self._lock.close()
        self._path = self._lock = None

    def _enqueue(self, write: Callable[[], None]) -> None:
        self._writer = Thread(target=self._write_after, args=(self._writer, write))
        self._writer.start()

    def _write_after(self, earlier: Thread | None, write: Callable[[], None]) -> None:
        if earlier:
            earlier.join()
        try:
            write()
            self.problem = None
        except OSError as error:
            self.problem = (
                f"cannot keep a draft in {_folder()} ({reason(error)}): save your text to a file"
            )

    def _store(self, draft: Draft | None) -> None:
        if draft:
            self._write(draft)
        if self._cleared:
            self._store_cleared(self._cleared)
        if self._path and not draft:
            self._path.unlink(missing_ok=True)

    def _store_cleared(self, text: str) -> None:
        self._cleared = text
        with suppress(NewerFormatError):  # it is reported at the start
            cleared_text.keep(text)
        self._cleared = ""

    def _write(self, draft: Draft) -> None:
        folders.make_private(_folder())
        if self._path is None:
            self._path, self._lock = _claim_free_number()
        text, cursor, path, stamp = draft
        header = {"cursor": cursor, "path": path, "stamp": stamp}
        with replacing(self._path, private=True) as file:
            file.write(versioned.encode(header, FORMAT_VERSION) + b"\n")
            for at in range(0, len(text), _PIECE):
                file.write(text[at : at + _PIECE].encode("utf-8", "surrogatepass"))


def left_behind(
    report: Callable[[str], object] = lambda problem: None,
) -> list[tuple[DraftFile, Draft]]:
    """Take over every draft that no window holds. One from a newer Fewkeys is only reported."""
    found = []
    for path in sorted(_folder().glob("*.draft")):
        lock = None
        try:
            if lock := _try_lock(path):
                found.append((DraftFile(path, lock), _read(path)))
        except (OSError, NewerFormatError) as error:  # it stays where it is, for a later start
            if lock:
                lock.close()
            if isinstance(error, NewerFormatError):
                report(str(error))
    return found


def erase_all(home: Path | None = None) -> None:
    """Remove every draft. Locks are empty, and may be in use."""
    for path in _folder(home).glob("*.draft*"):
        path.unlink(missing_ok=True)


def _folder(home: Path | None = None) -> Path:
    return (home or folders.home()) / "drafts"


def _read(path: Path) -> Draft:
    """As much of the text as can be read, whatever has happened to the file."""
    header, _, body = (data := path.read_bytes()).partition(b"\n")
    try:
        fields = versioned.decode(header, FORMAT_VERSION, path)
        text = body.decode("utf-8", "surrogatepass")
        cursor = max(0, min(int(fields["cursor"]), len(text)))
        if fields["path"] is None or b"\0" in os.fsencode(fields["path"]):
            return Draft(text, cursor)
        return Draft(text, cursor, fields["path"], tuple(fields["stamp"] or ()))
    except (ValueError, LookupError, TypeError, OverflowError):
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
    if lock := locks.acquire(draft.with_suffix(".lock")):
        remove_unfinished(draft)
    return lock
