"""A dialog with the window's margins, whose size follows the font as far as the screen allows."""

from PySide6.QtCore import QEvent, Qt
from PySide6.QtWidgets import QDialog, QFrame, QScrollArea, QVBoxLayout, QWidget

from fewkeys_desktop.widgets.common import fit_to_screen

_MARGIN, _GAP = 14, 8


class FittedDialog(QDialog):
    """`body` scrolls if it must. `foot` stays in view."""

    def __init__(self, title: str, characters: int, lines: int, parent: QWidget | None) -> None:
        super().__init__(parent)
        self._characters, self._lines = characters, lines
        self.setWindowTitle(title)
        self.scroller = QScrollArea(widgetResizable=True)
        self.scroller.setFrameShape(QFrame.Shape.NoFrame)
        self.scroller.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.scroller.setWidget(page := QWidget())
        self.body, self.foot = QVBoxLayout(page), QVBoxLayout(self)
        self.body.setContentsMargins(0, 0, 0, 0)
        self.body.setSpacing(_GAP)
        self.foot.setContentsMargins(_MARGIN, _MARGIN, _MARGIN, _MARGIN)
        self.foot.setSpacing(_GAP)
        self.foot.addWidget(self.scroller, 1)
        self._fit()

    def changeEvent(self, event: QEvent) -> None:
        if event.type() == QEvent.Type.FontChange:
            self._fit()
        super().changeEvent(event)

    def _fit(self) -> None:
        fit_to_screen(self, self._characters, self._lines)
