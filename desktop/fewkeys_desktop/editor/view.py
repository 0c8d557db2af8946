"""How the text field looks: its marks, grey preview and scroll bar, and what stays in sight."""

from collections.abc import Sequence

from PySide6.QtCore import QPoint, QPointF, QRect, QSize, Qt, Signal
from PySide6.QtGui import (
    QColor,
    QFont,
    QPainter,
    QPaintEvent,
    QPen,
    QResizeEvent,
    QTextCharFormat,
    QTextCursor,
)
from PySide6.QtWidgets import (
    QFrame,
    QPlainTextEdit,
    QScrollBar,
    QStyle,
    QStyleOptionSlider,
    QTextEdit,
)

from fewkeys_desktop.editor.spacing import SpacedLayout
from fewkeys_desktop.widgets import theme
from fewkeys_desktop.widgets.theme import draw_card

_FEWEST_LINES, _LONGEST_LINE = 3, 75  # lines; letters
_SCROLL_BAR_WIDTH = 22  # easy to hit


class TextView(QPlainTextEdit):
    resized = Signal()

    def __init__(self) -> None:
        super().__init__()
        self.setAccessibleName("Your text")
        self.setPlaceholderText("Start typing, or pick a word below")
        self.setFrameShape(QFrame.Shape.NoFrame)
        self.setTabChangesFocus(True)
        self.setCursorWidth(2)
        self.setVerticalScrollBar(_ScrollBar())
        self._preview = ""
        self._marks: Sequence[tuple[int, int, bool]] = ()

    def units(self, position: int) -> int:
        """Qt's number for a position."""
        return position

    def set_look(self, font: QFont, spacing: float) -> None:
        self.setFont(font)
        document = self.document()
        if spacing != getattr(document.documentLayout(), "spacing", 1.0):
            document.setDocumentLayout(SpacedLayout(document, spacing))
            for mode in self.LineWrapMode.NoWrap, self.LineWrapMode.WidgetWidth:
                self.setLineWrapMode(mode)  # which tells the new layout its width
        margin = 2 * round(document.documentMargin())
        self.setMinimumHeight(
            _FEWEST_LINES * round(self.fontMetrics().lineSpacing() * spacing) + margin
        )
        self._centre_lines()

    def show_marks(self, marks: Sequence[tuple[int, int, bool]]) -> None:
        """Spans to underline, each with whether it is a word that does not exist."""
        self._marks = marks
        self.viewport().update()

    def highlight(self, span: tuple[int, int] | None) -> None:
        """The word that is being spoken. The view follows it, and the cursor stays."""
        selections = []
        if span:
            cursor, look = self._cursor_at(span[0]), QTextCharFormat()
            cursor.setPosition(self._cursor_at(span[1]).position(), QTextCursor.MoveMode.KeepAnchor)
            look.setBackground(QColor(theme.SPOKEN))
            look.setForeground(Qt.GlobalColor.black)
            selections.append(spoken := QTextEdit.ExtraSelection())
            spoken.cursor, spoken.format = cursor, look
            if not self.viewport().rect().contains(self.cursorRect(cursor)):
                block = cursor.block()
                line = block.layout().lineForTextPosition(cursor.positionInBlock())
                number = line.lineNumber() if line.isValid() else 0
                self.verticalScrollBar().setValue(block.firstLineNumber() + number)
        self.setExtraSelections(selections)

    def show_preview(self, letters: str) -> None:
        if letters or self._preview:
            self._preview = letters
            self.viewport().update()

    def resizeEvent(self, event: QResizeEvent) -> None:
        shrinks = event.size().height() < event.oldSize().height()
        was_in_sight = shrinks and 0 <= self.cursorRect().top() < event.oldSize().height()
        self._centre_lines()
        super().resizeEvent(event)
        if was_in_sight:
            self.ensureCursorVisible()
        self.resized.emit()

    def paintEvent(self, event: QPaintEvent) -> None:
        super().paintEvent(event)
        if self._marks:
            with QPainter(self.viewport()) as painter:
                painter.setRenderHint(QPainter.RenderHint.Antialiasing)
                for start, end, is_misspelt in self._marks:
                    for line in self._lines_under(start, end):
                        if line.intersects(event.rect()):
                            self._underline(painter, line, is_misspelt)
        if self._preview and self._has_room_for_preview():
            corner, metrics = self.cursorRect().topLeft(), self.fontMetrics()
            room = self.viewport().width() - corner.x()
            letters = metrics.elidedText(self._preview, Qt.TextElideMode.ElideRight, room)
            with QPainter(self.viewport()) as painter:
                painter.setPen(self.palette().placeholderText().color())
                painter.drawText(corner.x(), corner.y() + metrics.ascent(), letters)

    def _centre_lines(self) -> None:
        """Long lines are hard to follow."""
        widest = _LONGEST_LINE * self.fontMetrics().averageCharWidth() + _SCROLL_BAR_WIDTH
        margin = max(self.width() - widest, 0) // 2
        if margin != self.viewportMargins().left():
            self.setViewportMargins(margin, 0, margin, 0)

    def _cursor_at(self, position: int) -> QTextCursor:
        cursor = QTextCursor(self.document())
        cursor.setPosition(min(self.units(position), self.document().characterCount() - 1))
        return cursor

    def _lines_under(self, start: int, end: int) -> list[QRect]:
        first, last = (self.cursorRect(self._cursor_at(at)) for at in (start, end))
        if first.top() == last.top():
            return [first.united(last)]
        rest = first.adjusted(0, 0, self.fontMetrics().height(), 0)
        return [rest, QRect(QPoint(0, last.top()), last.bottomRight())]

    def _underline(self, painter: QPainter, line: QRect, is_misspelt: bool) -> None:
        """A zigzag, or else dots. Unlike Qt's own underlines, they grow with the text."""
        step = max(line.height() / 9, 2.0)
        y, colour = line.bottom() - step / 2, theme.mark_colour(self.palette(), is_misspelt)
        pen = QPen(colour, step * (0.55 if is_misspelt else 0.9), c=Qt.PenCapStyle.RoundCap)
        painter.setPen(pen)
        steps = range(round(line.width() / step))
        if is_misspelt:
            painter.drawPolyline(
                [QPointF(line.left() + at * step, y - step * (at % 2)) for at in steps]
            )
        else:
            painter.drawPoints([QPointF(line.left() + at * step, y) for at in steps[1::2]])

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
