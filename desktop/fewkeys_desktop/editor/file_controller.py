"""New, open and save, with the questions that keep text from being lost."""

import os
from dataclasses import replace
from pathlib import Path

from PySide6.QtCore import QObject, Signal
from PySide6.QtWidgets import QFileDialog

from fewkeys.app import recent_files
from fewkeys.app.drafts import Draft
from fewkeys.app.text_files import TextFile, UnwritableCharacterError
from fewkeys.errors import FewkeysError
from fewkeys_desktop.editor.editor import Editor
from fewkeys_desktop.widgets import encoding_choosing, file_choosing, safe_text

_KINDS = "Text files (*.txt *.md);;All files (*)"
_HOW_TO_CHOOSE = "If letters look wrong, use File > Reopen as."


class FileController(QObject):
    changed = Signal()
    said = Signal(str)
    noticed = Signal(str)
    """Something that must stay in view until it has been read."""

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

    def open(self, path: Path, encoding: str | None = None) -> None:
        try:
            file = TextFile.open(path, encoding)
            if not self.may_drop_text():
                return
            if file.changed_on_disk():  # as by that save
                file = TextFile.open(path, encoding)
            self._load(file)
        except FewkeysError as error:
            safe_text.warn(self._editor, str(error))

    def reopen_as(self) -> None:
        """Read the file again, in an encoding that the person chooses."""
        if not (self.file and self.file.stamp):
            self.said.emit("There is no saved file to reopen")
        elif encoding := encoding_choosing.encoding(self._editor, "Reopen as", self.file.encoding):
            self.open(self.file.path, encoding)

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
            file = TextFile.open(Path(draft.path)).as_read_for(draft.text) if draft.path else None
        except FewkeysError:
            file = None
        self.adopt(file if file and file.stamp == draft.stamp else None)
        self._editor.logic.load(draft.text, draft.cursor)
        self._tell_doubt()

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
        return self._write_elsewhere(self.file or TextFile(self._unused_name()))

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
        self._tell_doubt()

    def _tell_doubt(self) -> None:
        doubt = self.file and self.file.doubt
        self.noticed.emit(f"{doubt}. {_HOW_TO_CHOOSE}" if doubt else "")

    def _write_elsewhere(self, file: TextFile, proposed: Path | None = None) -> bool:
        start = str(proposed or file.path)
        name, _ = QFileDialog.getSaveFileName(self._editor, "Save as", start, _KINDS)
        return bool(name) and self._write(replace(file, path=_as_text_file(Path(name))))

    def _write_as_utf8(self, file: TextFile, why: str) -> bool:
        """After a wrong guess this would garble the text for good, so the original then stays."""
        converted = replace(file, encoding="utf-8")
        if not (file.guess and self.file and file.path == self.file.path):
            agreed = safe_text.ask(self._editor, f"{why}.", "Save as UTF-8")
            return bool(agreed) and self._write(converted)
        question = f"{why}. That encoding is a guess, so the file will stay as it is."
        copy = file.path.with_stem(f"{file.path.stem} (UTF-8)")
        agreed = safe_text.ask(self._editor, question, "Save a copy as UTF-8")
        return bool(agreed) and self._write_elsewhere(converted, copy)

    def _write(self, file: TextFile) -> bool:
        self._editor.finish_composing()
        try:
            saved = file.saved(self._editor.text)
        except UnwritableCharacterError as error:
            return file.encoding != "utf-8" and self._write_as_utf8(file, str(error))
        except FewkeysError as error:
            safe_text.warn(self._editor, str(error))
            return False
        self._editor.logic.learn_finished()
        self.adopt(saved)
        self.said.emit(f"Saved {self.name}")
        return True

    def _unused_name(self) -> Path:
        """So that it can be saved with no typing."""
        names = ("Untitled.txt", *(f"Untitled {number}.txt" for number in range(2, 1000)))
        paths = (self._folder() / name for name in names)
        return next(
            (path for path in paths if not os.path.lexists(path)), self._folder() / names[0]
        )

    def _folder(self) -> Path:
        latest = [self.file.path] if self.file else recent_files.files()
        return latest[0].parent if latest else file_choosing.documents()


def _as_text_file(path: Path) -> Path:
    """Open lists only text files at first. Replacing a file was agreed for the typed name alone."""
    named = path.with_name(f"{path.name}.txt")
    has_kind = path.suffix[1:].isalpha() or path.name.startswith(".")
    return path if has_kind or os.path.lexists(path) or os.path.lexists(named) else named
