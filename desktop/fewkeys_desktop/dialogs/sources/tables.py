"""The figures behind Evaluate's answer."""

from collections.abc import Sequence
from html import escape

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QTextBrowser, QWidget

from fewkeys.analysis.tables import Table
from fewkeys_desktop.widgets.buttons import DialogButton
from fewkeys_desktop.widgets.fitted_dialog import FittedDialog


class TablesDialog(FittedDialog):
    def __init__(self, tables: Sequence[Table], notes: Sequence[str], parent: QWidget) -> None:
        super().__init__("Tables", 90, 34, parent)
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.text = QTextBrowser()
        self.text.setAccessibleName("Tables")
        self.text.document().setDocumentMargin(12)
        self.text.setHtml("".join([*map(_table, tables), *map(_paragraph, notes)]))
        close = DialogButton("&Close")
        close.clicked.connect(self.reject)
        self.body.addWidget(self.text)
        self.foot.addWidget(close, 0, Qt.AlignmentFlag.AlignRight)
        self.text.setFocus()


def _paragraph(text: str) -> str:
    return f"<p>{escape(text)}</p>" if text else ""


def _table(table: Table) -> str:
    def row(tag: str, cells: Sequence[str]) -> str:
        return "".join(
            f'<{tag} align="{"left" if at < table.names else "right"}">{escape(cell)}</{tag}>'
            for at, cell in enumerate(cells)
        )

    rows = [row("th", table.headings), *(row("td", cells) for cells in table.rows)]
    lines = "".join(f"<tr>{cells}</tr>" for cells in rows)
    return (
        f"<h3>{escape(table.title)}</h3>"
        '<table cellpadding="6" cellspacing="0" border="1" style="border-collapse: collapse">'
        f"{lines}</table>" + _paragraph(table.note)
    )
