"""When the buttons' words change: once for each key, and never behind a pick."""

from contextlib import suppress

from PySide6.QtCore import QCoreApplication, QEvent, QObject, Qt, QTimer, Signal

from fewkeys.suggest.engine import Engine
from fewkeys.text.edits import Suggestion
from fewkeys_desktop.editing.editor import Editor
from fewkeys_desktop.suggestions.bar import SuggestionBar

LONGEST_WAIT_MS = 80


class Suggester(QObject):
    _answered = Signal(int)

    def __init__(self, engine: Engine, editor: Editor, bar: SuggestionBar) -> None:
        super().__init__(editor)
        self._engine, self._editor, self._bar = engine, editor, bar
        self.suggestions: list[Suggestion] = []
        self._request = 0
        self._wait = QTimer(self, singleShot=True, interval=LONGEST_WAIT_MS)
        self._wait.setTimerType(Qt.TimerType.PreciseTimer)
        self._wait.timeout.connect(self._show)
        self._answered.connect(self._take_answer, Qt.ConnectionType.QueuedConnection)
        editor.moved.connect(self.refresh)
        bar.chosen.connect(self._pick)

    def refresh(self) -> None:
        """At a word's start Boost may be at work, and the buttons then wait a moment for it."""
        self._request = request = self._request + 1
        editor = self._editor
        if self._engine.settings.boost:  # its sums take a while: paint the letter first
            editor.show_preview("")
            QCoreApplication.sendPostedEvents(editor.window(), QEvent.Type.UpdateRequest)
        if self._engine.prepare(editor.writing, editor.word_end, lambda: self._answer(request)):
            self._show()
        else:
            self._wait.start()

    def _answer(self, request: int) -> None:
        """Boost's thread calls this."""
        with suppress(RuntimeError):  # the window has been closed
            self._answered.emit(request)

    def _take_answer(self, request: int) -> None:
        if request == self._request and self._wait.isActive():
            self._show()

    def _show(self) -> None:
        self._wait.stop()
        self.suggestions = self._engine.suggest_in(self._editor.writing, self._editor.word_end)
        self._bar.offer(self.suggestions)
        self._editor.show_preview(self._preview())

    def _preview(self) -> str:
        """What the first suggestion would add, if it changes nothing that is there."""
        if not (self._engine.settings.preview and self.suggestions):
            return ""
        edit = self.suggestions[0].edit
        typed = self._editor.text[edit.start : edit.end]
        if edit.end != self._editor.word_end or not edit.text.startswith(typed):
            return ""
        return edit.text[len(typed) :].partition("\n")[0].rstrip()

    def _pick(self, seen: Suggestion) -> None:
        """Write the word that was seen, by the edit that is right for it now, or not at all."""
        self._editor.finish_composing()
        if self._wait.isActive():
            self._show()
        current = next((each for each in self.suggestions if each.text == seen.text), None)
        if current:
            writing, edit = self._editor.writing, current.edit
            is_private = writing.private or writing.holds_private(edit.start, edit.end)
            if self._editor.learning and not is_private:
                self._engine.picked(current)
            self._editor.pick(edit)
        self._editor.setFocus()
