"""One large button. Only an offer that would not fit even in small letters makes it taller."""

from collections.abc import Sequence

from PySide6.QtCore import QEvent, QPoint, QPointF, QSize, Qt, Signal
from PySide6.QtGui import (
    QEnterEvent,
    QFocusEvent,
    QFont,
    QFontMetrics,
    QPainter,
    QPaintEvent,
    QResizeEvent,
    QTextCharFormat,
    QTextLayout,
    QTextOption,
)
from PySide6.QtWidgets import QApplication, QSizePolicy

from fewkeys.spelling.confusions import hint
from fewkeys.text.edits import Suggestion, shared_length
from fewkeys_desktop.widgets import safe_text
from fewkeys_desktop.widgets.buttons import ForgivingButton
from fewkeys_desktop.widgets.theme import draw_card

_KIND_HINTS = {"correction": "spelling", "snippet": "snippet", "as typed": "as typed"}
_MARGIN = 10
_SMALLEST_SCALE, _SMALLEST_HINT_SCALE, _SLACK = 0.6, 0.75, 0.94
_LONGEST_SNIPPET = 60  # characters shown; a tooltip has the rest


class SuggestionButton(ForgivingButton):
    chosen = Signal(object)
    """Carries the suggestion that the person saw."""

    pointed_at = Signal(str)
    """Its word, when the pointer or the focus comes to it; nothing, when that leaves."""

    def __init__(self, number: int) -> None:
        super().__init__()
        self.number = number
        self.suggestion: Suggestion | None = None
        self.one_word_key = ""
        self.ignored_pointer: QPoint | None = None
        self._when_pressed: Suggestion | None = None
        self._key = ""
        self._compact = False
        self._needed_height = 0
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.setAutoDefault(True)  # Enter presses it, as Space does
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Minimum)
        self.setContextMenuPolicy(Qt.ContextMenuPolicy.CustomContextMenu)
        self.pressed.connect(self._note_press)
        self.clicked.connect(self._choose)

    def configure(self, font: QFont, key: str, compact: bool) -> None:
        self._key, self._compact = key, compact
        self.setFont(font)
        self._describe()
        self._fit_height()
        self.updateGeometry()
        self.update()

    def offer(self, suggestion: Suggestion | None) -> None:
        before, self.suggestion = self.suggestion, suggestion
        text = suggestion.text if suggestion else ""
        if before is None or before.text != text:
            self.setProperty("is_empty", not text)
            self.setAccessibleName(text or "No suggestion")
            self._describe()
            self._fit_height()
        self.update()

    def text(self) -> str:
        """Qt is not given the word: it would lay out the window anew, and read `&` as a key."""
        return self.suggestion.text if self.suggestion else ""

    def sizeHint(self) -> QSize:
        padding = 8 if self._compact else _hint_height() + 20
        usual = self.fontMetrics().height() + _hint_height() + padding
        return QSize(64, max(usual, self._needed_height))

    def minimumSizeHint(self) -> QSize:
        return self.sizeHint()

    def enterEvent(self, event: QEnterEvent) -> None:
        has_come = event.globalPosition().toPoint() != self.ignored_pointer
        if has_come:
            self.pointed_at.emit(self.text())
        super().enterEvent(event)

    def leaveEvent(self, event: QEvent) -> None:
        self.pointed_at.emit("")
        super().leaveEvent(event)

    def focusInEvent(self, event: QFocusEvent) -> None:
        self.pointed_at.emit(self.text())
        super().focusInEvent(event)

    def width_for_one_line(self) -> int:
        return round(self.fontMetrics().horizontalAdvance(self._shown()) / _SLACK) + 2 * _MARGIN

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._fit_height()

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

    def _draw_hints(self, painter: QPainter, suggestion: Suggestion) -> None:
        painter.setFont(QApplication.font())
        painter.setPen(self.palette().placeholderText().color())
        area = self.rect().adjusted(_MARGIN + 2, 4 if self._compact else 8, -_MARGIN - 2, 0)
        painter.drawText(area, Qt.AlignmentFlag.AlignLeft, self._key)
        example = hint(suggestion.text)  # in quotes, or it would look like a phrase on offer
        kind = f"as in “{example}”" if example else _KIND_HINTS.get(suggestion.kind, "")
        if suggestion.is_long and self.one_word_key:
            kind = f"{self.one_word_key}: one word"
        metrics, both = painter.fontMetrics(), f"{self._key}  {kind}"
        if (scale := area.width() / max(metrics.horizontalAdvance(both), 1)) < 1:
            font = painter.font()
            font.setPointSizeF(font.pointSizeF() * scale * _SLACK)
            painter.setFont(font)
        if scale > _SMALLEST_HINT_SCALE:
            painter.drawText(area, Qt.AlignmentFlag.AlignRight, kind)

    def _draw_word(self, painter: QPainter, suggestion: Suggestion) -> None:
        letters = shared_length(text := self._shown(), suggestion.text[: suggestion.typed])
        typed, look = QTextLayout.FormatRange(), QTextCharFormat()
        look.setForeground(self.palette().link())
        look.setFontUnderline(True)
        typed.start, typed.format = 0, look
        typed.length = len(text[:letters].encode("utf-16-le", "surrogatepass")) // 2
        layout = self._laid_out([typed])
        height = layout.boundingRect().height()
        top = max((self.height() - height) / 2 + (6 if self._compact else 4), 0)
        if layout.lineCount() > 1:
            top = max(top, self._below_hints())
        painter.setPen(self.palette().buttonText().color())
        layout.draw(painter, QPointF(_MARGIN, top))

    def _shown(self) -> str:
        text = self.text()
        if self.suggestion and self.suggestion.kind == "snippet" and len(text) > _LONGEST_SNIPPET:
            text = text[:_LONGEST_SNIPPET] + "…"
        return text.replace("\n", " ↵ ")

    def _laid_out(self, formats: Sequence[QTextLayout.FormatRange] = ()) -> QTextLayout:
        """A long offer is made smaller, and then takes more lines. It is never cut short."""
        text, font, room = self._shown(), self.font(), max(self.width() - 2 * _MARGIN, 1)
        if (width := self.fontMetrics().horizontalAdvance(text)) > room:
            least = max(font.pointSizeF() * _SMALLEST_SCALE, QApplication.font().pointSizeF())
            size = max(font.pointSizeF() * _SLACK * room / width, least)
            font.setPointSizeF(min(size, font.pointSizeF()))
        layout, option = QTextLayout(text, font), QTextOption(Qt.AlignmentFlag.AlignHCenter)
        option.setWrapMode(QTextOption.WrapMode.WrapAtWordBoundaryOrAnywhere)
        layout.setTextOption(option)
        layout.setFormats(formats)
        layout.beginLayout()
        top = 0.0
        while (line := layout.createLine()).isValid():
            line.setLineWidth(room)
            line.setPosition(QPointF(0, top))
            top += line.height()
        layout.endLayout()
        return layout

    def _below_hints(self) -> int:
        return _hint_height() + (4 if self._compact else 8)

    def _fit_height(self) -> None:
        needed, is_cut = 0, self._shown() != self.text()
        if self.isVisible() and self.width_for_one_line() > self.width():
            layout = self._laid_out()
            if layout.lineCount() > 1:
                needed = self._below_hints() + round(layout.boundingRect().height()) + 4
        if is_cut or self.toolTip():
            self.setToolTip(safe_text.tooltip(self.text()) if is_cut else "")
        if needed != self._needed_height:
            self._needed_height = needed
            self.updateGeometry()

    def _describe(self) -> None:
        example = f". As in {hint(self.text())}" if hint(self.text()) else ""
        self.setAccessibleDescription(f"Suggestion {self.number}. {self._key}{example}")

    def _note_press(self) -> None:
        self.pointed_at.emit("")
        self._when_pressed = self.suggestion

    def _choose(self) -> None:
        if self._when_pressed:
            self.chosen.emit(self._when_pressed)


def _hint_height() -> int:
    return QFontMetrics(QApplication.font()).height()
