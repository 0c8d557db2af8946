"""Where a window's suggestions are, and its keyboard."""

from collections.abc import Callable, Mapping
from itertools import pairwise
from typing import TYPE_CHECKING

from PySide6.QtCore import QObject, QRect
from PySide6.QtWidgets import QVBoxLayout, QWidget

from fewkeys.text.edits import Suggestion
from fewkeys_desktop.application import Application
from fewkeys_desktop.bar.bar import SuggestionBar
from fewkeys_desktop.bar.pick_keys import key_names
from fewkeys_desktop.editor.editor import Editor

if TYPE_CHECKING:
    from fewkeys_desktop.bar.floating import FloatingBar
    from fewkeys_desktop.keyboard.keyboard import Keyboard

_LARGE_POINTS = 26
_USUAL_SCALE, _FLOATING_SCALE = 1.25, 0.85  # of the text's size


class InputPanel(QObject):
    def __init__(
        self,
        application: Application,
        editor: Editor,
        bar: SuggestionBar,
        commands: Mapping[str, Callable[[], object]],
    ) -> None:
        super().__init__(editor)
        self._application, self._editor, self._bar = application, editor, bar
        self._commands = commands
        self.keyboard: Keyboard | None = None
        self.floating: FloatingBar | None = None
        self._place = ""
        editor.suggested.connect(self._offer)
        for signal in editor.resized, editor.verticalScrollBar().valueChanged:
            signal.connect(self._follow_cursor)

    @property
    def is_crowded(self) -> bool:
        """Whether the parts must take less room than they would like."""
        settings = self._application.settings
        return settings.compact or settings.keyboard or settings.font_size >= _LARGE_POINTS

    def arrange(self, column: QVBoxLayout, page: QWidget) -> None:
        settings, font = self._application.settings, self._application.font
        if settings.bar_place != self._place:
            self._move_bar(column, page, settings.bar_place)
        if self.floating:
            self.floating.configure(settings, font(_FLOATING_SCALE), key_names(settings))
        else:
            scale = 1.0 if self.is_crowded else _USUAL_SCALE
            self._bar.configure(settings, font(scale), key_names(settings), compact=self.is_crowded)
        for before, after in pairwise([self._editor, *self._bar.buttons]):
            QWidget.setTabOrder(before, after)
        if settings.keyboard and not self.keyboard:
            from fewkeys_desktop.field_keyboard import FieldKeyboards
            from fewkeys_desktop.keyboard.keyboard import Keyboard

            FieldKeyboards(self._application, page.window())
            self.keyboard = Keyboard(self._application.engine, self._editor, self._commands)
            self._bar.chosen.connect(self.keyboard.after_pick)
            column.insertWidget(column.count() - 1, self.keyboard)
        if self.keyboard:
            self.keyboard.setFont(font())
            self.keyboard.setVisible(settings.keyboard)
            self.keyboard.configure()

    def follow_indexes(self) -> None:
        if self.keyboard:
            self.keyboard.configure()

    def _move_bar(self, column: QVBoxLayout, page: QWidget, place: str) -> None:
        self._place, old, self.floating = place, self.floating, None
        column.removeWidget(self._bar)
        if place == "cursor":
            from fewkeys_desktop.bar.floating import FloatingBar

            self.floating = FloatingBar(self._bar, over=column.parentWidget())
        else:
            column.insertWidget(column.indexOf(page) + (place == "below"), self._bar)
        self._bar.show()
        if old:
            old.hide()
            old.deleteLater()

    def _offer(self, suggestions: list[Suggestion]) -> None:
        if not (self.floating and (over := self.floating.parentWidget())):
            self._bar.offer(suggestions)
            return
        caret, view = self._editor.cursorRect(), self._editor.viewport()
        in_view = view.rect().intersects(caret)
        place = QRect(view.mapTo(over, caret.topLeft()), caret.size())
        self._bar.offer(suggestions)  # its keys still pick while the cursor is out of view
        self.floating.offer(suggestions if in_view else [], place)

    def _follow_cursor(self) -> None:
        if self.floating:
            self._offer(self._editor.logic.suggestions)
