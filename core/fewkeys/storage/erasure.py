"""Telling the programs that use a folder that it has been erased, so that none writes it back.

The mark is the modification time of an empty folder, so an erased home holds no file at all.
"""

import os
import time
from pathlib import Path

from fewkeys.storage import folders

_NAME = "erased"


def mark(home: Path) -> None:
    """Call it before deleting: whoever writes after that has seen the mark, or is deleted too."""
    now = max(time.time_ns(), latest(home) + 2_000_000_000)  # FAT counts in steps of two seconds
    os.utime(folders.make_private(home / _NAME), ns=(now, now))


def latest(home: Path | None) -> int:
    """A number that is different after each erasure."""
    try:
        return (home / _NAME).stat().st_mtime_ns if home else 0
    except OSError:
        return 0
