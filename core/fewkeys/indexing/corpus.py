"""An index's texts as tokens, with its options, kept in its corpus store between builds."""

import hashlib
import json
import os
import sqlite3
import zlib
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager, suppress
from dataclasses import asdict, replace
from fnmatch import fnmatchcase
from pathlib import Path
from typing import Literal

import numpy as np

from fewkeys.errors import FewkeysError, reason
from fewkeys.indexing import corpus_store
from fewkeys.indexing.backoff_model import AnyInts
from fewkeys.indexing.corpus_store import REBUILD, CorpusFile, DamagedStoreError
from fewkeys.indexing.intake import InputFile
from fewkeys.indexing.options import BuildOptions, Favour
from fewkeys.indexing.reading import STANDARD_INPUT
from fewkeys.indexing.tokenizing import TokenBlock
from fewkeys.indexing.wordlists import WordList, read_word_list
from fewkeys.storage import container

# A row of `passages` is a `TokenBlock`. A seal is the digest that ties an index to its store.
_TABLES = {
    "facts": "options TEXT, seal TEXT, earlier_seal TEXT",
    "lists": "role TEXT, name BLOB, words BLOB, affixes BLOB",
    "files": "path BLOB PRIMARY KEY, text INTEGER, size INTEGER, modified INTEGER",
    "texts": "id INTEGER PRIMARY KEY, digest TEXT UNIQUE, words INTEGER",
    "passages": "text INTEGER, checksum INTEGER, spellings BLOB, counts BLOB, tokens BLOB",
}
_READING_VERSION = 1


class Corpus:
    """Files with the same text share it, so it is counted once. Nothing lasts until `commit`."""

    def __init__(self, database: sqlite3.Connection, index: Path) -> None:
        self.index = index
        self.doubts: list[str] = []
        """A line for each list or file that was read in an encoding that may be wrong."""
        self.secrets = 0
        """How many stretches were left out of the files that were added."""
        self._database, self._execute = database, database.execute
        if not corpus_store.version(database):
            database.executescript("PRAGMA page_size = 16384; PRAGMA auto_vacuum = FULL")
        database.executescript("PRAGMA secure_delete = ON; PRAGMA temp_store = MEMORY")
        self._execute("BEGIN IMMEDIATE")
        corpus_store.sweep(index)

    @classmethod
    @contextmanager
    def new(cls, index: Path, options: BuildOptions) -> Iterator["Corpus"]:
        """An empty corpus, to take the place of any that the index has."""
        _discard_if_damaged(index)
        try:
            with _opened(index) as database:
                corpus = cls(database, index)
                corpus._start_afresh(options)
                with suppress(container.BadIndexError):
                    corpus._accept_seal(_seal_of(index))
                yield corpus
        except BaseException:
            _discard_if_damaged(index)
            raise

    @classmethod
    @contextmanager
    def of(cls, index: Path) -> Iterator["Corpus"]:
        """The corpus from which an index was built."""
        seal = _seal_of(index)
        path = corpus_store.location(index)
        if not path.exists():
            raise FewkeysError(
                f"{index} cannot be changed without {path.name} beside it: {REBUILD}"
            )
        with _opened(index) as database:
            if corpus_store.version(database) > corpus_store.FORMAT_VERSION:
                raise FewkeysError(f"{path} is in a newer format: upgrade Fewkeys, or {REBUILD}")
            corpus = cls(database, index)
            if not database.execute(
                "SELECT 1 FROM facts WHERE ? IN (seal, earlier_seal)", [seal]
            ).fetchone():
                raise FewkeysError(f"{path} belongs to another index than {index}: {REBUILD}")
            corpus._accept_seal(seal)
            yield corpus

    def _accept_seal(self, seal: str) -> None:
        """Accept the old index too, in case the job dies after its commit but before its swap."""
        self._execute("UPDATE facts SET earlier_seal = ?", [seal])

    def _start_afresh(self, options: BuildOptions) -> None:
        for table, columns in _TABLES.items():
            self._execute(f"DROP TABLE IF EXISTS {table}")
            self._execute(f"CREATE TABLE {table} ({columns})")
        self._execute("CREATE INDEX passages_by_text ON passages (text)")
        self._execute(f"PRAGMA user_version = {corpus_store.FORMAT_VERSION}")
        self._execute("INSERT INTO facts DEFAULT VALUES")
        self._store(options)
        self.mark_up_to_date()
        for role, paths in ("block", options.block), ("dictionaries", options.dictionaries):
            for path in paths:
                name, words, affixes, doubt = read_word_list(path, options.encoding)
                row = role, os.fsencode(name), words, affixes
                self._execute("INSERT INTO lists VALUES (?, ?, ?, ?)", row)
                self.doubts += filter(None, [doubt])

    def _store(self, options: BuildOptions) -> None:
        plain = asdict(options)
        del plain["block"], plain["dictionaries"]
        for name in "encoding", "file_encodings", "keep_secrets":
            if not plain[name]:  # version 1.0.0 can then still change the index
                del plain[name]
        self._execute("UPDATE facts SET options = ?", [json.dumps(plain)])

    @property
    def is_outdated(self) -> bool:
        """Whether its files were read by a version that left no secrets out."""
        return bool(self._execute("PRAGMA application_id").fetchone()[0] < _READING_VERSION)

    def mark_up_to_date(self) -> None:
        self._execute(f"PRAGMA application_id = {_READING_VERSION}")

    def choose_language(self, code: str) -> None:
        self._store(replace(self.options, language=code))

    def choose_encoding(self, files: Iterable[Path], encoding: str) -> None:
        """Read these files so from now on."""
        options = self.options
        own = dict(options.file_encodings) | dict.fromkeys(map(os.path.realpath, files), encoding)
        self._store(replace(options, file_encodings=tuple(own.items())))

    @property
    def options(self) -> BuildOptions:
        """The stored options, less the word lists, which `word_lists` gives."""
        try:
            stored = json.loads(*self._execute("SELECT options FROM facts").fetchone())
            favour = [Favour(share, tuple(names)) for share, names in stored.pop("favour", [])]
            own = tuple((path, name) for path, name in stored.pop("file_encodings", []))
            return BuildOptions(**stored, favour=tuple(favour), file_encodings=own)
        except (ValueError, TypeError) as error:
            raise DamagedStoreError(self.index) from error

    def word_lists(self, role: Literal["block", "dictionaries"]) -> list[WordList]:
        rows = self._execute("SELECT name, words, affixes FROM lists WHERE role = ?", [role])
        return [WordList(os.fsdecode(name), words, affixes) for name, words, affixes in rows]

    def add(self, file: InputFile, blocks: Iterable[TokenBlock]) -> int:
        """Add or replace a file, and return its number of words."""
        text, words, secrets = self._execute("INSERT INTO texts DEFAULT VALUES").lastrowid, 0, 0
        for block in blocks:
            words, secrets = words + block.words, secrets + block.secrets
            self._execute("INSERT INTO passages VALUES (?, ?, ?, ?, ?)", [text, *_stored(block)])
        if file.failure is None:
            self.secrets += secrets
            same = "SELECT id FROM texts WHERE digest = ?"  # an earlier version may have read it
            self._execute(f"UPDATE files SET text = ? WHERE text = ({same})", [text, file.digest])
            update = "UPDATE OR REPLACE texts SET digest = ?, words = ? WHERE id = ?"
            self._execute(update, [file.digest, words, text])
            piped = file.path == STANDARD_INPUT
            path = f"standard-input-{file.digest[:6]}" if piped else os.path.realpath(file.path)
            self._execute(
                "REPLACE INTO files SELECT ?, id, ?, ? FROM texts WHERE digest = ?",
                [os.fsencode(path), file.size, file.modified, file.digest],
            )
        return words

    def remove(self, path: Path) -> None:
        self._execute("DELETE FROM files WHERE path = ?", [os.fsencode(path)])

    def files(self) -> list[CorpusFile]:
        return corpus_store.files_in(self._database)

    def texts(self) -> list[tuple[str, int]]:
        """For each distinct text, the name of a file that has it, and its number of words."""
        query = "SELECT min(path), words FROM files JOIN texts ON text = id GROUP BY id"
        return [(Path(os.fsdecode(path)).name, words) for path, words in self._execute(query)]

    def texts_named(self, patterns: Sequence[str]) -> set[int]:
        """The ids of the non-empty texts whose files' names match a pattern."""
        query = "SELECT id, path FROM files JOIN texts ON text = id WHERE words"
        named = [(text, Path(os.fsdecode(path)).name) for text, path in self._execute(query)]
        return {text for text, name in named if any(fnmatchcase(name, p) for p in patterns)}

    def token_blocks(self) -> Iterator[TokenBlock]:
        for checksum, *parts in self._block_rows("checksum, spellings, counts, tokens"):
            if not all(type(part) is bytes for part in parts) or checksum != _checksum(parts):
                raise DamagedStoreError(self.index)
            lines, counts, tokens = parts
            both_counts = np.frombuffer(counts, "<u4").reshape(2, -1)
            yield TokenBlock(lines.decode().split("\n"), _ids(tokens, len(counts)), *both_counts)

    def token_runs(self) -> Iterator[tuple[int, AnyInts]]:
        """Each block's text id and tokens, in the order of `token_blocks`."""
        for text, tokens, size in self._block_rows("text, tokens, length(counts)"):
            yield text, _ids(tokens, size)

    def _block_rows(self, columns: str) -> sqlite3.Cursor:
        return self._execute(
            f"SELECT {columns} FROM passages WHERE text IN (SELECT text FROM files)"
            " ORDER BY text, rowid"
        )

    def seal(self) -> str:
        """Erase texts that no file has, and give a digest of the rest to tie the index to them."""
        self._execute("DELETE FROM texts WHERE id NOT IN (SELECT text FROM files)")
        self._execute("DELETE FROM passages WHERE text NOT IN (SELECT id FROM texts)")
        if (options := self.options).file_encodings:
            present = {str(file.path) for file in self.files()}
            own = tuple(each for each in options.file_encodings if each[0] in present)
            self._store(replace(options, file_encodings=own))
        digests = self._execute("SELECT digest FROM texts ORDER BY digest").fetchall()
        seal = hashlib.sha256(json.dumps(digests).encode()).hexdigest()[:16]
        self._execute("UPDATE facts SET seal = ?", [seal])
        return seal

    def commit(self) -> None:
        self._database.commit()


def _seal_of(index: Path) -> str:
    return str(container.read(index)[0].get("seal"))


@contextmanager
def _opened(index: Path) -> Iterator[sqlite3.Connection]:
    try:
        with corpus_store.opened(index) as database:
            yield database
    except OSError as error:
        raise corpus_store.cannot_write(index, reason(error)) from error


def _discard_if_damaged(index: Path) -> None:
    """Delete a store that is damaged, or empty after a failed first build, unless it is in use."""
    with suppress(FewkeysError, OSError):
        try:
            with corpus_store.opened(index) as database:
                database.execute("BEGIN IMMEDIATE")
                sound = database.execute("PRAGMA quick_check(1)").fetchone() == ("ok",)
                if sound and corpus_store.version(database):
                    return
        except DamagedStoreError:
            pass
        corpus_store.discard(index)


def _stored(block: TokenBlock) -> tuple[int, bytes, bytes, bytes]:
    spellings = "\n".join(block.spellings).encode()
    counts = np.stack([block.counts, block.case_evidence]).astype("<u4").tobytes()
    parts = spellings, counts, block.tokens.tobytes()
    return _checksum(parts), *parts


def _ids(tokens: bytes, size_of_counts: int) -> AnyInts:
    """A token's width depends on the number of spellings, each of which has 8 bytes of counts."""
    return np.frombuffer(tokens, np.min_scalar_type(size_of_counts // 8))


def _checksum(parts: Iterable[bytes]) -> int:
    checksum = 0
    for part in parts:
        checksum = zlib.crc32(part, checksum)
    return checksum
