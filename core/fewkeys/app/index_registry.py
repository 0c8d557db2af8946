"""The person's indexes: their names, where they are kept, and which are switched on.

Each generation of an index has a folder, and counts once its label is written there. A change
goes into a new folder, so that killing its build at any moment leaves the earlier one in use.
Whoever changes an index holds its lock, so that two changes never start from one generation.
"""

import os
import shutil
import time
from collections.abc import Iterator
from contextlib import contextmanager, nullcontext, suppress
from dataclasses import asdict, dataclass, replace
from itertools import count
from pathlib import Path
from typing import BinaryIO

from fewkeys.errors import FewkeysError
from fewkeys.storage import folders, locks, versioned
from fewkeys_assets import ENGLISH_INDEX

FORMAT_VERSION = 1
INDEX_NAME = "index.fkx"
_LABEL = "label.json"
_ENGLISH_OFF = "english-off"
_OPENING = "opening"
_ANY_KEY = "[0-9]" * 20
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
        fields = asdict(self)
        del fields["folder"]
        versioned.write(self.folder / _LABEL, fields, FORMAT_VERSION)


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
    return [label for folder in _latest_generations() if (label := _read(folder))]


def problems() -> list[str]:
    """The indexes that a newer Fewkeys registered, which are neither used nor changed."""
    paths = (folder / _LABEL for folder in _latest_generations())
    return [problem for path in paths for problem in versioned.problems(path, FORMAT_VERSION)]


def create(name: str, language: str) -> Label:
    """A new, empty index, with a number after its name if that is taken."""
    taken = {label.name for label in labels()}
    names = (name if number == 1 else f"{name} {number}" for number in count(1))
    name = next(free for free in names if free not in taken)
    key = f"{time.time_ns():020}"
    with lock(key) or nullcontext():
        label = Label(_new_folder(key, 0), name, language)
        label.save()
    return label


def lock(key: str) -> BinaryIO | None:
    """The right to change an index, until the file is closed. None while another has it."""
    return locks.acquire(folders.make_private(_folder()) / f"{key}.lock")


def begin_generation(label: Label) -> Label:
    """An empty folder for what will replace `label` once it is saved. Hold the index's lock."""
    generation = int(label.folder.name.split("-")[1])
    return replace(label, folder=_new_folder(label.key, generation + 1))


def delete(label: Label) -> None:
    """Unregister an index, and delete it."""
    _delete(_folder(), label.key)


def erase_all(home: Path | None = None) -> None:
    _delete(_folder(home), _ANY_KEY)
    (_folder(home) / _ENGLISH_OFF).unlink(missing_ok=True)


def sweep() -> None:
    """Delete the folders that no label names. A file that Windows holds open waits."""
    for key in {Label(folder).key for folder in set(_generations()) - set(_latest_generations())}:
        with suppress(OSError):
            if held := lock(key):
                with held:
                    kept = _latest_generations(key)  # again, now that it cannot change
                    for folder in set(_generations(key)) - set(kept):
                        shutil.rmtree(folder, ignore_errors=True)
                if not kept:
                    _remove(Path(held.name))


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
        "Fewkeys stopped while opening your collections, so they are now off: switch them on "
        "one at a time in Sources, and delete any that stops it again"
    )


def _folder(home: Path | None = None) -> Path:
    return (home or folders.home()) / "indexes"


def _generations(key: str = _ANY_KEY, registry: Path | None = None) -> list[Path]:
    try:
        return sorted((registry or _folder()).glob(f"{key}-{'[0-9]' * 6}-*"))
    except OSError:
        return []


def _latest_generations(key: str = _ANY_KEY) -> list[Path]:
    labelled = (folder for folder in _generations(key) if _exists(folder / _LABEL))
    return list({Label(folder).key: folder for folder in labelled}.values())


def _new_folder(key: str, generation: int) -> Path:
    return folders.make_private(_folder() / f"{key}-{generation:06}-{os.urandom(4).hex()}")


def _delete(registry: Path, key: str) -> None:
    """A build that is under way loses its folder, and so cannot be saved."""
    for folder in _generations(key, registry):
        (folder / _LABEL).unlink(missing_ok=True)
        shutil.rmtree(folder, ignore_errors=True)
    for path in registry.glob(f"{key}.lock"):
        _remove(path)


def _read(folder: Path) -> Label | None:
    """A damaged label costs an index its name, never its place."""
    try:
        fields = versioned.read(folder / _LABEL, FORMAT_VERSION)
        watched, removed = (tuple(map(str, fields[name])) for name in ("watched", "removed"))
        name, language = str(fields["name"]), str(fields["language"])
        return Label(folder, name, language, bool(fields["on"]), watched, removed)
    except versioned.NewerFormatError:
        return None
    except (OSError, ValueError, LookupError, TypeError, RecursionError):
        return Label(folder)
