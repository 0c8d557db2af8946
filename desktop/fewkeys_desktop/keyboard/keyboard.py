"""The keyboard's pages, and what its keys do. They reach the editor as a real key does."""

from collections.abc import Callable, Mapping
from functools import partial
from time import monotonic

from PySide6.QtCore import QEvent, QPoint
from PySide6.QtGui import QKeyEvent, QKeySequence
from PySide6.QtWidgets import QApplication, QHBoxLayout, QStackedLayout, QVBoxLayout, QWidget

from fewkeys.editing.leaning import meant_key
from fewkeys.suggest.engine import Engine
from fewkeys.text import layouts
from fewkeys.text.languages import language
from fewkeys.text.layouts import Alphabet, Layout, Neighbours, Page
from fewkeys_desktop.editor.editor import Editor
from fewkeys_desktop.keyboard.key import Key

_REAL_KEYS = {
    "Delete word": QKeySequence(QKeySequence.StandardKey.DeleteStartOfWord),
    **{name: QKeySequence(name) for name in (layouts.BACKSPACE, "Left", "Right", "Up", "Down")},
}
_WIDE = {"Delete word": 2, "Read aloud": 2}  # in their row
_SPACE_BAR = 5


class Keyboard(QWidget):
    def __init__(
        self, engine: Engine, editor: Editor, commands: Mapping[str, Callable[[], object]]
    ) -> None:
        super().__init__()
        self.setAccessibleName("Keyboard")
        self.setProperty("scan_order", 1)
        self._engine, self._editor, self._commands = engine, editor, commands
        self._stack = QStackedLayout(self)
        self._pages: dict[str, QWidget] = {}
        self._built: object = None
        self._alphabet = self._guessed = engine.alphabets()[0]
        self._is_shifted = self._is_mending = False
        self._last_press = "", 0.0
        editor.suggested.connect(self._follow_language)

    @property
    def keys(self) -> list[Key]:
        """Of the page that shows."""
        return [key for key in self.findChildren(Key) if key.isVisibleTo(self)]

    def configure(self) -> None:
        settings, alphabets = self._engine.settings, self._engine.alphabets()
        order = settings.keyboard_layout
        if order == "automatic":
            order = "qwerty" if settings.scanning == "off" else "frequency"
        if self._alphabet not in alphabets:
            self._alphabet = alphabets[0]
        layout = Layout(order, self._alphabet, has_languages=len(alphabets) > 1)
        self._engine.use_layout(layout.neighbours if settings.keyboard else Neighbours())
        if self._built != layout.pages:
            self._built = layout.pages
            for page in self._pages.values():
                self._stack.removeWidget(page)
                page.hide()
                page.deleteLater()
            self._pages = {name: self._build(page) for name, page in layout.pages.items()}
            self._turn_to(layouts.LETTERS)

    def after_pick(self) -> None:
        self._turn_to(layouts.LETTERS)
        self._shift(False)

    def _build(self, page: Page) -> QWidget:
        self._stack.addWidget(widget := QWidget())
        column = QVBoxLayout(widget)
        column.setContentsMargins(0, 0, 0, 0)
        column.setSpacing(0)
        for names in page:
            column.addLayout(row := QHBoxLayout())
            for name in filter(self._can_act, names):
                is_bar = name == layouts.SPACE and len(names) < _SPACE_BAR + 2
                row.addWidget(key := Key(name), _SPACE_BAR if is_bar else _WIDE.get(name, 1))
                key.clicked.connect(partial(self._press, key))
        return widget

    def _can_act(self, name: str) -> bool:
        return name not in layouts.COMMANDS or name in _REAL_KEYS or name in self._commands

    def _press(self, key: Key) -> None:
        name, settings = key.name, self._engine.settings
        last, at = self._last_press
        if last == name and settings.ignores_press_after(monotonic() - at):
            self._shift(self._is_shifted)
            return
        self._last_press = name, monotonic()
        self._editor.setFocus()
        if name.islower() and key.pressed_at and settings.leaning and not self._is_mending:
            name = self._meant(key, key.pressed_at)
        self._is_mending = name == layouts.BACKSPACE
        self._act(name)

    def _act(self, name: str) -> None:
        if name in self._pages:
            self._turn_to(name)
        elif name == layouts.SHIFT:
            self._shift(not self._is_shifted)
        elif name == layouts.LANGUAGE:
            alphabets = self._engine.alphabets()
            self._use(alphabets[(alphabets.index(self._alphabet) + 1) % len(alphabets)])
        elif name in _REAL_KEYS:
            keys = _REAL_KEYS[name][0]  # type: ignore[index]
            event = QKeyEvent(QEvent.Type.KeyPress, keys.key(), keys.keyboardModifiers())
            QApplication.sendEvent(self._editor, event)
        elif name in self._commands:
            self._commands[name]()
        else:
            self._editor.logic.type(layouts.CHARACTERS.get(name) or self._in_case(name))
            if name in layouts.CHARACTERS or name.isalpha():
                self.after_pick()

    def _meant(self, key: Key, press: QPoint) -> str:
        """Only among letters. After a Backspace the plain key is taken, or a rare one stays out."""

        def in_keys(place: QPoint) -> tuple[float, float]:
            return place.x() / key.width(), place.y() / key.height()

        centres = {k.name: in_keys(k.geometry().center()) for k in self.keys if k.name.islower()}
        logic = self._editor.logic
        return meant_key(in_keys(press), centres, logic.next_letters("".join(centres)))

    def _turn_to(self, page: str) -> None:
        if self._pages:
            self._stack.setCurrentWidget(self._pages[page])

    def _shift(self, on: bool) -> None:
        if on or self._is_shifted:
            self._is_shifted = on
            for key in self.findChildren(Key):
                key.setChecked(on)
                if key.name.islower():
                    key.show_as(self._in_case(key.name))

    def _in_case(self, character: str) -> str:
        capital = language(self._alphabet.language).upper(character)
        return capital if self._is_shifted and len(capital) == 1 else character

    def _follow_language(self) -> None:
        """A language that was chosen by its key stays until the text's own changes."""
        if self.isVisible() and (guessed := self._editor.logic.alphabet) != self._guessed:
            self._guessed = guessed
            self._use(guessed)

    def _use(self, alphabet: Alphabet) -> None:
        self._alphabet = alphabet
        self.configure()
