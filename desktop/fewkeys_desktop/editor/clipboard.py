"""Copied text carries a note of which characters are private, so that a paste keeps them so."""

from PySide6.QtCore import QMimeData

from fewkeys.app.text_files import check_editable, with_newlines
from fewkeys.text.document import Document
from fewkeys.text.origins import PRIVATE, private_only

_MARKS = "application/x-fewkeys-private-marks"


def pack(document: Document, start: int, end: int) -> QMimeData:
    data = QMimeData()
    data.setText(document.text[start:end])
    if document.holds_private(start, end):
        data.setData(_MARKS, document.private_marks(start, end))
    return data


def unpack(data: QMimeData) -> tuple[str, bytes]:
    """The text, and its marks if it has any."""
    text = with_newlines(data.text())
    check_editable(text)
    marks = private_only(bytes(data.data(_MARKS).data()))
    if marks and len(marks) != len(text):  # the system has changed the text on its way
        marks = bytes([PRIVATE]) * len(text)
    return text, marks
