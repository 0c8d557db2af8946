"""Every command, with its place in the menus and its key."""

from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING

from PySide6.QtGui import QAction, QKeySequence, QShortcut
from PySide6.QtWidgets import QMenu

from fewkeys.profile import recent
from fewkeys.profile.settings import Settings
from fewkeys_desktop import plain

if TYPE_CHECKING:
    from fewkeys_desktop.window import Window

_CONTROL_ENTER = "Ctrl+Return", "Ctrl+Enter"  # Qt calls the number pad's key Enter


class Menus:
    def __init__(self, window: "Window") -> None:
        self._window = window
        bar = window.menuBar()
        self._file(bar.addMenu("&File"))
        self.edit = self._edit(bar.addMenu("&Edit"))
        self._words(bar.addMenu("&Words"))
        self._view(bar.addMenu("&View"))
        help_menu = bar.addMenu("&Help")
        _add(help_menu, "&Keys", self._show_keys)
        _add(help_menu, "&About Fewkeys", window.dialogs.about)
        QShortcut(QKeySequence("Esc"), window, window.return_to_text)
        QShortcut(QKeySequence("Ctrl+Tab"), window, window.focusNextChild)

    def _file(self, menu: QMenu) -> None:
        window, filing = self._window, self._window.filing
        _add(menu, "&New", filing.new, "Ctrl+N")
        _add(menu, "&Open…", filing.choose_and_open, "Ctrl+O")
        self.recent = menu.addMenu("Open &recent")
        self.recent.aboutToShow.connect(self._list_recent)
        menu.addSeparator()
        _add(menu, "&Save", filing.save, "Ctrl+S")
        _add(menu, "Save &as…", filing.save_as, "Ctrl+Shift+S")
        menu.addSeparator()
        settings = _add(menu, "Se&ttings…", window.dialogs.settings, "Ctrl+,")
        settings.setMenuRole(QAction.MenuRole.PreferencesRole)
        _add(menu, "&Quit", window.close, "Ctrl+Q")

    def _edit(self, menu: QMenu) -> QMenu:
        window, editor = self._window, self._window.editor
        _add(menu, "&Undo", editor.undo, "Ctrl+Z")
        _add(menu, "&Redo", editor.redo, "Ctrl+Shift+Z", "Ctrl+Y")
        menu.addSeparator()
        _add(menu, "Cu&t", editor.cut, "Ctrl+X")
        _add(menu, "&Copy", editor.copy, "Ctrl+C")
        _add(menu, "&Paste", editor.paste, "Ctrl+V")
        _add(menu, "&Select all", editor.selectAll, "Ctrl+A")
        menu.addSeparator()
        self.copy_all = _add(menu, "Copy &all", window.copy_all, "Ctrl+Shift+C")
        self.copy_and_clear = _add(menu, "Copy and c&lear", window.copy_and_clear, *_CONTROL_ENTER)
        menu.addSeparator()
        _add(menu, "&Find…", window.find_bar.open, "Ctrl+F")
        _add(menu, "Find &next", window.find_bar.find_next, "Ctrl+G")
        _add(menu, "Find pre&vious", window.find_bar.find_previous, "Ctrl+Shift+G")
        return menu

    def _words(self, menu: QMenu) -> None:
        window = self._window
        self.private = _add(menu, "&Private mode", window.toggle_private, "Ctrl+Shift+P")
        self.private.setCheckable(True)
        menu.addSeparator()
        _add(menu, "&Add the typed word", window.word_menu.add_typed_word, "Ctrl+Shift+D")
        _add(menu, "&My words…", window.show_my_words)
        _add(menu, "&Sources…", window.dialogs.sources)

    def _view(self, menu: QMenu) -> None:
        window, preferences = self._window, self._window.preferences
        usual_size = partial(preferences.change, font_size=Settings.font_size)
        _add(menu, "Zoom &in", partial(preferences.zoom, 1), "Ctrl++", "Ctrl+=")
        _add(menu, "Zoom &out", partial(preferences.zoom, -1), "Ctrl+-")
        _add(menu, "&Usual size", usual_size, "Ctrl+0")
        menu.addSeparator()
        self.compact = _add(menu, "&Compact, always on top", window.toggle_compact, "Ctrl+Shift+M")
        self.compact.setCheckable(True)

    def _list_recent(self) -> None:
        self.recent.clear()
        for number, path in enumerate(recent.files(), 1):
            text = f"&{number}  {plain.caption(f'{path.name}  ({path.parent})')}"
            _add(self.recent, text, partial(self._window.filing.open, path))
        self.recent.addSeparator()
        _add(self.recent, "&Clear this list", recent.erase_all).setEnabled(bool(recent.files()))

    def _show_keys(self) -> None:
        self._window.notice.tell(
            "Each button shows the key that picks it. Shift+F1 opens the first button's menu, "
            "Shift+F2 the second's, and so on. Ctrl+Tab goes on to the buttons, and Esc comes back."
        )


def _add(menu: QMenu, text: str, command: Callable[[], object], *keys: str) -> QAction:
    action = menu.addAction(text)
    action.setShortcuts([QKeySequence(key) for key in keys])
    action.setAutoRepeat(False)
    action.triggered.connect(lambda: command())
    return action
