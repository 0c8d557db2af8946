"""Plain parts: the page, the notice above it, and a dialog's size."""

from collections.abc import Callable

from PySide6.QtCore import QSize
from PySide6.QtGui import QPainter, QPaintEvent
from PySide6.QtWidgets import QHBoxLayout, QVBoxLayout, QWidget

from fewkeys_desktop.widgets import safe_text
from fewkeys_desktop.widgets.buttons import SmallButton
from fewkeys_desktop.widgets.theme import draw_card

_FRAME = QSize(20, 60)  # a title bar and a panel


def announce(source: QWidget, text: str) -> None:
    """Have a screen reader say something, if one is running."""
    from PySide6.QtGui import QAccessible, QAccessibleAnnouncementEvent  # slow to load

    QAccessible.updateAccessibility(QAccessibleAnnouncementEvent(source, text))


def fit_to_screen(window: QWidget, letters: int, lines: int) -> None:
    """Make it so many letters wide and lines high, or as large as the screen allows."""
    metrics, screen = window.fontMetrics(), window.screen().availableSize()
    wanted = QSize(letters * metrics.horizontalAdvance("x"), lines * metrics.height())
    window.resize(wanted.boundedTo(screen - _FRAME))


class Page(QWidget):
    """The card around the text. In private mode it is outlined, and says so."""

    def __init__(self, editor: QWidget) -> None:
        super().__init__()
        self._private_note = safe_text.label("Private: nothing is learned, and no draft is kept")
        self._private_note.setForegroundRole(self.palette().ColorRole.LinkVisited)
        self._private_note.setIndent(4)
        self._private_note.hide()
        self.column = QVBoxLayout(self)
        self.column.addWidget(self._private_note)
        self.column.addWidget(editor)

    def set_private(self, private: bool) -> None:
        self._private_note.setVisible(private)
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        palette, private = self.palette(), self._private_note.isVisible()
        outline = palette.linkVisited() if private else palette.mid()
        with QPainter(self) as painter:
            draw_card(
                painter, self.rect(), palette.base().color(), outline.color(), 1 + 2 * private
            )


class Notice(QWidget):
    """Tells of something without taking the keys away, until it is dismissed."""

    _MOST_LINES = 4

    def __init__(self, editor: QWidget) -> None:
        super().__init__()
        self._editor = editor
        self._waiting: list[str] = []
        self._of_file = ""
        self._offers: dict[str, tuple[str, Callable[[], object]]] = {}
        self._label = safe_text.label()
        self._label.setMinimumWidth(1)  # a long path must not widen the window
        self.offered = SmallButton("")
        self.offered.clicked.connect(self._accept)
        self._dismiss = dismiss = SmallButton("OK")
        dismiss.setAccessibleName("Dismiss the notice")
        dismiss.clicked.connect(self.dismiss)
        row = QHBoxLayout(self)
        row.setContentsMargins(16, 8, 8, 8)
        row.addWidget(self._label, 1)
        row.addWidget(self.offered)
        row.addWidget(dismiss)
        self.hide()

    def text(self) -> str:
        return self._label.text()

    def tell(self, news: str) -> None:
        if (line := safe_text.sentence(news)) not in self._waiting:
            self._waiting.append(line)
            self._show()
            announce(self, line)

    def offer(self, news: str, caption: str, action: Callable[[], object]) -> None:
        """Tell of something, with a button for what can be done about it."""
        self._offers[safe_text.sentence(news)] = caption, action
        self.tell(news)

    def withdraw(self, caption: str) -> None:
        """Take back what was offered under a caption."""
        stale = [line for line, offer in self._offers.items() if offer[0] == caption]
        self._waiting = [line for line in self._waiting if line not in stale]
        self._show()

    def tell_of_file(self, news: str) -> None:
        """In place of what was told of the last file. It may be nothing."""
        self._waiting = [line for line in self._waiting if line != self._of_file]
        self._of_file = news and safe_text.sentence(news)
        if news:
            self.tell(news)
        self._show()

    def dismiss(self) -> None:
        del self._waiting[: self._MOST_LINES]
        self._editor.setFocus()
        self._show()

    def paintEvent(self, event: QPaintEvent) -> None:
        palette = self.palette()
        with QPainter(self) as painter:
            draw_card(painter, self.rect(), palette.alternateBase().color(), palette.link().color())

    def _offer(self) -> tuple[str, Callable[[], object]] | None:
        lines = reversed(self._waiting[: self._MOST_LINES])
        return next(filter(None, map(self._offers.get, lines)), None)

    def _accept(self) -> None:
        if offer := self._offer():
            self.withdraw(offer[0])
            self._editor.setFocus()
            offer[1]()

    def _show(self) -> None:
        offer = self._offer()
        self.offered.setText(offer[0] if offer else "")
        self.offered.setVisible(bool(offer))
        self._dismiss.setText("No, thanks" if offer else "OK")
        self._label.setText("\n".join(self._waiting[: self._MOST_LINES]))
        self.setVisible(bool(self._waiting))


def grow_on_screen(window: QWidget, wanted: QSize) -> None:
    """Enlarge a window, and move it so that none of it is off the screen."""
    if window.isMaximized() or window.isFullScreen():
        return
    room, frame = window.screen().availableGeometry(), window.frameGeometry()
    border = frame.size() - window.size()
    window.resize(window.size().expandedTo(wanted).boundedTo(room.size() - border))
    frame.setSize(window.size() + border)
    frame.moveRight(min(frame.right(), room.right()))
    frame.moveBottom(min(frame.bottom(), room.bottom()))
    window.move(max(frame.left(), room.left()), max(frame.top(), room.top()))
