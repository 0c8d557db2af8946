"""Asking for files and folders."""

from pathlib import Path

from PySide6.QtCore import QStandardPaths
from PySide6.QtWidgets import QFileDialog, QWidget


def files(parent: QWidget, title: str) -> list[Path]:
    return list(map(Path, QFileDialog.getOpenFileNames(parent, title, _documents())[0]))


def folder(parent: QWidget) -> list[Path]:
    chosen = QFileDialog.getExistingDirectory(parent, "Add a folder", _documents())
    return [Path(chosen)] if chosen else []


def report_page(parent: QWidget) -> Path | None:
    proposal = f"{_documents()}/Fewkeys report.html"
    chosen, _ = QFileDialog.getSaveFileName(parent, "Save the report", proposal, "Pages (*.html)")
    return Path(chosen) if chosen else None


def _documents() -> str:
    return QStandardPaths.writableLocation(QStandardPaths.StandardLocation.DocumentsLocation)
