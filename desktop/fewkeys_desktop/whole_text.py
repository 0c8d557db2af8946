"""Commands on a window's whole text: copy it, send it, clear it and bring it back."""

from functools import partial
from typing import TYPE_CHECKING

from PySide6.QtCore import QObject, Signal
from PySide6.QtGui import QGuiApplication

from fewkeys.app.cleared_text import GAP
from fewkeys.errors import FewkeysError
from fewkeys_desktop.application import Application
from fewkeys_desktop.editor import clipboard
from fewkeys_desktop.editor.autosaver import Autosaver
from fewkeys_desktop.editor.editor import Editor
from fewkeys_desktop.editor.file_controller import FileController
from fewkeys_desktop.widgets.common import Notice

if TYPE_CHECKING:
    from fewkeys_desktop.everywhere.sender import Sender

_COPY = "Copy"


class WholeText(QObject):
    said = Signal(str)

    def __init__(
        self,
        application: Application,
        editor: Editor,
        files: FileController,
        autosaver: Autosaver,
        notice: Notice,
    ) -> None:
        super().__init__(editor)
        self._application, self._editor, self._notice = application, editor, notice
        self._files, self._autosaver = files, autosaver
        self._sender: Sender | None = None

    def copy_all(self) -> None:
        self._editor.finish_composing()
        if self._editor.text:  # a second click must not empty the clipboard
            everything = clipboard.pack(self._editor.logic.document, 0, len(self._editor.text))
            QGuiApplication.clipboard().setMimeData(everything)
            self._editor.logic.learn_all()
            self.said.emit("Copied")

    def copy_and_clear(self) -> None:
        self.copy_all()
        if self._editor.text and self._may_clear():
            self._clear("Copied")

    def clear(self) -> None:
        self._editor.finish_composing()
        if self._editor.text and self._may_clear():
            self._clear("Cleared", was_sent=False)

    def send(self) -> None:
        from fewkeys_desktop.everywhere.sender import Sender

        self._editor.finish_composing()
        if not self._sender:
            self._sender = Sender(self._application, self._editor.window())
            self._sender.failed.connect(self._offer_to_copy)
        if (text := self._editor.text).strip() and not self._sender.is_sending:
            self._notice.withdraw(_COPY)
            if self._may_clear():
                self._sender.send(text, partial(self._after_sending, text))

    def bring_back(self) -> None:
        """Put the last cleared text after whatever is on the page."""
        self._editor.finish_composing()
        try:
            cleared = self._autosaver.cleared_text()
        except FewkeysError as error:
            self._notice.tell(str(error))
            return
        if cleared:
            present = self._editor.text
            self._editor.select(len(present), len(present))
            self._editor.logic.paste(f"\n\n{cleared}" if present else cleared)
        if GAP in cleared:
            self._notice.tell(
                f"{GAP} marks what was not kept, in case it held a password or a code"
            )
        self.said.emit("The cleared text is back" if cleared else "No cleared text is kept")

    def _may_clear(self) -> bool:
        return self._files.file is None or self._files.may_drop_text()

    def _clear(self, news: str, *, was_sent: bool = True) -> None:
        if was_sent:
            self._editor.logic.end_message()
        self._editor.logic.clear()
        self._files.adopt(None)  # or the next save would empty the file
        self.said.emit(f"{news}. Undo brings it back")

    def _after_sending(self, text: str, program: str) -> None:
        if self._editor.text == text:
            self._clear(f"Sent to {program}")
        else:
            self.said.emit(f"Sent to {program}, without your latest change")

    def _offer_to_copy(self, problem: str) -> None:
        self._notice.offer(f"Not sent, as {problem}. Your text is still here", _COPY, self.copy_all)
