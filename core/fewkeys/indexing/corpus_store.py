"""The corpus store: a private file beside an index, to rebuild it without its original files.

It is an SQLite database, readable by its owner alone, that holds those files' paths and all their
words in order. `fewkeys.indexing.corpus` writes it.
"""

import json
import os
import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path
from typing import Literal, NamedTuple

from fewkeys.errors import FewkeysError
from fewkeys.storage.atomic import remove_unfinished

FORMAT_VERSION = 1
REBUILD = "build the index again from its files"
BUSY_TIMEOUT = 2.0  # seconds to wait for another program's change


class CorpusFile(NamedTuple):
    path: Path
    """Absolute, except for text that was piped in."""
    words: int
    size: int
    modified: int

    @property
    def state(self) -> Literal["unchanged", "changed", "missing"]:
        if not self.path.is_absolute():
            return "unchanged"
        try:
            status = self.path.stat()
        except OSError:
            return "missing"
        same = (status.st_size, status.st_mtime_ns) == (self.size, self.modified)
        return "unchanged" if same else "changed"


class DamagedStoreError(FewkeysError):
    def __init__(self, index: Path) -> None:
        super().__init__(f"{location(index)} is damaged: {REBUILD}")


def location(index: Path) -> Path:
    index = Path(os.path.realpath(index))
    return index.with_name(index.name + ".private")


def files(index: Path) -> list[CorpusFile]:
    """The files in an index. An index that was imported, or copied without its store, has none."""
    if not location(index).exists():
        return []
    with opened(index) as database:
        return files_in(database) if version(database) else []


def file_encodings(index: Path) -> tuple[tuple[str, str], ...]:
    """The encodings that were chosen for some of an index's files."""
    if not files(index):
        return ()
    with opened(index) as database:
        try:
            options = json.loads(*database.execute("SELECT options FROM facts").fetchone())
            return tuple((path, name) for path, name in options.get("file_encodings", []))
        except (ValueError, TypeError, AttributeError) as error:
            raise DamagedStoreError(index) from error


def files_in(database: sqlite3.Connection) -> list[CorpusFile]:
    query = "SELECT path, words, size, modified FROM files JOIN texts ON text = id ORDER BY path"
    return [CorpusFile(Path(os.fsdecode(path)), *rest) for path, *rest in database.execute(query)]


def version(database: sqlite3.Connection) -> int:
    return int(database.execute("PRAGMA user_version").fetchone()[0])


def delete(index: Path) -> None:
    """Remove an index, and all that goes with it."""
    discard(index)
    sweep(index)
    index.unlink(missing_ok=True)


def discard(index: Path) -> None:
    """Remove the corpus store alone. The index still predicts, but can no longer be changed."""
    path = location(index)
    for file in path, path.with_name(path.name + "-journal"):
        file.unlink(missing_ok=True)


def sweep(index: Path) -> None:
    """Remove any unfinished copy of an index that a killed build left."""
    remove_unfinished(Path(os.path.realpath(index)))


@contextmanager
def opened(index: Path) -> Iterator[sqlite3.Connection]:
    """A connection, to a new database if there is none. What is not committed is undone."""
    path = location(index)
    with suppress(FileExistsError):
        path.touch(0o600, exist_ok=False)
    try:
        with closing(sqlite3.connect(path, timeout=BUSY_TIMEOUT, isolation_level=None)) as database:
            yield database
    except sqlite3.Error as error:
        kind = getattr(error, "sqlite_errorcode", 0) & 0xFF
        if kind == sqlite3.SQLITE_BUSY:
            message = f"{index} is being changed by another program: wait for it to finish"
            raise FewkeysError(message) from error
        if kind in (sqlite3.SQLITE_FULL, sqlite3.SQLITE_IOERR):
            raise cannot_write(index, "the disk is full or failing") from error
        if kind in (sqlite3.SQLITE_CANTOPEN, sqlite3.SQLITE_READONLY):
            raise FewkeysError(f"cannot use {path}: only its owner can change {index}") from error
        raise DamagedStoreError(index) from error


def cannot_write(index: Path, why: str) -> FewkeysError:
    return FewkeysError(f"cannot write {index} ({why}): free some space or choose another place")
