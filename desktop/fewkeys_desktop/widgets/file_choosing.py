"""Choosing files: by a drop, or in a dialog that starts in the person's documents."""

from pathlib import Path

from PySide6.QtCore import QMimeData, QStandardPaths, Qt
from PySide6.QtGui import QDropEvent
from PySide6.QtWidgets import QFileDialog, QWidget


def documents() -> Path:
    folder = QStandardPaths.writableLocation(QStandardPaths.StandardLocation.DocumentsLocation)
    return Path(folder) if Path(folder).is_dir() else Path.home()


def paths_in(data: QMimeData) -> list[Path]:
    return [Path(url.toLocalFile()) for url in data.urls() if url.isLocalFile()]


def accept_paths(event: QDropEvent) -> list[Path]:
    """Take a drag or a drop if it holds files or folders."""
    if paths := paths_in(event.mimeData()):
        event.setDropAction(Qt.DropAction.CopyAction)  # after a move, the source would delete them
        event.accept()
    return paths


def files(parent: QWidget, title: str) -> list[Path]:
    return list(map(Path, QFileDialog.getOpenFileNames(parent, title, str(documents()))[0]))


def folder(parent: QWidget) -> list[Path]:
    chosen = QFileDialog.getExistingDirectory(parent, "Add a folder", str(documents()))
    return [Path(chosen)] if chosen else []


def report_page(parent: QWidget) -> Path | None:
    proposal = str(documents() / "Fewkeys report.html")
    chosen, _ = QFileDialog.getSaveFileName(parent, "Save the report", proposal, "Pages (*.html)")
    return Path(chosen) if chosen else None
