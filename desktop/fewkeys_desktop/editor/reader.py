"""Reading the text aloud, with the word highlighted as it is spoken."""

from PySide6.QtCore import QObject, Signal

from fewkeys.editing.echo import sentence_start
from fewkeys_desktop.editor.editor import Editor
from fewkeys_desktop.speech.speaker import Speaker


class Reader(QObject):
    changed = Signal(bool)
    """Whether it is reading."""

    def __init__(self, editor: Editor, speaker: Speaker) -> None:
        super().__init__(editor)
        self._editor, self._speaker = editor, speaker
        self._start: int | None = None
        speaker.word_started.connect(self._highlight)
        for signal in speaker.finished, speaker.replaced:
            signal.connect(self._end)
        editor.changed.connect(self.stop)

    @property
    def is_reading(self) -> bool:
        return self._start is not None

    def toggle(self) -> None:
        """The selection, or on from the cursor's sentence."""
        if self.is_reading:
            self.stop()
            return
        self._editor.finish_composing()
        text, (start, end) = self._editor.text, self._editor.logic.selection
        if start == end:
            start, end = sentence_start(text, start), len(text)
            if not text[start:].strip():  # the cursor is past the last line
                start = sentence_start(text, len(text.rstrip()))
        if text[start:end].strip():
            self._speaker.say(text[start:end])
            self._start = start
        self.changed.emit(self.is_reading)

    def stop(self) -> None:
        if self.is_reading:
            self._speaker.stop()
            self._end()

    def _highlight(self, start: int, end: int) -> None:
        if self._start is not None:
            self._editor.highlight((self._start + start, self._start + end))

    def _end(self) -> None:
        if self.is_reading:
            self._start = None
            self._editor.highlight(None)
            self.changed.emit(False)
