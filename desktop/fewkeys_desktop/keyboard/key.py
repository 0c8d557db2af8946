"""One key. It fills its cell, so that no press falls between two."""

from PySide6.QtCore import QPoint, QSize, Qt
from PySide6.QtGui import QFontMetrics, QMouseEvent, QPainter, QPaintEvent
from PySide6.QtWidgets import QApplication, QSizePolicy

from fewkeys.text import layouts
from fewkeys_desktop.widgets.buttons import ForgivingButton
from fewkeys_desktop.widgets.theme import draw_card

_LABELS = {
    layouts.BACKSPACE: "⌫",
    layouts.NEW_LINE: "↵",
    layouts.SHIFT: "⇧",
    layouts.MARKS: "123",
    layouts.LETTERS: "abc",
    layouts.ACCENTS: "é",
    "Left": "←",
    "Right": "→",
    "Up": "↑",
    "Down": "↓",
}
_INSET, _LEAST_HEIGHT, _USUAL_HEIGHT = 2, 32, 48


class Key(ForgivingButton):
    def __init__(self, name: str) -> None:
        super().__init__()
        self.name = name
        self.pressed_at: QPoint | None = None
        """Where the pointer went down, if that is what is pressing it."""
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.setAttribute(Qt.WidgetAttribute.WA_Hover)
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
        self.setCheckable(name == layouts.SHIFT)
        self.setProperty("destructive", name == "Send")
        self.show_as(name)

    def show_as(self, text: str) -> None:
        self._label = _LABELS.get(text, text)
        self.setAccessibleName(text)
        self.update()

    def sizeHint(self) -> QSize:
        return QSize(_LEAST_HEIGHT, max(self.fontMetrics().height() + 12, _USUAL_HEIGHT))

    def minimumSizeHint(self) -> QSize:
        return QSize(_LEAST_HEIGHT, _LEAST_HEIGHT)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self.pressed_at = self.mapToParent(event.position().toPoint())
        super().mousePressEvent(event)

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        super().mouseReleaseEvent(event)
        self.pressed_at = None

    def paintEvent(self, event: QPaintEvent) -> None:
        palette, area = self.palette(), self.rect().adjusted(_INSET, _INSET, -_INSET, -_INSET)
        fill = palette.button() if len(self.name) == 1 else palette.window()
        if self.isDown() or self.isChecked():
            fill = palette.alternateBase()
        lit = self.underMouse() or self.isChecked()
        font = QApplication.font() if len(self._label) > 1 else self.font()
        metrics = QFontMetrics(font)
        room = (area.width() - 6) / max(metrics.horizontalAdvance(self._label), 1)
        font.setPointSizeF(
            font.pointSizeF() * max(min(room, area.height() / metrics.height(), 1), 0.1)
        )
        with QPainter(self) as painter:
            outline = palette.link() if lit else palette.mid()
            draw_card(painter, area, fill.color(), outline.color(), 1 + lit, radius=8)
            painter.setFont(font)
            painter.setPen(palette.buttonText().color())
            painter.drawText(area, Qt.AlignmentFlag.AlignCenter, self._label)
