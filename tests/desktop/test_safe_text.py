import pytest
from PySide6.QtCore import QTimer
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from fewkeys_desktop.widgets import safe_text


def press_in_the_box(key):
    def press():
        box = QApplication.activeModalWidget()
        QTest.qWaitForWindowActive(box)
        QTimer.singleShot(500, box, box.reject)
        QTest.keySequence(box, key)

    QTimer.singleShot(0, press)


@pytest.mark.parametrize(
    ("key", "answer"),
    [("D", None), ("Alt+S", "Save"), ("Alt+D", "Discard"), ("Return", None), ("Esc", None)],
)
def test_a_question_is_answered_by_its_key_and_never_by_typing(qtbot, key, answer):
    press_in_the_box(key)
    assert safe_text.ask(None, "Save the changes?", "Save", "Discard") == answer


def test_the_key_that_asked_for_a_deletion_does_not_confirm_it(qtbot):
    press_in_the_box("Alt+D")
    assert safe_text.ask(None, "Delete the index?", "Delete") is None
