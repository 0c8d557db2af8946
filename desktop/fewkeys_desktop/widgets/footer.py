"""The row under the suggestions: words and keys saved, brief news, and the commonest commands."""

from collections.abc import Mapping

from PySide6.QtCore import QEvent, QObject, Qt, QTimer
from PySide6.QtGui import QAction, QPalette
from PySide6.QtWidgets import QHBoxLayout, QSizePolicy, QWidget

from fewkeys.errors import counted
from fewkeys_desktop.widgets import safe_text
from fewkeys_desktop.widgets.buttons import SmallButton
from fewkeys_desktop.widgets.common import announce

_NEWS_MS = 4000
_MARGIN = 8


class Footer(QWidget):
    def __init__(self, page: QWidget) -> None:
        """News that is too long for the row shows in a corner of the page."""
        super().__init__()
        self._page = page
        self.overflow = safe_text.label()
        self.overflow.setParent(page)
        self.overflow.setAutoFillBackground(True)
        self.overflow.setBackgroundRole(QPalette.ColorRole.AlternateBase)
        self.overflow.setAttribute(Qt.WidgetAttribute.WA_TransparentForMouseEvents)
        self.overflow.setMargin(_MARGIN)
        self.overflow.hide()
        self._counts = 0, 0
        self.status = safe_text.label(wrap=False)
        self.status.setForegroundRole(QPalette.ColorRole.PlaceholderText)
        self.status.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
        self.status.setIndent(4)
        self._news = QTimer(self, singleShot=True, interval=_NEWS_MS)
        self._news.timeout.connect(self._show_count)
        self._news.timeout.connect(self.overflow.hide)
        self.status.installEventFilter(self)
        self._row = QHBoxLayout(self)
        self._row.setContentsMargins(0, 0, 0, 0)
        self._row.addWidget(self.status, 1, Qt.AlignmentFlag.AlignVCenter)
        self.boost = safe_text.label(wrap=False)
        self.boost.setForegroundRole(QPalette.ColorRole.PlaceholderText)
        self.boost.setToolTip("Boost reads your whole paragraph. Settings can switch it off.")
        self.boost.setMargin(6)
        self._row.addWidget(self.boost)
        self.keep_spelling = SmallButton("Keep my spelling")
        self._row.addWidget(self.keep_spelling)
        self.ignore = SmallButton("Ignore")
        self._row.addWidget(self.ignore)
        self.ignore.hide()
        self.offer_to_keep("")
        self._show_count()

    def offer_to_keep(self, word: str) -> None:
        if word:
            self.keep_spelling.setAccessibleDescription(f"Add “{word}” to my words")
        self.keep_spelling.setVisible(bool(word))

    def add_buttons(self, actions: Mapping[str, QAction]) -> None:
        for text, action in actions.items():
            if action.isEnabled():
                self._row.addWidget(SmallButton.of(action, text))

    def count(self, words: int, keys_saved: int) -> None:
        before, self._counts = self._counts, (words, max(keys_saved, 0))
        if self._counts != before and not (self._news.isActive() and self._counts[1] == before[1]):
            self._show_count()

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() == QEvent.Type.Resize and not self._news.isActive():
            self._show_count()
        return False

    def say(self, news: str) -> None:
        width = self.fontMetrics().horizontalAdvance(news)
        fits = width <= self.status.width() - self.status.indent()
        self.status.setText(news if fits else "")
        self.overflow.setText(news)
        self.overflow.setVisible(not fits)
        room = self._page.rect().adjusted(_MARGIN, _MARGIN, -_MARGIN, -_MARGIN)
        width = min(width + 3 * _MARGIN, room.width())
        self.overflow.resize(width, self.overflow.heightForWidth(width))
        self.overflow.move(room.bottomRight() - self.overflow.rect().bottomRight())
        self.overflow.raise_()
        self._news.start()
        announce(self, news)

    def _show_count(self) -> None:
        words, saved = counted(self._counts[0], "word"), counted(self._counts[1], "key")
        room, width = (
            self.status.width() - self.status.indent(),
            self.fontMetrics().horizontalAdvance,
        )
        self.status.setText(
            next(t for t in (f"{words} · {saved} saved", words, "") if width(t) <= max(room, 0))
        )
