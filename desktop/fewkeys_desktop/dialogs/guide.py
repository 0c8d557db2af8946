"""The guide, from the files that come with Fewkeys."""

from PySide6.QtCore import QUrl
from PySide6.QtGui import QImage, QTextDocument
from PySide6.QtWidgets import QDialog, QHBoxLayout, QTextBrowser, QVBoxLayout, QWidget

from fewkeys_assets import GUIDE
from fewkeys_desktop.widgets.buttons import DialogButton
from fewkeys_desktop.widgets.common import fit_to_screen

_PAGES = {
    "Start": "index.md",
    "Other programs": "other-programs.md",
    "Spelling": "spelling.md",
    "Pointer, switch": "any-hand.md",
    "Documents": "documents.md",
    "Privacy": "privacy.md",
}


class GuideDialog(QDialog):
    def __init__(self, parent: QWidget) -> None:
        super().__init__(parent)
        self.setWindowTitle("Guide")
        self.browser = _Browser()
        self.browser.setAccessibleName("The guide")
        self.browser.document().setDocumentMargin(16)
        row = QHBoxLayout()
        for caption, name in _PAGES.items():
            row.addWidget(button := DialogButton(caption))
            button.clicked.connect(lambda _=False, name=name: self.turn_to(name))
        row.addStretch()
        row.addWidget(close := DialogButton("Close"))
        close.clicked.connect(self.reject)
        column = QVBoxLayout(self)
        column.addWidget(self.browser)
        column.addLayout(row)
        fit_to_screen(self, 90, 36)
        self.turn_to(_PAGES["Start"])

    def turn_to(self, name: str) -> None:
        self.browser.setSource(QUrl.fromLocalFile(GUIDE / name))
        self.browser.setFocus()


class _Browser(QTextBrowser):
    def loadResource(self, kind: int, name: QUrl | str) -> object:
        if kind == QTextDocument.ResourceType.ImageResource:
            return QImage(str(GUIDE / QUrl(name).fileName()))
        return super().loadResource(kind, name)
