"""The files that ship with Fewkeys."""

from pathlib import Path

FOLDER = Path(__file__).parent
ENGLISH_INDEX = FOLDER / "english.fkx"
ENGLISH_NOTICE = FOLDER / "NOTICE.md"
ICONS = FOLDER / "icons"
BOOST_MODEL = FOLDER / "smollm2-135m.fkb"
"""Only an installer brings it."""
GUIDE = FOLDER / "guide" if (FOLDER / "guide").is_dir() else FOLDER.parents[1] / "docs" / "guide"
"""A wheel or a bundle holds a copy of the project's."""
