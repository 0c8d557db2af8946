"""Every command's name, with its place in the menus and its keys."""

import sys
from collections.abc import Callable, Mapping
from functools import partial
from pathlib import Path

from PySide6.QtGui import QAction, QKeySequence
from PySide6.QtWidgets import QMenu, QMenuBar

from fewkeys.app import recent_files
from fewkeys.everywhere.hotkeys import SAY_KEY
from fewkeys_desktop import backends
from fewkeys_desktop.widgets import safe_text

Command = Callable[[], object]

_SEPARATOR = ("", "")
_MENUS: dict[str, list[tuple[str, ...]]] = {
    "&File": [
        ("new", "&New", "Ctrl+N"),
        ("open", "&Open…", "Ctrl+O"),
        ("recent", "Open &recent"),
        ("reopen as", "R&eopen as…"),
        _SEPARATOR,
        ("save", "&Save", "Ctrl+S"),
        ("save as", "Save &as…", "Ctrl+Shift+S"),
        _SEPARATOR,
        ("settings", "Se&ttings…", "Ctrl+,"),
        ("quit", "&Quit", "Ctrl+Q"),
    ],
    "&Edit": [
        ("undo", "&Undo", "Ctrl+Z"),
        ("redo", "&Redo", "Ctrl+Shift+Z", "Ctrl+Y"),
        _SEPARATOR,
        ("cut", "Cu&t", "Ctrl+X"),
        ("copy", "&Copy", "Ctrl+C"),
        ("paste", "&Paste", "Ctrl+V"),
        ("select all", "&Select all", "Ctrl+A"),
        _SEPARATOR,
        ("send", "Sen&d to the previous program", "Ctrl+Shift+Return", "Ctrl+Shift+Enter"),
        ("copy all", "Copy &all", "Ctrl+Shift+C"),
        ("copy and clear", "Copy and c&lear", "Ctrl+Return", "Ctrl+Enter"),  # Enter: number pad
        ("clear", "Cl&ear the page"),
        ("bring back", "&Bring back cleared text"),
        _SEPARATOR,
        ("find", "&Find…", "Ctrl+F"),
        ("find next", "Find &next", "Ctrl+G"),
        ("find previous", "Find pre&vious", "Ctrl+Shift+G"),
    ],
    "&Words": [
        ("next mistake", "&Next mistake", "Ctrl+;"),
        ("ignore", "&Ignore this mistake", "Ctrl+I"),
        ("read aloud", "&Read aloud", "Ctrl+R"),
        ("say suggestions", "Say the su&ggestions", SAY_KEY),
        _SEPARATOR,
        ("everywhere", "Suggest &everywhere, in other programs too"),
        ("private", "&Private mode", "Ctrl+Shift+P"),
        _SEPARATOR,
        ("add word", "&Keep my spelling", "Ctrl+Shift+D"),
        ("my words", "&My words…"),
        ("sources", "&Sources…"),
    ],
    "&View": [
        ("zoom in", "Zoom &in", "Ctrl++", "Ctrl+="),
        ("zoom out", "Zoom &out", "Ctrl+-"),
        ("usual size", "&Usual size", "Ctrl+0"),
        _SEPARATOR,
        ("keyboard", "&Keyboard on the screen", "Ctrl+K"),
        ("compact", "&Compact, always on top", "Ctrl+Shift+M"),
    ],
    "&Help": [("guide", "&Guide"), ("keys", "&Keys"), ("about", "&About Fewkeys")],
}


def next_control_key() -> str:
    """On macOS Qt's Ctrl is Cmd, and Cmd+Tab switches programs. Its Meta is the Control key."""
    return "Meta+Tab" if sys.platform == "darwin" else "Ctrl+Tab"


class Menus:
    def __init__(
        self, bar: QMenuBar, commands: Mapping[str, Command], open_file: Callable[[Path], object]
    ) -> None:
        self._open_file = open_file
        self.actions: dict[str, QAction] = {}
        menus = {title: bar.addMenu(title) for title in _MENUS}
        for title, menu in menus.items():
            for name, text, *keys in _MENUS[title]:
                if name == "recent":
                    self.recent = menu.addMenu(text)
                elif name:
                    self.actions[name] = _add(menu, text, commands[name], *keys)
                else:
                    menu.addSeparator()
        self.edit = menus["&Edit"]
        self.recent.aboutToShow.connect(self._list_recent)
        self.actions["settings"].setMenuRole(QAction.MenuRole.PreferencesRole)
        for name in "private", "compact", "everywhere", "read aloud", "keyboard":
            self.actions[name].setCheckable(True)
        for name in "new", "quit", "clear", "copy and clear", "send":
            self.actions[name].setProperty("destructive", True)
        if not backends.IS_AVAILABLE:
            for action in self.actions["send"], self.actions["everywhere"]:
                action.setText(f"{action.text()} (not available on this system)")
                action.setEnabled(False)

    def _list_recent(self) -> None:
        self.recent.clear()
        for number, path in enumerate(recent_files.files(), 1):
            text = f"&{number}  {safe_text.caption(f'{path.name}  ({path.parent})')}"
            _add(self.recent, text, partial(self._open_file, path))
        self.recent.addSeparator()
        _add(self.recent, "&Clear this list", recent_files.erase_all).setEnabled(
            bool(recent_files.files())
        )


def _add(menu: QMenu, text: str, command: Command, *keys: str) -> QAction:
    action = menu.addAction(text)
    action.setShortcuts([QKeySequence(key) for key in keys])
    action.setAutoRepeat(False)
    action.triggered.connect(lambda: command())
    return action
