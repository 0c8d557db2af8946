"""Asking for files and folders."""

from pathlib import Path

from PySide6.QtWidgets import QFileDialog, QWidget

from fewkeys_desktop.places import documents


def files(parent: QWidget, title: str) -> list[Path]:
    return list(map(Path, QFileDialog.getOpenFileNames(parent, title, str(documents()))[0]))


def folder(parent: QWidget) -> list[Path]:
    chosen = QFileDialog.getExistingDirectory(parent, "Add a folder", str(documents()))
    return [Path(chosen)] if chosen else []


def report_page(parent: QWidget) -> Path | None:
    proposal = str(documents() / "Fewkeys report.html")
    chosen, _ = QFileDialog.getSaveFileName(parent, "Save the report", proposal, "Pages (*.html)")
    return Path(chosen) if chosen else None
