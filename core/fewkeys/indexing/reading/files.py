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

from fewkeys.errors import FewkeysError, reason
from fewkeys.indexing.reading import documents, mail, markup
from fewkeys.indexing.reading.plain import Findings, read_plain
from fewkeys.indexing.reading.unpacking import (
    MOST_NESTING,
    OverLimitError,
    UnpackLimit,
    decompressor,
    open_zip,
    read_whole,
)

STANDARD_INPUT = Path("-")

_SUFFIX_INSIDE = {".gz": "", ".bz2": "", ".xz": "", ".tgz": ".tar"}
_PARSERS: dict[str, Callable[[bytes, Findings], str]] = {
    ".md": markup.read_markdown,
    ".markdown": markup.read_markdown,
    ".html": markup.read_html,
    ".htm": markup.read_html,
    ".xhtml": markup.read_html,
    ".docx": documents.read_docx,
    ".odt": documents.read_odt,
    ".pdf": documents.read_pdf,
    ".eml": mail.read_message,
}
_SUFFIX_BY_START = {b"%PDF-": ".pdf", b"PK\3\4": ".zip", b"From ": ".mbox", b"<!DOCTYPE": ".html"}
_OTHER_DOCUMENTS = {".doc", ".rtf", ".pages", ".wpd", ".msg"}
_CODE = {".css", ".js", ".json", ".xml", ".svg", ".ps", ".eps", ".ini", ".ics", ".vcf", ".msf"}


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


def _files_in(folder: Path) -> Iterator[Path]:
    try:
        with os.scandir(folder) as listing:
            entries = sorted(listing, key=lambda entry: entry.name)
    except OSError:
        yield folder  # reading it will tell the person why it is skipped
        return
    for entry in entries:
        if _is_ignored(entry.name):
            continue
        if entry.is_dir(follow_symlinks=False):
            yield from _files_in(Path(entry))
        elif not os.path.exists(entry) or entry.is_file():  # noqa: PTH110  # never a pipe or device
            yield Path(entry)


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
    is_system = name in ("__MACOSX", "Thumbs.db", "desktop.ini") or name.startswith((".", "~$"))
    return is_system or name.endswith("~") or ".fkx" in PurePath(name).suffixes


def _cause(error: Exception) -> str:
    if isinstance(error, FewkeysError | OverLimitError) or getattr(error, "strerror", None):
        return reason(error)
    return "it is damaged, or not what its name says; save or copy it again"


class _FileReader:
    """Reads one file, and any files that are compressed or archived in it."""

    def __init__(self, findings: Findings) -> None:
        self._findings = findings
        self._limit = UnpackLimit()

    def read(self, file: IO[bytes], name: str) -> Iterator[str]:
        return self._read(self._limit.packed(file), PurePath(name), 0)

    def _unpack(self, file: IO[bytes], name: PurePath, depth: int) -> Iterator[str]:
        if depth == MOST_NESTING:
            raise OverLimitError(f"it nests archives over {MOST_NESTING} deep; unpack it yourself")
        with file:
            yield from self._read(self._limit.unpacked(file), name, depth + 1)

    def _read(self, file: io.BufferedReader, name: PurePath, depth: int) -> Iterator[str]:
        start, suffix = file.peek(), name.suffix.lower()
        if suffix in _SUFFIX_INSIDE:
            name = name.with_name(name.stem + _SUFFIX_INSIDE[suffix])
            suffix = name.suffix.lower()
        if inside := decompressor(file):
            return self._unpack(inside, name, depth)
        suffix = suffix or _suffix_from(start)
        if suffix == ".zip":
            return self._read_members(_zip_members(file), name, depth)
        if suffix == ".tar":
            return self._read_members(_tar_members(file), name, depth)
        return self._read_document(file, name, suffix)

    def _read_document(self, file: IO[bytes], name: PurePath, suffix: str) -> Iterator[str]:
        if suffix in _OTHER_DOCUMENTS:
            raise FewkeysError(f"{suffix} files are not supported; save it as .docx or .txt")
        if suffix in _CODE:
            raise FewkeysError(f"{suffix} files hold code or data; if it is prose, name it .txt")
        if suffix in _PARSERS:
            yield _PARSERS[suffix](read_whole(file), self._findings)
        elif suffix == ".mbox":
            yield from mail.read_mailbox(file, name, self._findings)
        else:
            yield from read_plain(file, self._findings)

    def _read_members(self, members: "_Members", archive: PurePath, depth: int) -> Iterator[str]:
        for name, open_member in members:
            if any(map(_is_ignored, PurePath(name).parts)):
                continue
            try:
                yield from self._unpack(open_member(), PurePath(f"{archive}/{name}"), depth)
                yield "\n"
            except OverLimitError:
                raise
            except Exception as error:
                self._findings.skipped.append(f"cannot read {name} in {archive}: {_cause(error)}")


_Members = Iterator[tuple[str, Callable[[], Any]]]


def _zip_members(file: IO[bytes]) -> _Members:
    with open_zip(file if file.seekable() else io.BytesIO(read_whole(file))) as archive:
        for member in sorted(archive.infolist(), key=lambda member: member.filename):
            if member.flag_bits & 1:
                raise FewkeysError("it is locked with a password; unpack it yourself")
            if not member.is_dir():
                yield member.filename, partial(archive.open, member)


def _tar_members(file: IO[bytes]) -> _Members:
    with tarfile.open(fileobj=file, mode="r|") as archive:
        for member in archive:
            if member.isfile():
                yield member.name, partial(archive.extractfile, member)


def _suffix_from(start: bytes) -> str:
    """What a file with no suffix is, as on standard input and in a mail program's folders."""
    if start.startswith(b"From ") and not mail.MESSAGE_START.match(start):
        return ""
    return next(
        (suffix for magic, suffix in _SUFFIX_BY_START.items() if start.startswith(magic)), ""
    )
