"""The buttons of the window and its dialogs."""

from PySide6.QtCore import QPoint, QSize, Qt
from PySide6.QtGui import QAction, QKeyEvent, QPainter, QPaintEvent
from PySide6.QtWidgets import QPushButton

from fewkeys_desktop.widgets.theme import draw_card

_SLIDE = 36  # pixels


class ForgivingButton(QPushButton):
    """A click that slides a little off it still counts."""

    def hitButton(self, place: QPoint) -> bool:
        return self.rect().adjusted(-_SLIDE, -_SLIDE, _SLIDE, _SLIDE).contains(place)


class _CardButton(ForgivingButton):
    def __init__(self, text: str) -> None:
        super().__init__(text)
        self.setAttribute(Qt.WidgetAttribute.WA_Hover)

    def sizeHint(self) -> QSize:
        size = self.fontMetrics().size(Qt.TextFlag.TextShowMnemonic, self.text())
        return QSize(size.width() + 28, max(size.height(), self.fontMetrics().height()) + 20)

    def minimumSizeHint(self) -> QSize:
        return self.sizeHint()

    def paintEvent(self, event: QPaintEvent) -> None:
        palette, lit = self.palette(), self.isEnabled() and (self.hasFocus() or self.underMouse())
        fill, ink = palette.alternateBase() if self.isDown() else palette.window(), palette.text()
        if self.isChecked():
            fill, ink = palette.link(), palette.highlightedText()
        outline = palette.text() if self.isChecked() else palette.link()
        with QPainter(self) as painter:
            colour = (outline if lit else palette.mid()).color()
            draw_card(painter, self.rect(), fill.color(), colour, 1 + lit, radius=9)
            painter.setPen(ink.color())
            flags = Qt.AlignmentFlag.AlignCenter | Qt.TextFlag.TextShowMnemonic
            painter.drawText(self.rect(), flags, self.text())


class SmallButton(_CardButton):
    """A click leaves the focus in the text."""

    def __init__(self, text: str) -> None:
        super().__init__(text)
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.setAutoDefault(True)

    @classmethod
    def of(cls, action: QAction, text: str) -> "SmallButton":
        button = cls(text)
        button.setCheckable(action.isCheckable())
        button.setChecked(action.isChecked())
        button.setProperty("destructive", action.property("destructive"))
        button.setToolTip(action.shortcut().toString(action.shortcut().SequenceFormat.NativeText))
        button.clicked.connect(action.trigger)
        button.clicked.connect(lambda: button.setChecked(action.isChecked()))
        action.toggled.connect(button.setChecked)
        return button


class DialogButton(_CardButton):
    """Enter presses it when it has the focus, and never from a field or a list."""

    def __init__(self, caption: str, description: str = "") -> None:
        super().__init__(caption)
        self.setAutoDefault(False)
        self.setToolTip(description)
        self.setAccessibleDescription(description)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter):
            self.click()
        else:
            super().keyPressEvent(event)
