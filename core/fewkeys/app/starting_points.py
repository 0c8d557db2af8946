"""Sets of settings for common needs. They can be combined, and changed afterwards."""

from typing import Any

from fewkeys.app.settings import Settings

STARTING_POINTS: dict[str, tuple[str, dict[str, Any]]] = {
    "One finger": (
        "Five suggestions by the cursor, and a held key types once.",
        {"bar_place": "cursor", "suggestion_count": 5, "ignore_repeat": True},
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
        {"dwell": True, "keyboard": True, "suggestion_count": 4},
    ),
    "Switch": (
        "Letters on the screen light up in turn, and the space bar chooses.",
        {"scanning": "one", "keyboard": True, "suggestion_count": 6},
    ),
}
"""Each has a description, and what it changes."""


def chosen(settings: Settings) -> list[str]:
    """Those whose first setting is in force, as the person may have changed the others."""
    firsts = {name: next(iter(changes.items())) for name, (_, changes) in STARTING_POINTS.items()}
    return [
        name
        for name, (key, _) in firsts.items()
        if getattr(settings, key) != getattr(Settings, key)
    ]


def changes_for(name: str, on: bool, settings: Settings) -> dict[str, Any]:
    """Switching one off puts its settings back, but for those that another needs."""
    own = STARTING_POINTS[name][1]
    if on:
        return dict(own)
    kept = [STARTING_POINTS[other][1] for other in chosen(settings) if other != name]
    return {
        key: next((each[key] for each in kept if key in each), getattr(Settings, key))
        for key in own
    }
