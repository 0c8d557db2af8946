"""The person's indexes: their names, where they are kept, and which are switched on.

Each generation of an index has a folder, and counts once its label is written there. A change
goes into a new folder, so that killing its build at any moment leaves the earlier one in use.
"""

import json
import os
import shutil
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import asdict, dataclass, replace
from itertools import count
from pathlib import Path

from fewkeys.errors import FewkeysError
from fewkeys.storage import folders
from fewkeys.storage.atomic import replacing
from fewkeys_assets import ENGLISH_INDEX

FORMAT_VERSION = 1
INDEX_NAME = "index.fkx"
_LABEL = "label.json"
_UNFINISHED = "unfinished"
_ENGLISH_OFF = "english-off"
_OPENING = "opening"
_ABANDONED_AFTER = 24 * 3600
_LONGEST_OPENING = 1.0
_exists = os.path.exists  # unlike `Path.exists`, it never raises


@dataclass(frozen=True)
class Label:
    """One generation of an index. Its folder is named `KEY-GENERATION-RANDOM`."""

    folder: Path
    name: str = "Unnamed"
    language: str = "en"
    on: bool = True
    watched: tuple[str, ...] = ()
    """Folders that were added, in which a rebuild looks for new files."""
    removed: tuple[str, ...] = ()
    """Files that a rebuild must not take for new."""

    @property
    def path(self) -> Path:
        """The index file, which does not exist until text has been added."""
        return self.folder / INDEX_NAME

    @property
    def key(self) -> str:
        """What all generations of one index share."""
        return self.folder.name.partition("-")[0]

    def save(self) -> None:
        fields = asdict(self) | {"version": FORMAT_VERSION}
        del fields["folder"]
        with replacing(self.folder / _LABEL, private=True) as file:
            file.write(json.dumps(fields).encode())
        (self.folder / _UNFINISHED).unlink(missing_ok=True)


def active_indexes() -> list[Path]:
    """The indexes that are switched on, the bundled one first. There is always one."""
    own = [label.path for label in labels() if label.on and _exists(label.path)]
    return own if own and _exists(_folder() / _ENGLISH_OFF) else [ENGLISH_INDEX, *own]


def switch_english(on: bool) -> None:
    marker = folders.make_private(_folder()) / _ENGLISH_OFF
    if on:
        marker.unlink(missing_ok=True)
    else:
        marker.touch(0o600)


def labels() -> list[Label]:
    """The latest generation of each index, the oldest index first."""
    labelled = [_read(folder) for folder in _generations() if _exists(folder / _LABEL)]
    return list({label.key: label for label in labelled}.values())


def create(name: str, language: str) -> Label:
    """A new, empty index, with a number after its name if that is taken."""
    taken = {label.name for label in labels()}
    names = (name if number == 1 else f"{name} {number}" for number in count(1))
    name = next(free for free in names if free not in taken)
    label = Label(_new_folder(f"{time.time_ns():020}", 0), name, language)
    label.save()
    return label


def begin_generation(label: Label) -> Label:
    """An empty folder for what will replace `label` once it is saved."""
    generation = int(label.folder.name.split("-")[1])
    return replace(label, folder=_new_folder(label.key, generation + 1))


def finish_generation(label: Label) -> None:
    """Delete the generation before it if it was saved, and else itself."""
    (label.folder / _UNFINISHED).unlink(missing_ok=True)
    sweep()


def delete(label: Label) -> None:
    """Unregister an index, and delete it."""
    for folder in _generations():
        if Label(folder).key == label.key:
            (folder / _LABEL).unlink(missing_ok=True)
    sweep()


def erase_all() -> None:
    for folder in _generations():
        for marker in _LABEL, _UNFINISHED:
            (folder / marker).unlink(missing_ok=True)
    (_folder() / _ENGLISH_OFF).unlink(missing_ok=True)
    sweep()


def sweep() -> None:
    """Delete the folders that no label names. A file that Windows holds open waits."""
    found = _generations()
    building = {folder for folder in found if _is_being_built(folder)}  # before labels are read
    for folder in set(found) - building - {label.folder for label in labels()}:
        shutil.rmtree(folder, ignore_errors=True)


@contextmanager
def crash_guard() -> Iterator[str | None]:
    """Open the indexes and ask them for suggestions inside this.

    A forged index can pass every check and still crash the trie's library. If that happened last
    time, the person's indexes are switched off first, and what to tell them is yielded.
    """
    marker, problem = _folder() / _OPENING, None
    with suppress(OSError):  # a read-only or full disk must not stop the start either
        if _outlasts_any_opening(marker):
            problem = _switch_own_off()
        sweep()
        marker.touch(0o600)
    try:
        yield problem
    except FewkeysError:  # any other failure counts as a crash, and leaves the marker
        _remove(marker)
        raise
    _remove(marker)


def _remove(marker: Path) -> None:
    with suppress(OSError):
        marker.unlink()


def _outlasts_any_opening(marker: Path) -> bool:
    """Another window that is starting just now has the marker only for a moment."""
    deadline = time.monotonic() + _LONGEST_OPENING
    while marker.exists() and time.monotonic() < deadline:
        time.sleep(0.05)
    return marker.exists()


def _switch_own_off() -> str | None:
    suspects = [label for label in labels() if label.on]
    for label in suspects:
        replace(label, on=False).save()
    if not suspects:
        return None
    return (
        "Fewkeys stopped while opening your indexes, so they are now off: switch them on one at "
        "a time in Sources, and delete any that stops it again"
    )


def _folder() -> Path:
    return folders.home() / "indexes"


def _generations() -> list[Path]:
    try:
        return sorted(_folder().glob(f"{'[0-9]' * 20}-{'[0-9]' * 6}-*"))
    except OSError:
        return []


def _new_folder(key: str, generation: int) -> Path:
    folder = folders.make_private(_folder() / f"{key}-{generation:06}-{os.urandom(4).hex()}")
    (folder / _UNFINISHED).touch(0o600)
    return folder


def _is_being_built(folder: Path) -> bool:
    try:
        return time.time() - (folder / _UNFINISHED).stat().st_mtime < _ABANDONED_AFTER
    except OSError:
        return False


def _read(folder: Path) -> Label:
    """A damaged label costs an index its name, never its place."""
    try:
        fields = json.loads((folder / _LABEL).read_bytes())
        watched, removed = (tuple(map(str, fields[name])) for name in ("watched", "removed"))
        name, language = str(fields["name"]), str(fields["language"])
        return Label(folder, name, language, bool(fields["on"]), watched, removed)
    except (OSError, ValueError, LookupError, TypeError, RecursionError):
        return Label(folder)
