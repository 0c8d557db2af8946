"""Replacing a file so that a crash or a full disk leaves the earlier one whole."""

import os
import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import BinaryIO


@contextmanager
def replacing(path: Path, *, private: bool = False) -> Iterator[BinaryIO]:
    """Yield a new file that takes `path`'s place once all of it is on disk.

    A private file is readable by its owner alone; any other keeps the permissions it had.
    """
    path = path.resolve()  # write through a link, not over it
    unfinished = path.with_name(f".{path.name[:50]}.{os.urandom(4).hex()}.part")
    mode = 0o600 if private or path.exists() else 0o666
    try:
        with open(unfinished, "xb", opener=lambda name, flags: os.open(name, flags, mode)) as file:
            yield file
            file.flush()
            os.fsync(file.fileno())
        if path.exists() and not private:
            shutil.copymode(path, unfinished)
        unfinished.replace(path)
    finally:
        unfinished.unlink(missing_ok=True)
