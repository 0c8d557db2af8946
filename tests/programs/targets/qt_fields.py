"""A Qt window with a text field, and then each kind of field that may hold a secret."""

from PySide6.QtWidgets import (
    QApplication,
    QLineEdit,
    QPlainTextEdit,
    QPushButton,
    QVBoxLayout,
    QWidget,
)

application = QApplication(["qt-fields"])
window = QWidget(windowTitle="Fields")
column = QVBoxLayout(window)
column.addWidget(QPlainTextEdit(tabChangesFocus=True))
for mode in "Password", "PasswordEchoOnEdit", "Normal":
    column.addWidget(QLineEdit(echoMode=QLineEdit.EchoMode[mode]))
column.addWidget(QPushButton("Button"))
window.resize(800, 500)
window.show()
application.exec()
