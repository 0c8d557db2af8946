"""The guide, from the files that come with Fewkeys."""

from PySide6.QtCore import Qt, QUrl
from PySide6.QtGui import QImage, QResizeEvent, QTextBlockFormat, QTextCursor
from PySide6.QtWidgets import QDialog, QHBoxLayout, QTextBrowser, QVBoxLayout, QWidget

from fewkeys_assets import GUIDE
from fewkeys_desktop.application import Application
from fewkeys_desktop.widgets import safe_text, theme
from fewkeys_desktop.widgets.buttons import DialogButton
from fewkeys_desktop.widgets.common import fit_to_screen

_TEXT_SCALE, _MARGIN = 0.85, 16
_PARAGRAPH_GAP = 0.7  # lines
_PICTURE = "\ufffc"  # stands for one in plain text
_PAGES = {
    "Start": "index.md",
    "Other programs": "other-programs.md",
    "Spelling": "spelling.md",
    "Pointer, switch": "any-hand.md",
    "Documents": "documents.md",
    "Privacy": "privacy.md",
}


class GuideDialog(QDialog):
    def __init__(self, application: Application, parent: QWidget) -> None:
        super().__init__(parent)
        self.setWindowTitle("Guide")
        self._speaker = application.speaker
        self.browser = _Browser(openLinks=False)
        self.browser.setAccessibleName("The guide")
        self.browser.setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOn)
        self.browser.setFont(application.font(_TEXT_SCALE))
        self.browser.document().setDocumentMargin(_MARGIN)
        self.browser.anchorClicked.connect(lambda link: self.turn_to(link.fileName()))
        self._buttons = {name: DialogButton(caption) for caption, name in _PAGES.items()}
        self.read_aloud, close = DialogButton("&Read aloud"), DialogButton("Close")
        self.read_aloud.setCheckable(True)
        self.read_aloud.clicked.connect(self._read)
        close.clicked.connect(self.reject)
        for signal in self._speaker.finished, self._speaker.replaced:
            signal.connect(self._end_reading)
        self._speaker.word_started.connect(self._highlight)
        self._speaker.failed.connect(self._tell)
        self.browser.setPalette(theme.tinted(application.settings.tint))
        row, side = QHBoxLayout(self), QVBoxLayout()
        row.addLayout(side)
        row.addWidget(self.browser, 1)
        for name, button in self._buttons.items():
            button.setCheckable(True)
            button.clicked.connect(lambda _=False, name=name: self.turn_to(name))
            side.addWidget(button)
        side.addStretch()
        side.addWidget(self.read_aloud)
        side.addWidget(close)
        fit_to_screen(self, 110, 36)
        self.turn_to(_PAGES["Start"])

    def turn_to(self, page: str) -> None:
        self._stop_reading()
        for name, button in self._buttons.items():
            button.setChecked(name == page)
        self.browser.show_page(page)
        self.browser.setFocus()

    def done(self, result: int) -> None:
        self._stop_reading()
        super().done(result)

    def _read(self, on: bool) -> None:
        if on:
            self._speaker.say(self.browser.toPlainText().replace(_PICTURE, " "))
        else:
            self._speaker.stop()
        self.read_aloud.setChecked(on)
        self.browser.setFocus()

    def _highlight(self, start: int, end: int) -> None:
        if self.read_aloud.isChecked():
            cursor = self.browser.textCursor()
            cursor.setPosition(start)
            cursor.setPosition(end, QTextCursor.MoveMode.KeepAnchor)
            self.browser.setTextCursor(cursor)

    def _tell(self, problem: str) -> None:
        if self.isActiveWindow():  # the window's own notice is hidden behind it
            safe_text.warn(self, problem)

    def _stop_reading(self) -> None:
        if self.read_aloud.isChecked():
            self._read(False)

    def _end_reading(self) -> None:
        self.read_aloud.setChecked(False)


class _Browser(QTextBrowser):
    """Its pictures shrink to its width."""

    _page = ""

    def show_page(self, name: str) -> None:
        self._page = name
        self.document().clear()  # and with it the pictures at their earlier size
        self.setMarkdown((GUIDE / name).read_text(encoding="utf-8"))
        spacing, everything = QTextBlockFormat(), QTextCursor(self.document())
        spacing.setBottomMargin(self.fontMetrics().height() * _PARAGRAPH_GAP)
        everything.select(QTextCursor.SelectionType.Document)
        everything.mergeBlockFormat(spacing)

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        if event.size().width() != event.oldSize().width():
            self.show_page(self._page)

    def loadResource(self, kind: int, name: QUrl | str) -> object:
        picture, ratio = QImage(str(GUIDE / QUrl(name).fileName())), self.devicePixelRatio()
        width = min(picture.width(), self.viewport().width() - 2 * _MARGIN)
        scaled = picture.scaledToWidth(
            int(width * ratio), Qt.TransformationMode.SmoothTransformation
        )
        scaled.setDevicePixelRatio(ratio)
        return scaled
