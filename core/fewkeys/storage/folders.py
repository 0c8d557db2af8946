"""Where one person's files are kept."""

import os
from pathlib import Path

import platformdirs

OWNER_ONLY = 0o700


def home() -> Path:
    """The folder of settings, profile, drafts and indexes. It may not exist yet."""
    chosen = os.environ.get("FEWKEYS_HOME")
    return Path(chosen) if chosen else platformdirs.user_data_path("Fewkeys", appauthor=False)


def cache() -> Path:
    """The folder of what can be downloaded again."""
    return platformdirs.user_cache_path("Fewkeys", appauthor=False)


def make_private(folder: Path) -> Path:
    """Create a folder that only its owner can enter, with any parents that it lacks."""
    if not folder.parent.exists():
        make_private(folder.parent)
    folder.mkdir(mode=OWNER_ONLY, exist_ok=True)
    return folder
