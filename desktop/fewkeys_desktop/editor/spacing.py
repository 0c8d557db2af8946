"""More room between lines. Qt's layout for plain text ignores a block's line height."""

from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QTextBlock, QTextDocument
from PySide6.QtWidgets import QPlainTextDocumentLayout


class SpacedLayout(QPlainTextDocumentLayout):
    def __init__(self, document: QTextDocument, spacing: float) -> None:
        super().__init__(document)
        self.spacing = spacing

    def blockBoundingRect(self, block: QTextBlock) -> QRectF:
        """Qt calls it before any use of a block's lines."""
        area = super().blockBoundingRect(block)
        if area.isEmpty() and not area.height():
            return area
        layout = block.layout()
        extra = round(layout.lineAt(0).height() * (self.spacing - 1))
        if layout.lineAt(0).y() < extra / 2:  # they have just been laid out, close together
            for number in range(layout.lineCount()):
                line = layout.lineAt(number)
                line.setPosition(line.position() + QPointF(0, extra * (number + 0.5)))
            area = super().blockBoundingRect(block)
        return area.adjusted(0, 0, 0, extra)
