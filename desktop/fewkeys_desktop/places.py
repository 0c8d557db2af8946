"""Where people's files come from: a drop, or a dialog that starts in their documents."""

from pathlib import Path

from PySide6.QtCore import QMimeData, QStandardPaths, Qt
from PySide6.QtGui import QDropEvent


def documents() -> Path:
    return Path(QStandardPaths.writableLocation(QStandardPaths.StandardLocation.DocumentsLocation))


def paths_in(data: QMimeData) -> list[Path]:
    return [Path(url.toLocalFile()) for url in data.urls() if url.isLocalFile()]


def accept_paths(event: QDropEvent) -> list[Path]:
    """Take a drag or a drop if it holds files or folders."""
    if paths := paths_in(event.mimeData()):
        event.setDropAction(Qt.DropAction.CopyAction)  # after a move, the source would delete them
        event.accept()
    return paths
