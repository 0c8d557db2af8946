"""Writing a window's draft between keys, and keeping what is cleared from its page."""

from PySide6.QtCore import QObject, QTimer, Signal

from fewkeys.app import cleared_text
from fewkeys.app.drafts import DraftFile, draft_of
from fewkeys.profile.personal import Profile
from fewkeys_desktop.editor.editor import Editor
from fewkeys_desktop.editor.file_controller import FileController

_DELAY_MS = 1000
_CHARACTERS_A_DELAY = 2_000_000  # a longer text's draft is written less often, to spare the disk
_MOST_DELAYS = 5


class Autosaver(QObject):
    failed = Signal(str)

    def __init__(
        self,
        editor: Editor,
        file_controller: FileController,
        draft_file: DraftFile,
        profile: Profile,
    ) -> None:
        super().__init__(editor)
        self._editor, self._logic, self._profile = editor, editor.logic, profile
        self._file_controller, self._draft_file = file_controller, draft_file
        self._told: str | None = None
        self._timer = QTimer(self, singleShot=True)
        self._timer.timeout.connect(self.write_draft)
        self._outcome_check = QTimer(self, singleShot=True, interval=_DELAY_MS)
        self._outcome_check.timeout.connect(self._check_outcome)
        self._logic.before_clearing = self._keep_cleared
        editor.edited.connect(self.schedule)
        file_controller.changed.connect(self._follow_file)

    def schedule(self) -> None:
        if not self._timer.isActive():
            delays = min(1 + len(self._editor.text) // _CHARACTERS_A_DELAY, _MOST_DELAYS)
            self._timer.start(delays * _DELAY_MS)

    def write_draft(self) -> bool:
        """Start writing it. Returns whether it will hold all of the text."""
        self._profile.follow_erasure()
        self._timer.stop()
        self._check_soon()
        document = self._logic.document
        if not self._file_controller.is_modified:
            self._draft_file.keep(None)
            return True
        if document.private and document.holds_private(0, len(document.text)):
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
        self._draft_file.erase()

    def cleared_text(self) -> str:
        self._draft_file.wait()
        return cleared_text.read()

    def finish(self, *, keep_draft: bool) -> None:
        if not keep_draft:
            self._draft_file.keep(None)
        self._draft_file.wait()
        self._profile.follow_erasure()  # in case the last write has landed after one
        self._timer.stop()
        self._outcome_check.stop()
        self._draft_file.release()

    def _keep_cleared(self, loading: bool) -> None:
        """A saved file that makes way for another is not lost."""
        if self._file_controller.is_modified or not loading:
            self._draft_file.keep_cleared(self._logic.document.draft_text())
            self._check_soon()

    def _check_soon(self) -> None:
        if not self._outcome_check.isActive():
            self._outcome_check.start()

    def _check_outcome(self) -> None:
        """Tell of a failure once, and try again until it has worked."""
        problem = self._draft_file.problem
        if problem not in (None, self._told):
            self.failed.emit(problem)
        self._told = problem
        if problem or self._draft_file.is_writing:
            self._check_soon()
        if problem and not (self._draft_file.is_writing or self._profile.follow_erasure()):
            self._draft_file.retry()

    def _follow_file(self) -> None:
        is_restoring = not self._editor.isVisible()
        if not (self._file_controller.is_modified or is_restoring):
            self.write_draft()
