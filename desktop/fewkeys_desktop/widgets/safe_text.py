"""Labels and message boxes that show people's words and file names as they are.

Left to itself, Qt renders `<b>` in a label and makes a shortcut of `&` in a button.
"""

from PySide6.QtCore import Qt, QTimer
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QLabel, QMessageBox, QWidget

from fewkeys_desktop.widgets.buttons import DialogButton

_LONG, _LINE = 200, 55  # characters


def label(text: str = "", *, wrap: bool = True) -> QLabel:
    widget = QLabel(textFormat=Qt.TextFormat.PlainText, wordWrap=wrap)
    widget.setText(text)
    return widget


def caption(text: str) -> str:
    """Text for a button, a tab or a menu entry."""
    return text.replace("&", "&&")


def tooltip(text: str) -> str:
    import html

    return f'<p style="white-space: pre-wrap">{html.escape(text)}</p>'


def sentence(problem: str) -> str:
    """An error's line as a window shows it. A file name that leads it keeps its case."""
    first_word = problem.partition(" ")[0]
    if first_word.isalpha():
        problem = problem[0].upper() + problem[1:]
    return problem if problem.endswith((".", "?", "!")) else problem + "."


def warn(parent: QWidget | None, problem: str) -> None:
    """Show a problem, such as `str(FewkeysError)`, and wait until it has been read."""
    box = _box(parent, QMessageBox.Icon.Warning, sentence(problem))
    box.addButton(close := DialogButton("OK"), QMessageBox.ButtonRole.AcceptRole)
    box.setDefaultButton(close)
    box.setEscapeButton(close)
    box.exec()
    box.deleteLater()


def ask(parent: QWidget | None, question: str, *answers: str) -> str | None:
    """Which of the answers was chosen, or None for Cancel, which a stray Enter also gives."""
    box = _box(parent, QMessageBox.Icon.Question, question)
    roles = QMessageBox.ButtonRole
    # A lone answer confirms a deletion, and its key could be the very one that asked for it.
    key = "&" if len(answers) > 1 else ""
    buttons = [DialogButton(key + answer) for answer in answers]
    for button in buttons:
        button.setProperty("destructive", button is buttons[-1])
        box.addButton(button, roles.AcceptRole)
    box.addButton(cancel := DialogButton("Cancel"), roles.RejectRole)
    box.setDefaultButton(cancel)
    box.exec()
    chosen = zip(answers, buttons, strict=True)
    answer = next((answer for answer, button in chosen if button is box.clickedButton()), None)
    box.deleteLater()
    return answer


def confirm_within(parent: QWidget, question: str, answer: str, seconds: float) -> bool:
    """No answer in time counts as Cancel."""
    box = _box(parent, QMessageBox.Icon.Question, question)
    box.addButton(yes := DialogButton(answer), QMessageBox.ButtonRole.AcceptRole)
    box.addButton(cancel := DialogButton("Cancel"), QMessageBox.ButtonRole.RejectRole)
    box.setDefaultButton(cancel)
    QTimer.singleShot(round(seconds * 1000), box, cancel.click)
    box.exec()
    box.deleteLater()
    return box.clickedButton() is yes


class _Box(QMessageBox):
    def keyPressEvent(self, event: QKeyEvent) -> None:
        """Qt takes a bare D for Alt+D: someone who went on typing would discard their text."""
        if not event.text().isalpha():
            super().keyPressEvent(event)


def _box(parent: QWidget | None, icon: QMessageBox.Icon, text: str) -> QMessageBox:
    box = _Box(icon, "Fewkeys", "", parent=parent)
    box.setTextFormat(Qt.TextFormat.PlainText)
    box.setText(text)
    if len(text) > _LONG and (shown := box.findChild(QLabel, "qt_msgbox_label")):
        # Qt keeps a box 500 pixels wide, so large letters would push its buttons off the screen.
        wanted = box.fontMetrics().horizontalAdvance("x") * _LINE
        shown.setMinimumWidth(min(wanted, box.screen().availableSize().width() * 5 // 8))
    return box
