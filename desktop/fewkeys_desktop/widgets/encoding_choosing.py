"""Asking which encoding a file is in."""

from PySide6.QtWidgets import QInputDialog, QWidget

from fewkeys.storage.encodings import CHOICES


def encoding(
    parent: QWidget, title: str, present: str | None = None, question: str = "&Encoding:"
) -> str | None:
    """A codec's name, or None for Cancel."""
    codecs, titles = list(CHOICES), list(CHOICES.values())
    at = codecs.index(present) if present in codecs else 0
    chosen, agreed = QInputDialog.getItem(parent, title, question, titles, at, False)
    return codecs[titles.index(chosen)] if agreed else None
