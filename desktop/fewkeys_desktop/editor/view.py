"""How the text field looks: its grey preview, its scroll bar, and keeping the cursor in sight."""

from PySide6.QtCore import QSize, Qt
from PySide6.QtGui import QPainter, QPaintEvent, QResizeEvent
from PySide6.QtWidgets import QFrame, QPlainTextEdit, QScrollBar, QStyle, QStyleOptionSlider

from fewkeys_desktop.widgets.theme import draw_card

_SCROLL_BAR_WIDTH = 22  # easy to hit


class TextView(QPlainTextEdit):
    def __init__(self) -> None:
        super().__init__()
        self.setAccessibleName("Your text")
        self.setPlaceholderText("Start typing, or pick a word below")
        self.setFrameShape(QFrame.Shape.NoFrame)
        self.setTabChangesFocus(True)
        self.setCursorWidth(2)
        self.setVerticalScrollBar(_ScrollBar())
        self._preview = ""

    def show_preview(self, letters: str) -> None:
        if letters or self._preview:
            self._preview = letters
            self.viewport().update()

    def resizeEvent(self, event: QResizeEvent) -> None:
        shrinks = event.size().height() < event.oldSize().height()
        was_in_sight = shrinks and 0 <= self.cursorRect().top() < event.oldSize().height()
        super().resizeEvent(event)
        if was_in_sight:
            self.ensureCursorVisible()

    def paintEvent(self, event: QPaintEvent) -> None:
        super().paintEvent(event)
        if self._preview and self._has_room_for_preview():
            corner, metrics = self.cursorRect().topLeft(), self.fontMetrics()
            room = self.viewport().width() - corner.x()
            letters = metrics.elidedText(self._preview, Qt.TextElideMode.ElideRight, room)
            with QPainter(self.viewport()) as painter:
                painter.setPen(self.palette().placeholderText().color())
                painter.drawText(corner.x(), corner.y() + metrics.ascent(), letters)

    def _has_room_for_preview(self) -> bool:
        cursor = self.textCursor()
        block = cursor.block()
        is_taken = (
            self.document().isEmpty() or cursor.hasSelection() or block.layout().preeditAreaText()
        )
        runs_right = block.textDirection() == Qt.LayoutDirection.LeftToRight
        return cursor.atBlockEnd() and runs_right and not is_taken


class _ScrollBar(QScrollBar):
    """The style's own handle has the page's colour, and passes for the track."""

    def sizeHint(self) -> QSize:
        return QSize(_SCROLL_BAR_WIDTH, super().sizeHint().height())

    def paintEvent(self, event: QPaintEvent) -> None:
        super().paintEvent(event)
        self.initStyleOption(option := QStyleOptionSlider())
        handle = self.style().subControlRect(
            QStyle.ComplexControl.CC_ScrollBar, option, QStyle.SubControl.SC_ScrollBarSlider, self
        )
        colour = self.palette().placeholderText().color()
        with QPainter(self) as painter:
            draw_card(painter, handle.adjusted(6, 3, -5, -3), colour, colour, radius=5)
