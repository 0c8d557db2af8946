"""Finding the files to read, and reading one."""

import os
import sys
from collections.abc import Iterable, Iterator
from contextlib import nullcontext
from pathlib import Path

from fewkeys.errors import FewkeysError
from fewkeys.indexing.reading.findings import Findings, UnreadableError
from fewkeys.indexing.reading.formats import Reading, cause, is_passed_over

STANDARD_INPUT = Path("-")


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
        if is_passed_over(entry.name):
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
            for text in Reading(findings or Findings()).of_file(file, name):
                yield (text if text.endswith("\n") else text + "\n").encode(errors="replace")
    except Exception as error:  # each format's library has its own kinds, and not only those
        raise UnreadableError(f"cannot read {name}: {cause(error)}") from error
