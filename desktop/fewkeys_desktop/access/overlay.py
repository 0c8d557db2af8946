"""The frame around what is lit, and the bar that fills while the pointer rests."""

from PySide6.QtCore import QObject, QRect, Qt
from PySide6.QtGui import QColor, QPainter, QPaintEvent, QPen
from PySide6.QtWidgets import QWidget
from shiboken6 import isValid

_WIDTH = 5


class Overlay(QObject):
    """It draws over whichever window it is told to."""

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self._frame: _Frame | None = None

    def show(
        self, window: QWidget, area: QRect, *, progress: float = 0, is_dashed: bool = False
    ) -> None:
        if not (self._frame and isValid(self._frame) and self._frame.parent() is window):
            self.hide()
            self._frame = _Frame(window)
        self._frame.progress, self._frame.is_dashed = progress, is_dashed
        self._frame.setGeometry(area.intersected(window.rect()))
        self._frame.show()
        self._frame.raise_()
        self._frame.update()

    def hide(self) -> None:
        if self._frame and isValid(self._frame):
            self._frame.hide()
            self._frame.deleteLater()
        self._frame = None


class _Frame(QWidget):
    def __init__(self, window: QWidget) -> None:
        super().__init__(window)
        self.setAttribute(Qt.WidgetAttribute.WA_TransparentForMouseEvents)
        self.progress, self.is_dashed = 0.0, False

    def paintEvent(self, event: QPaintEvent) -> None:
        accent = self.palette().link().color()
        with QPainter(self) as painter:
            if self.progress:
                width = round((self.width() - 2 * _WIDTH) * self.progress)
                painter.fillRect(_WIDTH, self.height() - 2 * _WIDTH, width, _WIDTH, accent)
                return
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            style = Qt.PenStyle.DotLine if self.is_dashed else Qt.PenStyle.SolidLine
            painter.setPen(QPen(accent, _WIDTH, style))
            if not self.is_dashed:
                painter.setBrush(QColor(accent.red(), accent.green(), accent.blue(), 40))
            painter.drawRoundedRect(self.rect().adjusted(2, 2, -3, -3), 9, 9)
