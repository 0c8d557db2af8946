"""The suggestions as a small window of their own, which never takes the focus."""

from collections.abc import Sequence

from PySide6.QtCore import QPoint, QRect, QSize, Qt, QTimer, Signal
from PySide6.QtGui import (
    QCursor,
    QFont,
    QFontMetrics,
    QGuiApplication,
    QMouseEvent,
    QPainter,
    QPaintEvent,
)
from PySide6.QtWidgets import (
    QAbstractButton,
    QApplication,
    QHBoxLayout,
    QLabel,
    QSizePolicy,
    QWidget,
)

from fewkeys.app.settings import Settings
from fewkeys.text.edits import Suggestion
from fewkeys_desktop.bar.bar import SuggestionBar
from fewkeys_desktop.widgets.common import announce

_GAP = 6  # between the line and the bar
_ABOVE_PANEL = 24
_BUTTON_LETTERS = 13
_WIDEST_BUTTON = 3  # times the usual
_TOAST_LETTERS, _TOAST_MS = 56, 10_000
_FLAGS = (
    Qt.WindowType.Tool
    | Qt.WindowType.FramelessWindowHint
    | Qt.WindowType.WindowStaysOnTopHint
    | Qt.WindowType.WindowDoesNotAcceptFocus
    | Qt.WindowType.X11BypassWindowManagerHint
)


class FloatingBar(QWidget):
    docked = Signal(QPoint)
    """It has been dragged there."""

    def __init__(self, bar: SuggestionBar, over: QWidget | None = None) -> None:
        """It floats `over` one of our own widgets, or else over the whole screen."""
        super().__init__(over, Qt.WindowType.Widget if over else _FLAGS)
        self.setAttribute(Qt.WidgetAttribute.WA_ShowWithoutActivating)
        self.setAttribute(Qt.WidgetAttribute.WA_QuitOnClose, False)
        self.setAutoFillBackground(True)
        self.setWindowTitle("Fewkeys suggestions")
        self.dock: QPoint | None = None
        """Where it stays, unless it follows the caret."""
        self.bar = bar
        self.handle = _Handle(self)
        self.handle.setVisible(not over)
        self._line: QRect | None = None
        self._button_width = 0
        row = QHBoxLayout(self)
        row.setContentsMargins(4, 4, 4 if over else 0, 4)
        row.setSpacing(0)
        row.addWidget(self.bar, 1)
        row.addWidget(self.handle)

    def configure(self, settings: Settings, font: QFont, keys: Sequence[str]) -> None:
        self.bar.configure(settings, font, keys, compact=True)
        self._button_width = _BUTTON_LETTERS * QFontMetrics(font).horizontalAdvance("n")
        self._fit()

    def offer(self, suggestions: Sequence[Suggestion], caret: QRect | None) -> None:
        """With no suggestions it hides."""
        if not suggestions:
            self.hide()
            return
        self.bar.offer(suggestions)
        self._fit()
        if not self.handle.isDown():
            place = self._place(
                caret, is_mid_word=bool(suggestions[0].edit.end - suggestions[0].edit.start)
            )
            if place != self.pos() or not self.isVisible():
                self.bar.ignore_pointer_at(QCursor.pos())
                self.move(place)
        self._line = caret
        self.show()
        self.raise_()

    def usual_dock(self) -> QPoint:
        screen = self.screen().availableGeometry()
        x = screen.center().x() - self.width() // 2
        return QPoint(x, screen.bottom() - self.height() - _ABOVE_PANEL)

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            painter.setPen(self.palette().placeholderText().color())
            painter.drawRect(self.rect().adjusted(0, 0, -1, -1))

    def _fit(self) -> None:
        """The last button widens for a sentence. The others keep their places."""
        usual, columns, buttons = self._button_width, self.bar.columns, self.bar.buttons
        others = (columns - 1) * usual + self.handle.sizeHint().width()
        last = (
            buttons[-1].width_for_one_line() if self.bar.phrase and columns == len(buttons) else 0
        )
        room = self._area(self.pos()).width()
        last = max(usual, min(last, _WIDEST_BUTTON * usual, room - others))
        self.bar.set_widths(usual, last)
        self.setFixedWidth(min(others + last, room))
        for _ in range(2):  # the buttons' heights follow from their widths
            for layout in self.bar.layout(), self.layout():
                if layout:
                    layout.activate()
            self.resize(self.width(), self.sizeHint().height())

    def _place(self, caret: QRect | None, *, is_mid_word: bool) -> QPoint:
        if self.dock is not None or not caret:
            docked = self._on_screen(self.usual_dock() if self.dock is None else self.dock)
            if not (caret and self._covers(docked, caret)):
                return docked
            return self._beside_line(docked.x(), caret)
        # It holds still under a pointer that is aiming at it, and while a word is being typed.
        is_same_line = self.isVisible() and self._line and self._line.top() == caret.top()
        is_near = self.x() <= caret.x() <= self.geometry().right()
        is_aimed_at = self.rect().contains(self.mapFromGlobal(QCursor.pos()))
        if is_same_line and (is_aimed_at or (is_mid_word and is_near)):
            return self._beside_line(self.x(), caret)
        return self._beside_line(caret.x() - 2 * _GAP, caret)

    def _covers(self, place: QPoint, caret: QRect) -> bool:
        """The line is taken to reach a bar's width either way from the caret."""
        return QRect(place, self.size()).intersects(
            caret.adjusted(-self.width(), 0, self.width(), 0)
        )

    def _beside_line(self, x: int, caret: QRect) -> QPoint:
        below = self._on_screen(QPoint(x, caret.bottom() + _GAP), caret.center())
        fits = below.y() > caret.bottom()
        return below if fits else QPoint(below.x(), caret.top() - _GAP - self.height())

    def _area(self, place: QPoint) -> QRect:
        if over := self.parentWidget():
            return over.rect()
        return (QGuiApplication.screenAt(place) or self.screen()).availableGeometry()

    def _on_screen(self, place: QPoint, of: QPoint | None = None) -> QPoint:
        area = self._area(place if of is None else of)
        x = max(min(place.x(), area.right() + 1 - self.width()), area.left())
        return QPoint(x, max(min(place.y(), area.bottom() + 1 - self.height()), area.top()))


class Toast(QLabel):
    """A notice over other programs, which goes by itself or at a click."""

    def __init__(self) -> None:
        super().__init__(None, _FLAGS, textFormat=Qt.TextFormat.PlainText, wordWrap=True, margin=14)
        self.setAttribute(Qt.WidgetAttribute.WA_ShowWithoutActivating)
        self.setFrameShape(QLabel.Shape.Box)
        self.setBackgroundRole(self.palette().ColorRole.AlternateBase)
        self._timer = QTimer(self, singleShot=True, interval=_TOAST_MS)
        self._timer.timeout.connect(self.hide)

    def tell(self, news: str, above: QPoint) -> None:
        self.setText(f"Fewkeys: {news}")
        width = _TOAST_LETTERS * self.fontMetrics().averageCharWidth()
        self.setFixedSize(width, self.heightForWidth(width))
        self.move(above - QPoint(0, self.height() + _GAP))
        self.show()
        self._timer.start()
        announce(self, news)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self.hide()


class _Handle(QAbstractButton):
    """A click is a click, even if it slides a little. A longer drag moves the bar."""

    def __init__(self, bar: FloatingBar) -> None:
        super().__init__(bar)
        self.setAccessibleName("Menu. Drag to move the suggestions")
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.setSizePolicy(QSizePolicy.Policy.Fixed, QSizePolicy.Policy.Expanding)
        self._bar, self._held_at, self._is_dragged = bar, QPoint(), False

    def sizeHint(self) -> QSize:
        return QSize(30, 20)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self._held_at, self._is_dragged = event.globalPosition().toPoint() - self._bar.pos(), False
        super().mousePressEvent(event)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        place = event.globalPosition().toPoint() - self._held_at
        slid = (place - self._bar.pos()).manhattanLength()
        self._is_dragged |= self.isDown() and slid > 2 * QApplication.startDragDistance()
        if self._is_dragged:
            self._bar.move(place)

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        if self._is_dragged:
            self.setDown(False)
            self._bar.docked.emit(self._bar.pos())
        else:
            super().mouseReleaseEvent(event)

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setPen(Qt.PenStyle.NoPen)
            painter.setBrush(self.palette().placeholderText())
            for offset in -8, 0, 8:
                painter.drawEllipse(self.rect().center() + QPoint(0, offset), 2, 2)
