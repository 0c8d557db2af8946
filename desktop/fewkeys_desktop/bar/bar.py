"""The buttons, best first, in rows of equal cells."""

from collections.abc import Sequence
from time import monotonic

from PySide6.QtCore import QPoint, QTimer, Signal
from PySide6.QtGui import QFont
from PySide6.QtWidgets import QGridLayout, QWidget

from fewkeys.app.settings import RANGES, Settings
from fewkeys.text.edits import Suggestion
from fewkeys_desktop.bar.button import SuggestionButton
from fewkeys_desktop.widgets.common import announce

_COLUMNS = {5: 3, 6: 3, 7: 4, 8: 4, 9: 3}
_LONGEST_COMPACT_ROW = 6
_PAUSE_BEFORE_ANNOUNCING_MS = 400


class SuggestionBar(QWidget):
    chosen = Signal(object)
    word_chosen = Signal(object)
    """Only the first word of this phrase is wanted."""
    pointed_at = Signal(str)
    menu_wanted = Signal(int)

    def __init__(self) -> None:
        super().__init__()
        self.setAccessibleName("Suggestions")
        self.setProperty("scan_order", 0)
        self.buttons: list[SuggestionButton] = []
        self._settings, self._is_compact = Settings(), False
        self._chosen_at = float("-inf")
        self._grid = QGridLayout(self)
        self._grid.setContentsMargins(0, 0, 0, 0)
        # All are made at once, so that they keep their place in the order of focus.
        self._all_buttons = [self._new_button(number) for number in RANGES["suggestion_count"]]
        self._announcer = QTimer(self, singleShot=True, interval=_PAUSE_BEFORE_ANNOUNCING_MS)
        self._announcer.timeout.connect(self._announce)

    @property
    def columns(self) -> int:
        count = len(self.buttons)
        return (
            count
            if self._is_compact and count <= _LONGEST_COMPACT_ROW
            else _COLUMNS.get(count, count)
        )

    def configure(
        self, settings: Settings, font: QFont, keys: Sequence[str], *, compact: bool
    ) -> None:
        """`keys` has one for each button, and then that for one word of a phrase, or fewer."""
        keys = [*keys, *[""] * (settings.suggestion_count + 1)]
        self._settings, count = settings, settings.suggestion_count
        self._is_compact = compact
        self.buttons = self._all_buttons[:count]
        self._grid.setSpacing(6 if compact else 10)
        for at, button in enumerate(self._all_buttons):
            self._grid.removeWidget(button)
            self._grid.setColumnStretch(at, 0)
            if at < count:
                self._grid.addWidget(button, *divmod(at, self.columns))
                button.configure(font, keys[at], compact)
                button.one_word_key = keys[count]
            button.setVisible(at < count)

    def offer(self, suggestions: Sequence[Suggestion]) -> None:
        for at, button in enumerate(self.buttons):
            button.offer(suggestions[at] if at < len(suggestions) else None)
        if self._settings.announce:
            self._announcer.start()

    def ignore_pointer_at(self, place: QPoint) -> None:
        """The bar is moving. If it comes under the pointer, nobody has pointed at it."""
        for button in self.buttons:
            button.ignored_pointer = place

    @property
    def words(self) -> list[str]:
        return [button.text() for button in self.buttons if button.suggestion]

    @property
    def phrase(self) -> Suggestion | None:
        offered = (button.suggestion for button in self.buttons)
        return next((each for each in offered if each and each.is_long), None)

    def press(self, slot: int) -> None:
        """The slot after the last takes one word of a phrase."""
        if slot < len(self.buttons):
            self.buttons[slot].click()
        elif self.phrase and self._is_new_press():
            self.word_chosen.emit(self.phrase)

    def set_widths(self, usual: int, last: int) -> None:
        """In proportion, for a bar of one row."""
        for column in range(self.columns):
            self._grid.setColumnStretch(column, last if column == len(self.buttons) - 1 else usual)

    def _new_button(self, number: int) -> SuggestionButton:
        button = SuggestionButton(number)
        button.setParent(self)
        button.chosen.connect(self._choose)
        button.pointed_at.connect(self.pointed_at)
        button.customContextMenuRequested.connect(lambda: self.menu_wanted.emit(number - 1))
        return button

    def _choose(self, suggestion: Suggestion) -> None:
        if self._is_new_press():
            self.chosen.emit(suggestion)

    def _is_new_press(self) -> bool:
        if self._settings.ignores_press_after(monotonic() - self._chosen_at):
            return False
        self._chosen_at = monotonic()
        return True

    def _announce(self) -> None:
        words = [f"{each.number} {each.text()}" for each in self.buttons if each.suggestion]
        if words:
            announce(self, ", ".join(words))
