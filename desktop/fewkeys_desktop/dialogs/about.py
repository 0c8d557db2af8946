"""The About box: the version, credits, licences, and details for a bug report."""

from PySide6.QtGui import QFont, QFontDatabase
from PySide6.QtWidgets import (
    QApplication,
    QComboBox,
    QDialog,
    QDialogButtonBox,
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

_SUMMARY = (
    "Write with fewer keys. What you write stays on this computer.\n"
    "Free software under the MIT licence. It uses Qt under the GNU LGPL, version 3."
)


class AboutDialog(QDialog):
    def __init__(self, parent: QWidget | None = None) -> None:
        super().__init__(parent)
        self.setWindowTitle("About Fewkeys")
        self.details = _fixed_text(bug_report.details(), "Details for a bug report")
        self.credits = QTextBrowser(openExternalLinks=True)
        self.credits.setAccessibleName("Credits")
        self.credits.setMarkdown(ENGLISH_NOTICE.read_text("utf-8"))
        self.licences = _Licences()

        tabs = QTabWidget()
        tabs.addTab(self.credits, "C&redits")
        tabs.addTab(self.licences, "&Licences")
        tabs.addTab(self.details, "De&tails")

        buttons = QDialogButtonBox(QDialogButtonBox.StandardButton.Close)
        buttons.rejected.connect(self.reject)
        self.copy_button = buttons.addButton(
            "Copy &details for a bug report", QDialogButtonBox.ButtonRole.ActionRole
        )
        self.copy_button.setAutoDefault(False)
        self.copy_button.clicked.connect(self._copy_details)

        layout = QVBoxLayout(self)
        layout.addLayout(self._heading())
        layout.addWidget(tabs)
        layout.addWidget(buttons)
        self.resize(760, 580)

    def _heading(self) -> QHBoxLayout:
        icon = QLabel()
        icon.setPixmap(self.windowIcon().pixmap(64))
        name = safe_text.label(f"Fewkeys {__version__}")
        name.setFont(QFont(self.font().family(), self.font().pointSize() * 2, QFont.Weight.Bold))
        words = QVBoxLayout()
        words.addWidget(name)
        words.addWidget(safe_text.label(_SUMMARY))
        heading = QHBoxLayout()
        heading.setSpacing(12)
        heading.addWidget(icon)
        heading.addLayout(words, stretch=1)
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


def _fixed_text(text: str, name: str) -> QPlainTextEdit:
    view = QPlainTextEdit(readOnly=True, tabChangesFocus=True)
    view.setAccessibleName(name)
    view.setFont(QFontDatabase.systemFont(QFontDatabase.SystemFont.FixedFont))
    view.setPlainText(text)
    return view
