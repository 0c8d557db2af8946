"""Settings. Each takes effect as it is changed."""

import sys
from collections.abc import Callable, Iterable
from functools import partial
from typing import Any

from PySide6.QtCore import QSignalBlocker, Qt
from PySide6.QtGui import QFontDatabase, QMouseEvent
from PySide6.QtWidgets import (
    QCheckBox,
    QComboBox,
    QDialog,
    QFormLayout,
    QScrollArea,
    QTabWidget,
    QVBoxLayout,
    QWidget,
)

from fewkeys.app.settings import (
    BAR_PLACES,
    EVERYWHERE_KEYS,
    KEYBOARD_LAYOUTS,
    PAUSE_KEYS,
    RANGES,
    SCANNING,
    SPELLINGS,
    SWITCH_KEYS,
    THEMES,
    TINTS,
    Settings,
)
from fewkeys.app.starting_points import STARTING_POINTS, changes_for, chosen
from fewkeys.everywhere.hotkeys import pick_keys
from fewkeys_desktop import backends
from fewkeys_desktop.application import Application
from fewkeys_desktop.dialogs import access_changes
from fewkeys_desktop.dialogs.boost_panel import BoostPanel
from fewkeys_desktop.dialogs.everywhere_panel import EverywherePanel, ProgramChoices
from fewkeys_desktop.speech.speaker import Voice
from fewkeys_desktop.widgets import safe_text
from fewkeys_desktop.widgets.buttons import DialogButton
from fewkeys_desktop.widgets.common import fit_to_screen
from fewkeys_desktop.widgets.theme import CONTROL_HEIGHT

_THEME_NAMES = ("As the system", "Light", "Dark", "High contrast")
_SPELLING_NAMES = ("As I write", "British", "American")
_SPEEDS = {
    -4: "Very slow",
    -2: "Slow",
    -1: "A little slow",
    0: "Usual",
    1: "A little fast",
    2: "Fast",
    4: "Very fast",
}
_PLACE_NAMES = ("Under the text", "Above the text", "By the cursor")
_LAYOUT_NAMES = ("To suit how I press them", "QWERTY", "Alphabetical", "Commonest first")
_SWITCH_NAMES = ("Space and Enter", "1 and 2", "F7 and F8", "The mouse's buttons")
_STEP_MILLISECONDS = (100, 200, 300, 400, 500, 600, 750, 1000, 1250, 1500, 2000, 3000)
_MILLISECONDS = (200, 300, 500, 750, 1000, 1500, 2000, 3000)


class _StartingPointButton(DialogButton):
    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        """It must not switch off what its first click has switched on."""


class SettingsDialog(QDialog):
    def __init__(self, application: Application, parent: QWidget, tab: str = "") -> None:
        super().__init__(parent)
        self.setWindowTitle("Settings")
        self._application = application
        self._change = partial(access_changes.change_settings, application, self)
        self.controls: dict[str, QCheckBox | QComboBox] = {}
        self.starting_points: dict[str, DialogButton] = {}
        self._tabs = QTabWidget()
        self._tabs.setAccessibleName("Kinds of settings")
        self._starting_points(self._new_tab("St&art"))
        self._suggestions(self._new_tab("&Suggestions"))
        self._picking(self._new_tab("&Picking"))
        self._keyboard(self._new_tab("&Keyboard"))
        self._look(self._new_tab("&Look"))
        self._speech(self._new_tab("Spee&ch"))
        self._new_tab("&Boost").addRow(BoostPanel(application))
        if backends.IS_AVAILABLE:
            self._everywhere(self._new_tab("&Everywhere"))
        if tab == "everywhere":
            self._tabs.setCurrentIndex(self._tabs.count() - 1)
        close = DialogButton("Close")
        close.clicked.connect(self.reject)
        column = QVBoxLayout(self)
        column.addWidget(self._tabs)
        column.addWidget(close, alignment=Qt.AlignmentFlag.AlignRight)
        fit_to_screen(self, 96, 33)
        self._show_settings()
        application.settings_changed.connect(self._show_settings)

    def _starting_points(self, form: QFormLayout) -> None:
        form.addRow(safe_text.label("Choose any that fit you. Press one again to switch it off."))
        widest = max(DialogButton(name).sizeHint().width() for name in STARTING_POINTS)
        for name, (description, _) in STARTING_POINTS.items():
            self.starting_points[name] = button = _StartingPointButton(name, description)
            button.setCheckable(True)
            button.setMinimumWidth(widest)
            button.clicked.connect(lambda on, name=name: self._start_from(name, on))
            form.addRow(button, safe_text.label(description))

    def _start_from(self, name: str, on: bool) -> None:
        self._change(**changes_for(name, on, self._application.settings))

    def _keyboard(self, form: QFormLayout) -> None:
        self._switch(form, "keyboard", "Show a keyboard on the screen")
        self._named(
            form, "keyboard_layout", "Order of its letters", KEYBOARD_LAYOUTS, _LAYOUT_NAMES
        )
        self._switch(form, "leaning", "A near miss goes to the likely letter")
        self._named(form, "scanning", "Scanning", SCANNING, ("Off", "One switch", "Two switches"))
        self._number(form, "scan_ms", "Time for each step", _STEP_MILLISECONDS, _in_seconds)
        self._named(form, "switch_keys", "The switches are", SWITCH_KEYS, _SWITCH_NAMES)
        self._number(
            form, "switch_hold_ms", "Least time to hold", (0, 100, 200, 500, 1000), _in_seconds
        )
        self._switch(form, "say_scanned", "Say what is lit")

    def _suggestions(self, form: QFormLayout) -> None:
        self._number(form, "suggestion_count", "Number of suggestions", RANGES["suggestion_count"])
        self._named(form, "bar_place", "Where they are", BAR_PLACES, _PLACE_NAMES)
        self._named(form, "spelling", "Spelling", SPELLINGS, _SPELLING_NAMES)
        self._switch(form, "automatic_space", "Add a space after a picked word")
        self._switch(form, "automatic_capitals", "Start sentences with a capital")
        self._switch(form, "phrases", "Offer phrases, and the rest of a sentence")
        self._switch(form, "marks", "Underline mistakes")
        self._switch(form, "learning", "Learn from what I write")
        self._switch(form, "allow_offensive", "Offer offensive words too")
        self._switch(form, "preview", "Show the first suggestion in grey at the cursor")
        self._switch(form, "announce", "Announce suggestions to a screen reader")

    def _picking(self, form: QFormLayout) -> None:
        self._switch(form, "tab_picks", "Tab picks the first suggestion")
        self._switch(form, "function_keys_pick", "F1, F2, F3 … pick")
        if sys.platform != "darwin":  # there, Option with a digit types a character
            self._switch(form, "alt_digits_pick", "Alt+1, Alt+2, Alt+3 … pick")
        held = "Cmd" if sys.platform == "darwin" else "Ctrl"
        self._switch(form, "control_digits_pick", f"{held}+1, {held}+2, {held}+3 … pick")
        self._switch(form, "keypad_picks", "The number pad's 1, 2, 3 … pick")
        self._switch(form, "dwell", "Press anything by resting the pointer on it")
        self._number(form, "dwell_ms", "Time to rest", _MILLISECONDS, _in_seconds)
        self._switch(form, "ignore_second_click", "Ignore a second click or pick key")
        self._number(form, "second_click_ms", "Time to ignore it for", _MILLISECONDS, _in_seconds)
        self._switch(form, "ignore_repeat", "A held key types once")

    def _look(self, form: QFormLayout) -> None:
        self._named(form, "theme", "Colours", THEMES, _THEME_NAMES)
        self._named(form, "tint", "Page", TINTS, [tint.title() or "Plain" for tint in TINTS])
        families = {family: family for family in QFontDatabase.families()}
        self._choice(form, "font_family", "Font", {"": "As the system"} | families)
        self._number(form, "font_size", "Text size", RANGES["font_size"][::2], "{} pt".format)
        self._number(form, "line_spacing", "Line spacing", (100, 125, 150, 200), "{}%".format)

    def _speech(self, form: QFormLayout) -> None:
        self._switch(form, "say_words", "Say each word as I finish it")
        self._switch(form, "say_sentences", "Say each sentence")
        self._switch(form, "say_suggestions", "Say a suggestion that I point at")
        chosen = self._application.settings.voice
        self._choice(form, "voice", "Voice", {chosen: chosen} | {"": "As the system"})
        self._choice(form, "speech_speed", "Speed", _SPEEDS)
        form.addRow(sample := DialogButton("&Try the voice"))
        speaker = self._application.speaker
        sample.clicked.connect(lambda: speaker.say("This is how Fewkeys will sound."))
        speaker.voices_found.connect(self._list_voices)

        def find_voices() -> None:
            if self._tabs.currentWidget().isAncestorOf(sample):  # it may start a server
                speaker.find_voices()

        self._tabs.currentChanged.connect(find_voices)

    def _list_voices(self, voices: list[Voice]) -> None:
        box = self.controls["voice"]
        assert isinstance(box, QComboBox)
        with QSignalBlocker(box):
            for name, language in voices:
                if box.findData(name) < 0:
                    box.addItem(f"{name} ({language})", name)

    def _everywhere(self, form: QFormLayout) -> None:
        form.addRow(EverywherePanel(self._application))
        pick = {first: pick_keys(Settings(everywhere_keys=first)) for first in EVERYWHERE_KEYS}
        names = {first: f"{', '.join(keys)} …" if keys else "None" for first, keys in pick.items()}
        self._choice(form, "everywhere_keys", "Keys that pick there", names)
        self._choice(form, "pause_key", "Key that pauses it", {k: k or "None" for k in PAUSE_KEYS})
        if (programs := ProgramChoices(self._application)).count():
            form.addRow(programs)

    def _new_tab(self, title: str) -> QFormLayout:
        page, area = QWidget(), QScrollArea(widgetResizable=True)
        area.setFrameShape(QScrollArea.Shape.NoFrame)
        area.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        area.setWidget(page)
        self._tabs.addTab(area, title)
        form = QFormLayout(page)
        form.setContentsMargins(18, 14, 18, 14)
        form.setHorizontalSpacing(18)
        return form

    def _switch(self, form: QFormLayout, name: str, text: str) -> None:
        box = QCheckBox(text)
        box.toggled.connect(lambda on: self._change(**{name: on}))
        form.addRow(self._keep(name, text, box))

    def _number(
        self,
        form: QFormLayout,
        name: str,
        text: str,
        values: Iterable[int],
        caption: Callable[[int], str] = str,
    ) -> None:
        """A list, as a spin box's arrows are too small to hit."""
        offered = sorted({*values, getattr(self._application.settings, name)})
        self._choice(form, name, text, {value: caption(value) for value in offered})

    def _named(
        self, form: QFormLayout, name: str, text: str, values: Iterable[str], names: Iterable[str]
    ) -> None:
        self._choice(form, name, text, dict(zip(values, names, strict=True)))

    def _choice(self, form: QFormLayout, name: str, text: str, options: dict[Any, str]) -> None:
        box = QComboBox()
        for value, caption in options.items():
            box.addItem(caption, value)
        box.currentIndexChanged.connect(lambda: self._change(**{name: box.currentData()}))
        form.addRow(text, self._keep(name, text, box))

    def _keep(self, name: str, text: str, control: QCheckBox | QComboBox) -> QWidget:
        control.setAccessibleName(text)
        control.setMinimumHeight(CONTROL_HEIGHT)
        self.controls[name] = control
        return control

    def _show_settings(self) -> None:
        settings = self._application.settings
        for name, control in self.controls.items():
            value = getattr(settings, name)
            with QSignalBlocker(control):
                if isinstance(control, QCheckBox):
                    control.setChecked(value)
                else:
                    control.setCurrentIndex(max(control.findData(value), 0))
        for name, button in self.starting_points.items():
            button.setChecked(name in chosen(settings))
        self.controls["dwell_ms"].setEnabled(settings.dwell)
        self.controls["second_click_ms"].setEnabled(settings.ignore_second_click)


def _in_seconds(milliseconds: int) -> str:
    return "1 second" if milliseconds == 1000 else f"{milliseconds / 1000:g} seconds"
