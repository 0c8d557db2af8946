"""One person's choices, kept as JSON in their own folder."""

import time
from collections.abc import Callable
from dataclasses import asdict, dataclass, fields
from pathlib import Path
from typing import Any, Self

from fewkeys.errors import FewkeysError, reason
from fewkeys.storage import folders, versioned

FORMAT_VERSION = 1
THEMES = ("system", "light", "dark", "contrast")
SPELLINGS = ("automatic", "british", "american")
KEYBOARD_LAYOUTS = ("automatic", "qwerty", "alphabetical", "frequency")
SCANNING = ("off", "one", "two")
SWITCH_KEYS = ("space", "digits", "function", "mouse")
BAR_PLACES = ("below", "above", "cursor")
TINTS = ("", "cream", "blue", "green", "pink", "grey")
EVERYWHERE_KEYS = ("F1", "F6", "Ctrl+1", "")
"""The key of the first suggestion in other programs."""
PAUSE_KEYS = ("Ctrl+Alt+Space", "Pause", "")
RANGES = {
    "suggestion_count": range(1, 10),
    "font_size": range(8, 73),
    "speech_speed": range(-5, 6),
    "scan_ms": range(100, 5001),
    "switch_hold_ms": range(3001),
    "line_spacing": range(100, 201),
    "dwell_ms": range(200, 5001),
    "second_click_ms": range(100, 3001),
}


@dataclass(frozen=True)
class Settings:
    suggestion_count: int = 3
    automatic_space: bool = True
    automatic_capitals: bool = True
    phrases: bool = True
    allow_offensive: bool = False
    learning: bool = True
    boost: bool = True
    boost_offered: bool = False
    boost_problem: str = ""  # the last that was told
    spelling: str = "automatic"
    marks: bool = True

    say_words: bool = False
    say_sentences: bool = False
    say_suggestions: bool = False
    voice: str = ""  # the system's
    speech_speed: int = 0

    tab_picks: bool = True
    function_keys_pick: bool = True
    alt_digits_pick: bool = True
    control_digits_pick: bool = False
    keypad_picks: bool = False
    dwell: bool = False
    dwell_ms: int = 1000
    ignore_second_click: bool = False
    second_click_ms: int = 500
    ignore_repeat: bool = False

    keyboard: bool = False
    keyboard_layout: str = "automatic"
    leaning: bool = False
    scanning: str = "off"
    scan_ms: int = 1000
    switch_keys: str = "space"
    switch_hold_ms: int = 0
    say_scanned: bool = False

    everywhere: bool = False
    everywhere_keys: str = EVERYWHERE_KEYS[0]
    pause_key: str = PAUSE_KEYS[0]
    everywhere_dock: str = ""  # "x,y", or nothing to follow the caret
    everywhere_excluded: tuple[str, ...] = ()  # programs
    everywhere_learning: tuple[str, ...] = ()

    theme: str = "system"
    font_family: str = ""  # the system's
    font_size: int = 16
    line_spacing: int = 100  # per cent
    tint: str = ""
    bar_place: str = "below"
    welcomed: bool = False
    preview: bool = False
    announce: bool = False
    compact: bool = False
    geometry: str = ""  # the window's place and size, as Qt encodes them
    compact_geometry: str = ""

    def ignores_press_after(self, seconds: float) -> bool:
        """Whether a press so soon after the last is taken for a tremor's."""
        return self.ignore_second_click and seconds < self.second_click_ms / 1000

    @classmethod
    def load(cls, report: Callable[[str], object] = lambda problem: None) -> Self:
        """The stored choices. Any that are missing or make no sense take their defaults."""
        path = _path()
        try:
            stored = versioned.read(path, FORMAT_VERSION)
        except versioned.NewerFormatError as error:
            report(str(error))
            stored = error.fields  # a choice such as "do not learn" must still hold
        except FileNotFoundError:
            return cls()
        except OSError as error:
            report(f"cannot read {path} ({reason(error)}): the default settings are in use")
            return cls()
        except ValueError:
            report(f"{path} is damaged: {_set_aside(path)}the default settings are in use")
            return cls()
        values: dict[str, Any] = {name: _frozen(value) for name, value in stored.items()}
        return cls(**{name: value for name, value in values.items() if _is_valid(name, value)})

    @staticmethod
    def stored_at() -> int | None:
        """It changes whenever any process saves."""
        try:
            return _path().stat().st_mtime_ns
        except OSError:
            return None

    def save(self) -> None:
        path = _path()
        try:
            folders.make_private(path.parent)
            versioned.write(path, asdict(self), FORMAT_VERSION, indent=2)
        except OSError as error:
            raise FewkeysError(
                f"cannot write {path} ({reason(error)}): the change lasts until Fewkeys is closed"
            ) from error


_TYPES = {field.name: type(field.default) for field in fields(Settings)}
_CHOICES = {
    "theme": THEMES,
    "spelling": SPELLINGS,
    "everywhere_keys": EVERYWHERE_KEYS,
    "pause_key": PAUSE_KEYS,
    "keyboard_layout": KEYBOARD_LAYOUTS,
    "scanning": SCANNING,
    "switch_keys": SWITCH_KEYS,
    "bar_place": BAR_PLACES,
    "tint": TINTS,
    **RANGES,
}


def _path() -> Path:
    return folders.home() / "settings.json"


def _frozen(value: Any) -> Any:
    return tuple(map(str, value)) if isinstance(value, list) else value


def _is_valid(name: str, value: Any) -> bool:
    allowed = _CHOICES.get(name)
    return type(value) is _TYPES.get(name) and (allowed is None or value in allowed)


def _set_aside(path: Path) -> str:
    kept = path.with_name(f"settings.damaged-{time.strftime('%Y%m%d-%H%M%S')}.json")
    try:
        path.rename(kept)
    except OSError:
        return ""
    return f"it is kept as {kept.name}, and "
