"""What can be done about a word: forget it, never see it again, or keep it."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import QObject, Signal
from PySide6.QtWidgets import QMenu, QWidget

from fewkeys.editing.input_logic import InputLogic
from fewkeys.errors import FewkeysError
from fewkeys.suggest.engine import Engine
from fewkeys.text.edits import Suggestion
from fewkeys.text.tokens import is_word, tokens
from fewkeys_desktop.widgets import safe_text


class WordMenu(QObject):
    changed = Signal()
    said = Signal(str)

    def __init__(self, engine: Engine, parent: QWidget) -> None:
        super().__init__(parent)
        self._engine, self._profile, self._parent = engine, engine.profile, parent

    def fill(self, menu: QMenu, suggestion: Suggestion | None, logic: InputLogic) -> None:
        """A phrase gets a submenu for each of its words."""
        if suggestion and self._profile.data.sentences.has_ending(suggestion.text):
            forget = partial(self._do, self._profile.forget_sentence, suggestion.text, "Forgotten")
            menu.addAction("Forget this &sentence", forget)
        is_offer = suggestion and suggestion.kind not in ("snippet", "as typed")
        words = list(filter(is_word, tokens(suggestion.text))) if suggestion and is_offer else []
        for word in words:
            entries = menu.addMenu(safe_text.caption(word)) if len(words) > 1 else menu
            forget = partial(self._forget, word)
            block = partial(self._do, self._profile.block, word, f"Blocked “{word}”: see My words")
            entries.addAction("&Forget this word", forget)
            entries.addAction("&Never suggest", block)
        if typed := logic.typed_word():
            menu.addSeparator()
            text = f"&Add “{safe_text.caption(typed.text)}” to my words"
            menu.addAction(text, partial(self.add_typed_word, logic))

    def add_typed_word(self, logic: InputLogic) -> None:
        try:
            self.said.emit(f"Added “{logic.keep_spelling()}”")
        except FewkeysError as error:
            self.said.emit(str(error))
        self.changed.emit()

    def _forget(self, word: str) -> None:
        self._do(self._profile.forget, word, f"Forgot “{word}”")
        if self._engine.knows(word):
            self.said.emit(
                f"Forgot your uses of “{word}”. It is in English or a collection too: "
                "Never suggest hides it"
            )

    def _do(self, change: Callable[[str], object], word: str, news: str) -> None:
        try:
            change(word)
        except FewkeysError as error:
            safe_text.warn(self._parent, str(error))
            return
        self.said.emit(news)
        self.changed.emit()
