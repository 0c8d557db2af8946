"""Finding files, opening compressed files and archives, and choosing a parser for each."""

import io
import os
import sys
import tarfile
from collections.abc import Callable, Iterable, Iterator
from contextlib import nullcontext
from functools import partial
from pathlib import Path, PurePath
from typing import IO, Any
from zipfile import ZipFile

from fewkeys.errors import FewkeysError, reason
from fewkeys.indexing.reading import documents, mail, mailboxes, markup, packages, transcripts
from fewkeys.indexing.reading.formats import Format, format_of
from fewkeys.indexing.reading.plain import Findings, read_plain
from fewkeys.indexing.reading.unpacking import (
    MOST_NESTING,
    OverLimitError,
    UnpackLimit,
    check_document_size,
    decompressor,
    open_zip,
    read_whole,
)
from fewkeys.storage.decoding import NotTextError

STANDARD_INPUT = Path("-")
DEEPEST_FOLDER = 200

_SUFFIX_INSIDE = {".gz": "", ".bz2": "", ".xz": "", ".tgz": ".tar"}
_PARSERS: dict[Format, Callable[[bytes, Findings], str]] = {
    Format.MARKDOWN: markup.read_markdown,
    Format.HTML: markup.read_html,
    Format.RTF: documents.read_rtf,
    Format.PDF: documents.read_pdf,
    Format.MESSAGE: mail.read_message,
    Format.APPLE_MESSAGE: mail.read_apple_message,
    Format.SUBTITLES: transcripts.read_subtitles,
    Format.CHAT: transcripts.read_chat,
}
_SYSTEM_FILES = ("__MACOSX", "Thumbs.db", "desktop.ini", "dovecot-uidlist", "dovecot-keywords")


class UnreadableError(FewkeysError):
    """Names the file and the cause. Any text that the file gave before is to be dropped."""


def find_files(paths: Iterable[str | Path]) -> list[Path]:
    """The files named and those in the folders named, each once, in a repeatable order."""
    found: dict[str, Path] = {}
    for path in map(Path, paths):
        if path != STANDARD_INPUT and not path.exists():
            raise FewkeysError(f"{path} does not exist: check its name")
        for file in _files_in(path) if path != STANDARD_INPUT and path.is_dir() else [path]:
            found.setdefault(os.path.realpath(file), file)
    return list(found.values())


def _files_in(folder: Path, depth: int = 0) -> Iterator[Path]:
    if depth > DEEPEST_FOLDER:
        raise FewkeysError(
            f"{folder.parents[DEEPEST_FOLDER]} nests folders over {DEEPEST_FOLDER} deep: "
            "choose the folders in it that hold your text"
        )
    try:
        with os.scandir(folder) as listing:
            entries = sorted(listing, key=lambda entry: entry.name)
    except OSError:
        yield folder  # reading it will tell the person why it is skipped
        return
    is_maildir = _is_maildir(folder)
    for entry in entries:
        if not (_holds_mail(Path(entry)) if is_maildir else not _is_ignored(entry.name)):
            continue
        if entry.is_dir(follow_symlinks=False):
            yield from _files_in(Path(entry), depth + 1)
        elif not os.path.exists(entry) or entry.is_file():  # noqa: PTH110  # never a pipe or device
            yield Path(entry)


def _is_maildir(folder: Path) -> bool:
    return all(os.path.isdir(folder / part) for part in (*mailboxes.MAILDIR_PARTS, "tmp"))  # noqa: PTH112


def _holds_mail(path: Path) -> bool:
    """The rest of a Maildir is messages that are still arriving, and a server's records."""
    if path.name in mailboxes.MAILDIR_PARTS:
        return True
    if path.name.startswith("."):
        return _is_maildir(path) and mailboxes.is_wanted_folder(path.name)
    return (
        path.name != "tmp" and (bool(path.suffix) or path.is_dir()) and not _is_ignored(path.name)
    )


def read_text(path: str | Path, findings: Findings | None = None) -> Iterator[bytes]:
    """A file's text, in blocks of UTF-8 that end at a line end.

    A line is a paragraph, and a blank line parts the documents of an archive or a mailbox.
    """
    piped = Path(path) == STANDARD_INPUT
    name = "standard input" if piped else str(path)
    try:
        with nullcontext(sys.stdin.buffer) if piped else Path(path).open("rb") as file:
            for text in _FileReader(findings or Findings()).read(file, name):
                yield (text if text.endswith("\n") else text + "\n").encode(errors="replace")
    except Exception as error:  # each format's library has its own kinds, and not only those
        raise UnreadableError(f"cannot read {name}: {_cause(error)}") from error


def _is_ignored(name: str) -> bool:
    """Whether something in a folder or archive is hidden, temporary, a system file or an index."""
    is_system = name in _SYSTEM_FILES or name.startswith((".", "~$", "dovecot."))
    return is_system or name.endswith("~") or ".fkx" in PurePath(name).suffixes


def _is_ignored_member(name: str) -> bool:
    parts = PurePath(name).parts
    if len(parts) > 2 and parts[-2] in mailboxes.MAILDIR_PARTS and parts[-3].startswith("."):
        return not mailboxes.is_wanted_folder(parts[-3]) or _is_ignored(parts[-1])
    return any(map(_is_ignored, parts))


def _cause(error: Exception) -> str:
    if isinstance(error, NotTextError):
        return f"{error}; if it holds writing, save that as .docx or .txt"
    if isinstance(error, FewkeysError | OverLimitError) or getattr(error, "strerror", None):
        return reason(error)
    if isinstance(error, MemoryError):
        return "there is not enough memory for it; save it as plain text"
    return "it is damaged, or not what its name says; save or copy it again"


class _FileReader:
    """Reads one file, and any files that are compressed or archived in it."""

    def __init__(self, findings: Findings) -> None:
        self._findings = findings
        self._limit = UnpackLimit()

    def read(self, file: IO[bytes], name: str) -> Iterator[str]:
        self._findings.name = name
        return self._read(self._limit.packed(file), PurePath(name), 0)

    def _unpack(self, file: IO[bytes], name: PurePath, depth: int) -> Iterator[str]:
        if depth == MOST_NESTING:
            raise OverLimitError(f"it nests archives over {MOST_NESTING} deep; unpack it yourself")
        with file:
            yield from self._read(self._limit.unpacked(file), name, depth + 1)

    def _read(self, file: io.BufferedReader, name: PurePath, depth: int) -> Iterator[str]:
        suffix = name.suffix.lower()
        if suffix in _SUFFIX_INSIDE:
            name = name.with_name(name.stem + _SUFFIX_INSIDE[suffix])
        if inside := decompressor(file):
            yield from self._unpack(inside, name, depth)
            return
        start, findings = file.peek(), self._findings
        match format_of(start, name):
            case Format.ZIP:
                with open_zip(file if file.seekable() else io.BytesIO(read_whole(file))) as archive:
                    yield from self._read_zip(archive, name, depth)
            case Format.TAR:
                yield from self._read_members(_tar_members(file), name, depth)
            case Format.ARPA:
                raise FewkeysError(
                    "it is an ARPA model, not text; give it to `fewkeys index import`, "
                    "or add it to Sources by itself"
                )
            case Format.MAILBOX:
                yield from mail.read_mailbox(mailboxes.messages(file, start), findings)
            case Format.PLAIN:
                yield from read_plain(file, name.suffix.lower(), findings)
            case kind:
                yield _PARSERS[kind](read_whole(file), findings)

    def _read_zip(self, archive: ZipFile, name: PurePath, depth: int) -> Iterator[str]:
        if any(member.flag_bits & 1 for member in archive.infolist()):
            raise FewkeysError("it is locked with a password; unpack it yourself")
        if read := packages.reader_for(archive):
            size = sum(member.file_size for member in archive.infolist())
            check_document_size(size)
            if depth:  # many small documents in one archive must not add up to a bomb
                self._limit.count_unpacked(size)
            return read(archive, self._findings)
        return self._read_members(_zip_members(archive), name, depth)

    def _read_members(self, members: "_Members", archive: PurePath, depth: int) -> Iterator[str]:
        for name, open_member in members:
            if _is_ignored_member(name):
                continue
            self._findings.name = f"{name} in {archive}"
            try:
                yield from self._unpack(open_member(), PurePath(f"{archive}/{name}"), depth)
                yield "\n"
            except OverLimitError:
                raise
            except Exception as error:
                self._findings.skipped.append(f"cannot read {name} in {archive}: {_cause(error)}")


_Members = Iterator[tuple[str, Callable[[], Any]]]


def _zip_members(archive: ZipFile) -> _Members:
    for member in sorted(archive.infolist(), key=lambda member: member.filename):
        if not member.is_dir():
            yield member.filename, partial(archive.open, member)


def _tar_members(file: IO[bytes]) -> _Members:
    with tarfile.open(fileobj=file, mode="r|") as archive:
        for member in archive:
            if member.isfile():
                yield member.name, partial(archive.extractfile, member)
