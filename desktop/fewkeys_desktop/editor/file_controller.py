"""New, open and save, with the questions that keep text from being lost."""

from dataclasses import replace
from pathlib import Path

from PySide6.QtCore import QObject, Signal
from PySide6.QtWidgets import QFileDialog

from fewkeys.app import recent_files
from fewkeys.app.drafts import Draft
from fewkeys.app.text_files import TextFile, UnwritableCharacterError
from fewkeys.errors import FewkeysError
from fewkeys_desktop.editor.editor import Editor
from fewkeys_desktop.widgets import file_choosing, safe_text

_KINDS = "Text files (*.txt *.md);;All files (*)"


class FileController(QObject):
    changed = Signal()
    said = Signal(str)

    def __init__(self, editor: Editor) -> None:
        super().__init__(editor)
        self._editor = editor
        self.file: TextFile | None = None
        self._saved_text = ""

    @property
    def name(self) -> str:
        return self.file.path.name if self.file else "Untitled"

    @property
    def is_modified(self) -> bool:
        return self._editor.text != self._saved_text

    def new(self) -> None:
        if self.may_drop_text():
            self._load(None)

    def choose_and_open(self) -> None:
        name, _ = QFileDialog.getOpenFileName(self._editor, "Open", str(self._folder()), _KINDS)
        if name:
            self.open(Path(name))

    def open(self, path: Path) -> None:
        try:
            file = TextFile.open(path)
            if not self.may_drop_text():
                return
            self._load(TextFile.open(path) if file.changed_on_disk() else file)  # as by that save
        except FewkeysError as error:
            safe_text.warn(self._editor, str(error))

    def begin(self, path: Path) -> None:
        """Open a file, or start one by that name."""
        if path.parent.is_dir() and not path.exists():
            self.adopt(TextFile(path.absolute()))
            self.said.emit(f"Saving will create {path.name}")
        else:
            self.open(path)

    def restore(self, draft: Draft) -> None:
        """Bring back a draft. It belongs to its file only if that has not changed meanwhile."""
        try:
            file = TextFile.open(Path(draft.path)) if draft.path else None
        except FewkeysError:
            file = None
        self.adopt(file if file and file.stamp == draft.stamp else None)
        self._editor.logic.load(draft.text, draft.cursor)

    def save(self) -> bool:
        if self.file is None:
            return self.save_as()
        if self.file.changed_on_disk():
            question = f"{self.name} has been changed by another program or window."
            answer = safe_text.ask(self._editor, question, "Save as…", "Replace it")
            if answer != "Replace it":
                return bool(answer) and self.save_as()
        return self._write(self.file)

    def save_as(self) -> bool:
        proposed = self.file.path if self.file else self._folder() / "Untitled.txt"
        name, _ = QFileDialog.getSaveFileName(self._editor, "Save as", str(proposed), _KINDS)
        path = Path(name)
        return bool(name) and self._write(replace(self.file or TextFile(path), path=path))

    def may_drop_text(self) -> bool:
        if not self.is_modified:
            return True
        answer = safe_text.ask(self._editor, f"Save the changes to {self.name}?", "Save", "Discard")
        return answer == "Discard" or (answer == "Save" and self.save())

    def adopt(self, file: TextFile | None) -> None:
        """Make a file the one that the text belongs to."""
        self.file, self._saved_text = file, file.text if file else ""
        if file and file.stamp and not self._editor.logic.document.private:
            recent_files.add(file.path)
        self.changed.emit()

    def _load(self, file: TextFile | None) -> None:
        self._editor.logic.learn_all()
        self._editor.logic.load(file.text if file else "")
        self.adopt(file)

    def _write(self, file: TextFile) -> bool:
        self._editor.finish_composing()
        try:
            saved = file.saved(self._editor.text)
        except UnwritableCharacterError as error:
            if file.encoding != "utf-8" and safe_text.ask(
                self._editor, f"{error}.", "Save as UTF-8"
            ):
                return self._write(replace(file, encoding="utf-8"))
            return False
        except FewkeysError as error:
            safe_text.warn(self._editor, str(error))
            return False
        self._editor.logic.learn_all()
        self.adopt(saved)
        self.said.emit(f"Saved {self.name}")
        return True

    def _folder(self) -> Path:
        latest = [self.file.path] if self.file else recent_files.files()
        return latest[0].parent if latest else file_choosing.documents()
