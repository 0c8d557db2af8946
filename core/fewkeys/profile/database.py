"""The profile's SQLite file.

SQLite keeps a file whole through crashes and among writers, but does not notice a changed byte. So
each transaction puts a checksum of the tables into the header, and each reading checks it. It is of
the rows and not the pages, which a backup or VACUUM rearranges.
"""

import os
import re
import sqlite3
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import closing, contextmanager, suppress
from pathlib import Path
from urllib.parse import quote
from zlib import crc32

from fewkeys.errors import FewkeysError
from fewkeys.profile import first_schema
from fewkeys.profile.contexts import RETIRED_CONTEXT, Contexts
from fewkeys.profile.data import ProfileData
from fewkeys.profile.sentences import Sentences, StoredSentence
from fewkeys.profile.unigrams import Unigrams
from fewkeys.storage import folders
from fewkeys.storage.atomic import replacing

NAME = "profile.sqlite"
SCHEMA_VERSION = 2

_TABLES = {
    "words": "(word TEXT PRIMARY KEY, times INTEGER, weight REAL, stamp INTEGER,"
    " rarity REAL, unsure INTEGER) WITHOUT ROWID",
    "contexts": "(bucket INTEGER PRIMARY KEY, lines BLOB)",
    "clock": "(words INTEGER)",
    "added": "(word TEXT)",
    "blocked": "(word TEXT)",
    "snippets": "(abbreviation TEXT, text TEXT)",
    "sentences": "(checksum INTEGER PRIMARY KEY, uses INTEGER, stamp INTEGER, text TEXT)",
}
_CHECKED = (
    "SELECT quote(sql) AS row FROM sqlite_master ORDER BY name",
    # A word's numbers are summed as integers, which is quick and the same in every SQLite. The last
    # sum counts the rows whose values have the right types.
    """SELECT group_concat(word)
        || sum((times + 3 * stamp + 5 * unsure + (weight + 7 * rarity) * 1e6) % 2147483647)
        || sum(ifnull(word < x'' AND max(times, weight, stamp, rarity, unsure) < '', -1)) AS row
        FROM words""",
    "SELECT quote(words) AS row FROM clock",
    "SELECT quote(word) AS row FROM added",
    "SELECT quote(word) AS row FROM blocked",
    "SELECT quote(abbreviation) || quote(text) AS row FROM snippets",
    "SELECT checksum || quote(uses) || quote(stamp) || quote(text) AS row FROM sentences",
)
_NOTHING_STORED = 2**32  # no checksum is so large
_SIGNS_OF_DAMAGE = (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB, sqlite3.SQLITE_ERROR)


class DamagedError(Exception):
    pass


class Database:
    """It is open only during a transaction, so that other programs may move or delete the file."""

    def __init__(self, folder: Path) -> None:
        self.path = folder.absolute() / NAME
        self._data = ProfileData()
        self._checksum: int | None = _NOTHING_STORED
        """That of the file when it held `_data`."""

    def read(self, timeout: float) -> ProfileData | None:
        """A copy of what is stored, or None if that has not changed since the last call."""
        if self.path.exists():
            with self._transaction("BEGIN", timeout) as connection:
                is_known = _pragma(connection, "application_id") == self._checksum
                has_changed = not is_known and self._load(connection)
        else:
            has_changed = self._become_empty()
        return self._data.copy() if has_changed else None

    def write(self, change: Callable[[ProfileData], None], timeout: float) -> ProfileData | None:
        """Change what is stored. Give a copy of the result if others had changed it too."""
        self._create()
        with self._transaction("BEGIN IMMEDIATE", timeout) as connection:
            has_changed = self._load(connection)
            if connection.execute("PRAGMA quick_check(1)").fetchone() != ("ok",):
                raise DamagedError  # the rows can be read, but a write could lose some
            self._checksum = None  # if this fails, `_data` is ahead of the file
            change(self._data)
            for text in self._data.purged:
                self._blank_in_copies(text)
            _store(connection, self._data)
            checksum = _seal(connection)
        self._checksum = checksum
        return self._data.copy() if has_changed else None

    def invalidate(self) -> None:
        """Have the next read or write give a copy, whether or not the file has changed."""
        self._checksum = None

    def set_aside(self) -> Path:
        stamp = time.strftime("%Y-%m-%d")
        return self.path.rename(
            self.path.with_name(f"{NAME}.damaged-{stamp}-{os.urandom(2).hex()}")
        )

    def erase(self) -> None:
        """Delete the file, its journal and any copies that were set aside."""
        self._become_empty()
        for path in self.path.parent.glob(f"*{NAME}*"):
            path.unlink(missing_ok=True)

    def _create(self) -> None:
        folders.make_private(self.path.parent)
        with suppress(FileExistsError):
            self.path.touch(mode=0o600, exist_ok=False)  # SQLite gives the journal the same mode

    @contextmanager
    def _transaction(self, begin: str, timeout: float) -> Iterator[sqlite3.Connection]:
        # Never create it here, with the wrong mode.
        address = f"file:{quote(os.fsencode(self.path), safe='')}?mode=rw"
        try:
            with closing(
                sqlite3.connect(address, timeout=timeout, isolation_level=None, uri=True)
            ) as db:
                db.execute("PRAGMA secure_delete = ON")
                db.execute("PRAGMA temp_store = MEMORY")
                if begin != "BEGIN" and not _pragma(db, "page_count"):
                    db.execute("PRAGMA auto_vacuum = INCREMENTAL")
                db.execute(begin)
                yield db
                db.execute("COMMIT")
        except sqlite3.DatabaseError as error:
            if getattr(error, "sqlite_errorcode", 0) & 0xFF in _SIGNS_OF_DAMAGE:
                raise DamagedError from error
            raise
        except UnicodeDecodeError as error:  # SQLite's complaint quotes the bad byte
            raise DamagedError from error

    def _load(self, connection: sqlite3.Connection) -> bool:
        """Check the file, and say whether it holds other things than it last did."""
        version, pages = _pragma(connection, "user_version"), _pragma(connection, "page_count")
        if version > SCHEMA_VERSION:
            raise FewkeysError("it is from a newer Fewkeys; update Fewkeys, or move the file away")
        if not version and pages <= 1:
            return self._become_empty()
        checksum = _pragma(connection, "application_id")
        if version == 1:
            is_sound = first_schema.is_sound(connection, checksum)
        else:
            is_sound = version == SCHEMA_VERSION and _checksum(connection) == checksum
        if not is_sound:
            raise DamagedError
        if has_changed := checksum != self._checksum:
            self._data, self._checksum = _fetch(connection), checksum
        return has_changed

    def _become_empty(self) -> bool:
        if has_changed := self._checksum != _NOTHING_STORED:
            self._data, self._checksum = ProfileData(), _NOTHING_STORED
        return has_changed

    def _blank_in_copies(self, text: str) -> None:
        """A damaged file cannot be edited as a database, so the very bytes are blanked."""
        either_case = (f"(?:{re.escape(c.lower())}|{re.escape(c.upper())})" for c in text[:200])
        pattern = "".join(either_case) + re.escape(text[200:])
        if len(text) < 5:  # longer ones are too seldom part of another word to matter
            pattern = f"(?<![a-z]){pattern}(?![a-z])"
        for path in self.path.parent.glob(f"{NAME}.damaged-*"):
            blanked, count = re.subn(
                pattern.encode(), lambda m: b"_" * len(m[0]), path.read_bytes()
            )
            if count:
                with replacing(path, private=True) as file:
                    file.write(blanked)


def _pragma(connection: sqlite3.Connection, name: str) -> int:
    return int(connection.execute(f"PRAGMA {name}").fetchone()[0])


def _tables(connection: sqlite3.Connection) -> set[str]:
    return {name for (name,) in connection.execute("SELECT name FROM sqlite_master")}


def _checksum(connection: sqlite3.Connection) -> int:
    """SQLite joins the rows, so that Python's lock is free for typing meanwhile."""
    checksum = 0
    for rows in _CHECKED[: None if "sentences" in _tables(connection) else -1]:
        (joined,) = connection.execute(
            f"SELECT CAST(group_concat(row) AS BLOB) FROM ({rows})"
        ).fetchone()
        checksum = crc32(joined or b"-", checksum)
    for bucket, lines in connection.execute("SELECT bucket, lines FROM contexts"):
        if not isinstance(lines, bytes):
            raise DamagedError
        checksum = crc32(lines, crc32(b"%d" % bucket, checksum))
    return checksum - 2**31


def _seal(connection: sqlite3.Connection) -> int:
    for _ in range(_pragma(connection, "freelist_count")):  # each call frees at least one page
        connection.execute("PRAGMA incremental_vacuum").close()
    checksum = _checksum(connection)
    connection.execute(f"PRAGMA application_id = {checksum}")
    return checksum


def _fetch(connection: sqlite3.Connection) -> ProfileData:
    columns = dict.fromkeys(_TABLES, "*") | {"words": "word, times, weight, stamp, rarity, unsure"}
    stored = _TABLES.keys() - ({"sentences"} - _tables(connection))  # an earlier file has none
    rows = {t: connection.execute(f"SELECT {columns[t]} FROM {t}").fetchall() for t in stored}
    contexts = Contexts(dict(rows["contexts"]))
    if _pragma(connection, "user_version") == 1:
        contexts.edit(RETIRED_CONTEXT).weights.clear()
    added = {word for (word,) in rows["added"]}
    return ProfileData(
        Unigrams({row[0]: row[1:] for row in rows["words"]}, added, rows["clock"][0][0]),
        contexts,
        {word for (word,) in rows["blocked"]},
        dict(rows["snippets"]),
        Sentences({row[0]: StoredSentence(*row[1:]) for row in rows.get("sentences", [])}),
    )


def _store(connection: sqlite3.Connection, data: ProfileData) -> None:
    def put(table: str, rows: Sequence[tuple[object, ...]], *, afresh: bool) -> None:
        connection.execute(f"CREATE TABLE IF NOT EXISTS {table} {_TABLES[table]}")
        if afresh:
            connection.execute(f"DELETE FROM {table}")
        if rows:
            connection.executemany(
                f"REPLACE INTO {table} VALUES ({','.join('?' * len(rows[0]))})", rows
            )

    words, contexts, sentences = data.words, data.contexts, data.sentences
    contexts.pack()
    is_new_schema = _pragma(connection, "user_version") != SCHEMA_VERSION
    if is_new_schema:
        for table in "words", "trust":  # version 1 had a column and a table more
            connection.execute(f"DROP TABLE IF EXISTS {table}")
    # Even with secure_delete, rows that once moved leave copies in the gaps of pages.
    afresh = bool(data.purged) or is_new_schema
    if afresh:
        words.changed.update(words.rows)
        contexts.changed.update(contexts.buckets)
        sentences.changed.update(sentences.rows)
    kept: list[tuple[object, ...]]
    kept = [(word, *words.rows[word]) for word in sorted(words.changed & words.rows.keys())]
    put("words", kept, afresh=afresh)
    gone = [(word,) for word in words.changed if word not in words.rows]
    connection.executemany("DELETE FROM words WHERE word = ?", gone)
    put("contexts", [(n, contexts.buckets[n]) for n in sorted(contexts.changed)], afresh=afresh)
    kept = [(n, *sentences.rows[n]) for n in sorted(sentences.changed & sentences.rows.keys())]
    put("sentences", kept, afresh=afresh)
    dropped = [(n,) for n in sentences.changed if n not in sentences.rows]
    connection.executemany("DELETE FROM sentences WHERE checksum = ?", dropped)
    put("clock", [(words.clock,)], afresh=True)
    if afresh or data.choices_changed:
        put("added", [(word,) for word in words.added], afresh=True)
        put("blocked", [(word,) for word in data.blocked], afresh=True)
        put("snippets", list(data.snippets.items()), afresh=True)
    connection.execute(f"PRAGMA user_version = {SCHEMA_VERSION}")
    for part in words, contexts, sentences:
        part.changed.clear()
    data.purged, data.choices_changed = [], False
