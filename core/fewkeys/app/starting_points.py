"""Sets of settings for common needs. Each can be changed afterwards."""

from typing import Any

from fewkeys.app.settings import Settings

STARTING_POINTS: dict[str, tuple[str, dict[str, Any]]] = {
    "One finger": (
        "Five suggestions by the cursor, and a held key types once.",
        {"suggestion_count": 5, "bar_place": "cursor", "ignore_repeat": True},
    ),
    "Tremor": (
        "A second click is ignored, a held key types once, and near misses go to likely letters.",
        {"ignore_second_click": True, "ignore_repeat": True, "leaning": True},
    ),
    "Spelling help": (
        "Words are said aloud. The page is tinted, with room between the lines.",
        {"say_words": True, "say_suggestions": True, "tint": "cream", "line_spacing": 150},
    ),
    "Pointer or gaze": (
        "Letters on the screen. Rest the pointer on anything to press it.",
        {"keyboard": True, "dwell": True, "suggestion_count": 4},
    ),
    "Switch": (
        "Letters on the screen light up in turn, and the space bar chooses.",
        {"keyboard": True, "scanning": "one", "suggestion_count": 6},
    ),
    "None of these": ("A page and three buttons.", {}),
}
"""Each has a description, and what it changes."""


def changes_for(name: str) -> dict[str, Any]:
    """What another starting point has set goes back to its default."""
    defaults = {
        each: getattr(Settings, each) for _, some in STARTING_POINTS.values() for each in some
    }
    return defaults | STARTING_POINTS[name][1]
