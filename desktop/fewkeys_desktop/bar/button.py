"""One large button. Its size never depends on its word."""

from PySide6.QtCore import QEvent, QPoint, QPointF, QRect, QSize, Qt, QVariantAnimation, Signal
from PySide6.QtGui import (
    QEnterEvent,
    QFont,
    QFontMetrics,
    QHideEvent,
    QPainter,
    QPaintEvent,
    QTextCharFormat,
    QTextLayout,
)
from PySide6.QtWidgets import QApplication, QPushButton, QSizePolicy

from fewkeys.text.edits import Suggestion, shared_length
from fewkeys_desktop.widgets import safe_text
from fewkeys_desktop.widgets.theme import draw_card

_KIND_HINTS = {"correction": "spelling", "snippet": "snippet", "as typed": "as typed"}
_MARGIN = 10
_SMALLEST_SCALE = 0.6
_LONGEST_SHOWN = 200


class SuggestionButton(QPushButton):
    chosen = Signal(object)
    """Carries the suggestion that the person saw."""

    def __init__(self, number: int) -> None:
        super().__init__()
        self.number = number
        self.suggestion: Suggestion | None = None
        self.ignored_pointer: QPoint | None = None
        self._when_pressed: Suggestion | None = None
        self._key = ""
        self._dwell_ms = 0
        self._compact = False
        self._dwell = QVariantAnimation(self, startValue=0.0, endValue=1.0)
        self._dwell.valueChanged.connect(self._show_dwell)
        self._dwell.finished.connect(self.click)
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.setAutoDefault(True)  # Enter presses it, as Space does
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        self.setContextMenuPolicy(Qt.ContextMenuPolicy.CustomContextMenu)
        self.pressed.connect(self._note_press)
        self.clicked.connect(self._choose)
        self.customContextMenuRequested.connect(self._dwell.stop)

    def configure(self, font: QFont, key: str, dwell_ms: int, compact: bool) -> None:
        self._key, self._dwell_ms, self._compact = key, dwell_ms, compact
        self.setFont(font)
        self.setAccessibleDescription(f"Suggestion {self.number}. {key}")
        self.updateGeometry()
        self.update()

    def offer(self, suggestion: Suggestion | None) -> None:
        before, self.suggestion = self.suggestion, suggestion
        text = suggestion.text if suggestion else ""
        if before is None or before.text != text:
            self._dwell.stop()  # the pointer was resting on another word
            self.setAccessibleName(text or "No suggestion")
        self.update()

    def text(self) -> str:
        """Qt is not given the word: it would lay out the window anew, and read `&` as a key."""
        return self.suggestion.text if self.suggestion else ""

    def sizeHint(self) -> QSize:
        hint_height = QFontMetrics(QApplication.font()).height()
        padding = 8 if self._compact else hint_height + 20
        return QSize(64, self.fontMetrics().height() + hint_height + padding)

    def minimumSizeHint(self) -> QSize:
        return self.sizeHint()

    def enterEvent(self, event: QEnterEvent) -> None:
        has_come = event.globalPosition().toPoint() != self.ignored_pointer
        if self._dwell_ms and self.suggestion and has_come:
            self._dwell.setDuration(self._dwell_ms)
            self._dwell.start()
        super().enterEvent(event)

    def leaveEvent(self, event: QEvent) -> None:
        self._dwell.stop()
        super().leaveEvent(event)

    def hideEvent(self, event: QHideEvent) -> None:
        self._dwell.stop()
        super().hideEvent(event)

    def paintEvent(self, event: QPaintEvent) -> None:
        palette, area = self.palette(), self.rect()
        accent = palette.link().color()
        lit = self.hasFocus() or (self.suggestion is not None and self.underMouse())
        fill = palette.button() if self.suggestion else palette.window()
        if self.suggestion and (self.number == 1 or self.isDown()):
            fill = palette.alternateBase()
        with QPainter(self) as painter:
            outline = accent if lit else palette.mid().color()
            draw_card(painter, area, fill.color(), outline, 3 if self.isDown() else 1 + lit)
            if self.suggestion:
                self._draw_hints(painter, self.suggestion)
                self._draw_word(painter, self.suggestion)
            if self._dwell.state() == QVariantAnimation.State.Running:
                width = round((area.width() - 2 * _MARGIN) * self._dwell.currentValue())
                painter.fillRect(QRect(_MARGIN, area.bottom() - 9, width, 5), accent)

    def _draw_hints(self, painter: QPainter, suggestion: Suggestion) -> None:
        painter.setFont(QApplication.font())
        painter.setPen(self.palette().placeholderText().color())
        area = self.rect().adjusted(_MARGIN + 2, 4 if self._compact else 8, -_MARGIN - 2, 0)
        painter.drawText(area, Qt.AlignmentFlag.AlignLeft, self._key)
        kind = _KIND_HINTS.get(suggestion.kind, "")
        if kind and painter.fontMetrics().horizontalAdvance(f"{self._key} {kind}") < area.width():
            painter.drawText(area, Qt.AlignmentFlag.AlignRight, kind)

    def _draw_word(self, painter: QPainter, suggestion: Suggestion) -> None:
        text, font = self._fitted(suggestion)
        layout = QTextLayout(text, font)
        letters = shared_length(text, suggestion.text[: suggestion.typed])
        typed, look = QTextLayout.FormatRange(), QTextCharFormat()
        look.setForeground(self.palette().link())
        look.setFontUnderline(True)
        typed.start, typed.format = 0, look
        typed.length = len(text[:letters].encode("utf-16-le", "surrogatepass")) // 2
        layout.setFormats([typed])
        layout.beginLayout()
        line = layout.createLine()
        layout.endLayout()
        centre = QPointF(self.width() / 2, self.height() / 2 + (6 if self._compact else 4))
        painter.setPen(self.palette().buttonText().color())
        layout.draw(painter, centre - line.naturalTextRect().center())

    def _fitted(self, suggestion: Suggestion) -> tuple[str, QFont]:
        """A long word is made smaller, and then cut short. A tooltip has all of it."""
        whole = suggestion.text[:_LONGEST_SHOWN].replace("\n", " ↵ ")
        text, font, room = whole, self.font(), self.width() - 2 * _MARGIN
        width = self.fontMetrics().horizontalAdvance(whole)
        if width > room:
            font.setPointSizeF(font.pointSizeF() * max(0.94 * room / width, _SMALLEST_SCALE))
            cut = Qt.TextElideMode.ElideRight if " " in whole else Qt.TextElideMode.ElideMiddle
            text = QFontMetrics(font).elidedText(whole, cut, room)
        self.setToolTip(safe_text.tooltip(suggestion.text) if text != suggestion.text else "")
        return text, font

    def _show_dwell(self) -> None:
        self.update()

    def _note_press(self) -> None:
        self._dwell.stop()
        self._when_pressed = self.suggestion

    def _choose(self) -> None:
        if self._when_pressed:
            self.chosen.emit(self._when_pressed)
