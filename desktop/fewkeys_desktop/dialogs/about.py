"""The About box: the version, credits, licences, and details for a bug report."""

from PySide6.QtGui import QFont, QFontDatabase
from PySide6.QtWidgets import (
    QApplication,
    QComboBox,
    QHBoxLayout,
    QLabel,
    QPlainTextEdit,
    QTabWidget,
    QTextBrowser,
    QVBoxLayout,
    QWidget,
)

from fewkeys import __version__
from fewkeys_assets import ENGLISH_NOTICE
from fewkeys_desktop import bug_report, licences
from fewkeys_desktop.widgets import safe_text
from fewkeys_desktop.widgets.buttons import DialogButton
from fewkeys_desktop.widgets.fitted_dialog import FittedDialog

_SUMMARY = (
    "Write with fewer keys. What you write stays on this computer.\n\n"
    "Its English suggestions were learned from the texts that are listed under Credits.\n\n"
    "Free software under the MIT licence. It uses Qt under the GNU LGPL, version 3."
)


class AboutDialog(FittedDialog):
    def __init__(self, parent: QWidget | None = None) -> None:
        super().__init__("About Fewkeys", 92, 32, parent)
        self.details = _fixed_text(bug_report.details(), "Details for a bug report")
        self.credits = QTextBrowser(openExternalLinks=True)
        self.credits.setAccessibleName("Credits")
        self.credits.setMarkdown(ENGLISH_NOTICE.read_text("utf-8"))
        self.licences = _Licences()

        tabs = QTabWidget()
        tabs.addTab(_introduction(), "&About")
        tabs.addTab(self.credits, "C&redits")
        tabs.addTab(self.licences, "&Licences")
        tabs.addTab(self.details, "De&tails")

        self.copy_button = DialogButton("Copy &details for a bug report")
        self.copy_button.clicked.connect(self._copy_details)
        close = DialogButton("&Close")
        close.clicked.connect(self.reject)
        buttons = QHBoxLayout()
        buttons.addWidget(self.copy_button)
        buttons.addStretch()
        buttons.addWidget(close)

        self.body.addLayout(self._heading())
        self.body.addWidget(tabs, 1)
        self.foot.addLayout(buttons)
        tabs.setFocus()

    def _heading(self) -> QHBoxLayout:
        icon = QLabel()
        icon.setPixmap(self.windowIcon().pixmap(64))
        name = safe_text.label(f"Fewkeys {__version__}")
        name.setFont(
            QFont(self.font().family(), self.font().pointSize() * 3 // 2, QFont.Weight.Bold)
        )
        heading = QHBoxLayout()
        heading.setSpacing(12)
        heading.addWidget(icon)
        heading.addWidget(name, stretch=1)
        return heading

    def _copy_details(self) -> None:
        QApplication.clipboard().setText(self.details.toPlainText())
        self.copy_button.setText("&Details copied")


class _Licences(QWidget):
    def __init__(self) -> None:
        super().__init__()
        texts = licences.by_name()
        self.text = _fixed_text("", "Licence")
        self.names = QComboBox()
        self.names.setAccessibleName("Software")
        self.names.currentTextChanged.connect(lambda name: self.text.setPlainText(texts[name]))
        self.names.addItems(list(texts))
        layout = QVBoxLayout(self)
        layout.addWidget(self.names)
        layout.addWidget(self.text)


def _introduction() -> QTextBrowser:
    view = QTextBrowser()
    view.setAccessibleName("About Fewkeys")
    view.document().setDocumentMargin(12)
    view.setPlainText(_SUMMARY)
    return view


def _fixed_text(text: str, name: str) -> QPlainTextEdit:
    view = QPlainTextEdit(readOnly=True, tabChangesFocus=True)
    view.setAccessibleName(name)
    fixed = QFontDatabase.systemFont(QFontDatabase.SystemFont.FixedFont)
    fixed.setPointSizeF(view.font().pointSizeF())
    view.setFont(fixed)
    view.setPlainText(text)
    return view
