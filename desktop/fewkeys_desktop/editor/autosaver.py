"""Writing a window's draft between keys."""

from PySide6.QtCore import QObject, QTimer, Signal

from fewkeys.app.drafts import DraftFile, draft_of
from fewkeys_desktop.editor.editor import Editor
from fewkeys_desktop.editor.file_controller import FileController

_DELAY_MS = 1000
_CHARACTERS_A_DELAY = 2_000_000  # a longer text's draft is written less often, to spare the disk
_MOST_DELAYS = 5


class Autosaver(QObject):
    failed = Signal(str)

    def __init__(
        self, editor: Editor, file_controller: FileController, draft_file: DraftFile
    ) -> None:
        super().__init__(editor)
        self._editor, self._logic, self._file_controller, self._draft_file = (
            editor,
            editor.logic,
            file_controller,
            draft_file,
        )
        self._told: str | None = None
        self._timer = QTimer(self, singleShot=True)
        self._timer.timeout.connect(self.write_draft)
        editor.edited.connect(self.schedule)
        file_controller.changed.connect(self._follow_file)

    def schedule(self) -> None:
        if not self._timer.isActive():
            delays = min(1 + len(self._editor.text) // _CHARACTERS_A_DELAY, _MOST_DELAYS)
            self._timer.start(delays * _DELAY_MS)

    def write_draft(self) -> bool:
        """Start writing it. Returns whether it will hold all of the text."""
        self._timer.stop()
        QTimer.singleShot(_DELAY_MS, self, self._check_outcome)
        document = self._logic.document
        if not self._file_controller.is_modified:
            self._draft_file.keep(None)
            return True
        if document.private:
            return False
        draft = draft_of(document, self._logic.cursor, self._file_controller.file)
        self._draft_file.keep(draft if draft.text else None)
        return len(draft.text) == len(document.text)

    def save_draft(self) -> bool:
        """Write it now. Returns whether all of the text is on disk."""
        is_whole = self.write_draft()
        self._draft_file.wait()
        return is_whole and not self._draft_file.problem

    def forget_text(self) -> None:
        """The text stays on the screen, but as if it had been written in private."""
        self._logic.load(self._editor.text, self._logic.cursor, private=True)
        self._draft_file.keep(None)
        self._draft_file.wait()

    def finish(self, *, keep_draft: bool) -> None:
        self._timer.stop()
        if not keep_draft:
            self._draft_file.keep(None)
        self._draft_file.release()

    def _check_outcome(self) -> None:
        if self._draft_file.problem not in (None, self._told):
            self.failed.emit(self._draft_file.problem)
        self._told = self._draft_file.problem

    def _follow_file(self) -> None:
        is_restoring = not self._editor.isVisible()
        if not (self._file_controller.is_modified or is_restoring):
            self.write_draft()
