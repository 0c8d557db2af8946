"""The last text that was cleared from a page, kept for a day so that it can be brought back."""

import time
from contextlib import suppress
from pathlib import Path

from fewkeys.storage import atomic, folders, versioned

FORMAT_VERSION = 1
LIFETIME_SECONDS = 24 * 3600
GAP = "[…]"
"""It stands for what was left out."""
_LONGEST_SCRAP = 2  # characters: a stray key must not take a letter's place


def keep(text: str) -> None:
    """Replace the kept text with this one less its secrets, unless only a scrap is left of it."""
    from fewkeys.text.secrets import without_secrets

    kept = without_secrets(text, GAP)
    if len(kept.replace(GAP, "").strip()) > _LONGEST_SCRAP:
        folders.make_private(folders.home())
        versioned.write(_path(), {"text": kept}, FORMAT_VERSION)


def read() -> str:
    """Empty if there is none. Raises FewkeysError if a newer Fewkeys kept it."""
    expire()
    try:
        text = versioned.read(_path(), FORMAT_VERSION).get("text")
    except (OSError, ValueError):
        return ""
    return text if isinstance(text, str) else ""


def expire() -> None:
    """Delete it if it is over a day old, or if the clock has been set back by as much."""
    with suppress(OSError):
        is_old = abs(time.time() - _path().stat().st_mtime) > LIFETIME_SECONDS
        if is_old and not problems():
            erase_all()


def problems() -> list[str]:
    return versioned.problems(_path(), FORMAT_VERSION)


def erase_all(home: Path | None = None) -> None:
    atomic.delete(_path(home))


def _path(home: Path | None = None) -> Path:
    return (home or folders.home()) / "cleared.json"
