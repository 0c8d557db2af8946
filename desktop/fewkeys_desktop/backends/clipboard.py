"""Lending the system's clipboard for one paste, from the back end's thread."""

from collections.abc import Callable
from concurrent.futures import Future
from functools import partial
from typing import Any

from PySide6.QtCore import QMetaType, QMimeData
from PySide6.QtGui import QClipboard, QGuiApplication

from fewkeys.errors import FewkeysError
from fewkeys.everywhere.worker import Post

Mode = QClipboard.Mode

_SECONDS = 5.0
_PLAIN = "text/plain"
_NOT_FOR_HISTORY = {
    "x-kde-passwordManagerHint": b"secret",
    'application/x-qt-windows-mime;value="ExcludeClipboardContentFromMonitorProcessing"': b"1",
}
_IMAGE = "application/x-qt-image"


class LentClipboard:
    def __init__(self, post: Post) -> None:
        self._post = post
        self._requests = 0
        self._old: dict[Mode, QMimeData | None] = {}
        self._lent: dict[Mode, _Counted] = {}

    def lend(self, text: str, *, keep_old: bool, as_selection: bool) -> None:
        self._on_application_thread(partial(self._lend, text, keep_old, as_selection))

    def requests(self) -> int:
        return self._requests

    def restore(self) -> None:
        self._on_application_thread(self.restore_now)

    def restore_now(self) -> None:
        """Unless something else has been copied since."""
        clipboard = QGuiApplication.clipboard()
        for mode, old in self._old.items():
            is_ours = clipboard.mimeData(mode) is self._lent[mode] or _owns(clipboard, mode)
            if is_ours and old:
                clipboard.setMimeData(old, mode)
            elif is_ours:
                clipboard.clear(mode)
        self._old, self._lent = {}, {}

    def _lend(self, text: str, keep_old: bool, as_selection: bool) -> None:
        clipboard = QGuiApplication.clipboard()
        has_selection = as_selection and clipboard.supportsSelection()
        for mode in [Mode.Clipboard, Mode.Selection][: 1 + has_selection]:
            self._old[mode] = _copy(clipboard.mimeData(mode)) if keep_old else None
            self._lent[mode] = _Counted(text, self._count)
            clipboard.setMimeData(self._lent[mode], mode)

    def _count(self) -> None:
        self._requests += 1

    def _on_application_thread(self, action: Callable[[], None]) -> None:
        future: Future[None] = Future()

        def run() -> None:
            if future.set_running_or_notify_cancel():
                action()
                future.set_result(None)

        self._post(run)
        try:
            future.result(_SECONDS)
        except TimeoutError:
            if future.cancel() or not future.done():
                self._post(self.restore_now)
                raise FewkeysError("the clipboard is busy") from None


class _Counted(QMimeData):
    """That a program asks for the text is the one sign, in any program, that it has pasted."""

    def __init__(self, text: str, count: Callable[[], None]) -> None:
        super().__init__()
        self._count = count
        self.setText(text)
        for name, value in _NOT_FOR_HISTORY.items():
            self.setData(name, value)

    def retrieveData(self, name: str, kind: QMetaType | QMetaType.Type) -> Any:
        if name.startswith(_PLAIN):
            self._count()
        return super().retrieveData(name, kind)


def _owns(clipboard: QClipboard, mode: Mode) -> bool:
    return clipboard.ownsSelection() if mode == Mode.Selection else clipboard.ownsClipboard()


def _copy(data: QMimeData | None) -> QMimeData | None:
    if not (data and data.formats()):
        return None
    copy = QMimeData()
    for name in data.formats():
        if name == _IMAGE:  # Qt makes every kind of picture from this one
            copy.setImageData(data.imageData())
        elif name == _PLAIN:
            copy.setText(data.text())
        elif "/" in name and not (name.startswith("image/") and data.hasImage()):
            copy.setData(name, data.data(name))
    return copy
