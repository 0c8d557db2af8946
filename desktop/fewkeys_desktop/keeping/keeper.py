"""What happens between keys: the draft is written, settled words are learned, problems are told."""

from PySide6.QtCore import QObject, QTimer, Signal

from fewkeys.profile.drafts import Draft, Slot
from fewkeys.suggest.engine import Engine
from fewkeys.text.document import SETTLING_SECONDS
from fewkeys.text.origins import PRIVATE
from fewkeys_desktop.editing.editor import Editor
from fewkeys_desktop.keeping.filing import Filing

_ROUND_MS = 1000
_CHARACTERS_A_ROUND = 2_000_000  # a longer text's draft is written less often, to spare the disk
_ROUNDS_AFTER_A_KEY = round(SETTLING_SECONDS * 1000 / _ROUND_MS) + 3


class Keeper(QObject):
    problem = Signal(str)

    def __init__(self, engine: Engine, editor: Editor, filing: Filing, slot: Slot) -> None:
        super().__init__(editor)
        self._engine, self._editor, self._filing, self._slot = engine, editor, filing, slot
        self._rounds_left = 0
        self._draft_due: int | None = None
        """In how many rounds."""
        self._told: str | None = None
        self._timer = QTimer(self, interval=_ROUND_MS)
        self._timer.timeout.connect(self._make_round)
        editor.moved.connect(self.wake)
        editor.edited.connect(self._note_edit)
        filing.finishing.connect(self.learn_all)
        filing.changed.connect(self._follow_file)

    def wake(self) -> None:
        self._rounds_left = _ROUNDS_AFTER_A_KEY
        if not self._timer.isActive():
            self._timer.start()

    def set_private(self, private: bool) -> None:
        self._learn(self._editor.position)
        self._write_draft()
        self._editor.writing.private = private
        self._note_edit()

    def learn_all(self) -> None:
        self._learn(None)
        self.wake()

    def save_draft(self) -> bool:
        """Write the draft now. Returns whether it holds all of the text."""
        is_whole = self._write_draft()
        self._slot.wait()
        return is_whole and not self._slot.problem

    def forget_text(self) -> None:
        """The text stays on the screen, but as if it had been written in private."""
        position = self._editor.position
        self._editor.load(self._editor.text, private=True)
        self._editor.select(position, position)
        self._slot.keep(None)
        self._slot.wait()

    def finish(self, *, keep_draft: bool) -> None:
        self._learn(None)
        self._timer.stop()
        if not keep_draft:
            self._slot.keep(None)
        self._slot.release()

    def tell_problems(self) -> None:
        for problem in self._engine.take_problems():
            self.problem.emit(problem)
        if self._slot.problem not in (None, self._told):
            self.problem.emit(self._slot.problem)
        self._told = self._slot.problem

    def _note_edit(self) -> None:
        if self._draft_due is None:
            self._draft_due = min(len(self._editor.text) // _CHARACTERS_A_ROUND, 4)
        self.wake()

    def _follow_file(self) -> None:
        is_restoring = not self._editor.isVisible()
        if not (self._filing.is_modified or is_restoring):
            self._write_draft()

    def _make_round(self) -> None:
        if self._draft_due == 0:
            self._write_draft()
        elif self._draft_due:
            self._draft_due -= 1
        self._learn(self._editor.position)
        self.tell_problems()
        self._rounds_left -= 1
        if self._rounds_left <= 0:
            self._timer.stop()

    def _learn(self, cursor: int | None) -> None:
        if self._editor.learning and not self._editor.writing.private:
            self._engine.learn_from(self._editor.writing, cursor)

    def _write_draft(self) -> bool:
        self._draft_due = None
        writing, file = self._editor.writing, self._filing.file
        if not self._filing.is_modified:
            self._slot.keep(None)
            return True
        if writing.private:
            return False
        text = writing.draft_text()
        is_whole = len(text) == len(writing.text)
        cursor = self._editor.position
        gaps = 0 if is_whole else writing.private_marks(0, cursor).count(PRIVATE)
        draft = Draft(text, cursor - gaps)
        if file and is_whole:  # a draft with gaps must never be saved over the file
            draft = draft._replace(path=str(file.path), stamp=file.stamp)
        self._slot.keep(draft if text else None)
        return is_whole
