"""The person's indexes: their names, where they are kept, and which are switched on."""

from pathlib import Path

from fewkeys_assets import ENGLISH_INDEX


def active_indexes() -> list[Path]:
    """The indexes that are switched on, the bundled one first."""
    return [ENGLISH_INDEX]
