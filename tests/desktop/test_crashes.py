"""Hooks belong to a whole process, so each scenario runs in one of its own."""

import json
import subprocess
import sys

import pytest

from fewkeys_desktop import bug_report

PROGRAM = """
import json, threading
from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QApplication, QMessageBox
from fewkeys_desktop import crashes

def fail():
    writing = "zor" + "vax"
    try:
        {}[writing]
    except KeyError as error:
        raise ValueError(writing) from error

def fail_in_a_thread():
    thread = threading.Thread(target=fail)
    thread.start()
    thread.join()

def look():
    boxes = [box for box in app.topLevelWidgets() if isinstance(box, QMessageBox)]
    next(each for each in boxes[0].buttons() if "Copy" in each.text()).click()
    texts = [box.text() for box in boxes]
    print(json.dumps({"boxes": texts, "copied": app.clipboard().text(), "saved_on": saved_on}))
    app.quit()

def run(*actions):
    for action in *actions, lambda: QTimer.singleShot(0, look):
        QTimer.singleShot(0, action)
    app.exec()

def save_draft():
    saved_on.append(threading.current_thread().name)
    return True

app = QApplication([])
saved_on = []
crashes.install(save_draft)
"""


def after(scenario):
    """What the person saw. Whatever the scenario, their word is in nothing that came of it."""
    done = subprocess.run([sys.executable, "-c", PROGRAM + scenario], capture_output=True)
    assert b"zorvax" not in done.stdout + done.stderr
    assert "zorvax" not in bug_report.details()
    return json.loads(done.stdout)


@pytest.mark.parametrize("fault", ["fail", "fail_in_a_thread"])
def test_an_error_keeps_the_draft_and_is_shown_and_logged_once(qapp, fault):
    seen = after(f"run({fault}, {fault})")

    assert seen["saved_on"] == ["MainThread"] * 2
    [box] = seen["boxes"]
    assert "Your text is safe" in box
    for report in seen["copied"], bug_report.log_path().read_text("utf-8"):
        assert report.count("ValueError") == report.count("caused by KeyError") == 1
        assert "in fail" in report


@pytest.mark.parametrize("save_draft", ["fail", "lambda: False"])
def test_a_draft_that_could_not_be_kept_is_not_called_safe(qapp, save_draft):
    [box] = after(f"crashes.install({save_draft}); run(fail)")["boxes"]
    assert "Save your text to a file now" in box


def test_an_error_at_start_up_is_shown_before_the_program_ends(qapp):
    [box] = after("QTimer.singleShot(0, look); fail()")["boxes"]
    assert "Fewkeys has to close" in box


def test_an_error_is_shown_even_if_it_cannot_be_logged(qapp, home):
    home.write_text("not a folder")
    assert "ValueError" in after("run(fail)")["copied"]


def test_the_log_keeps_the_latest_errors():
    for number in range(bug_report.ERRORS_KEPT + 1):
        bug_report.log(f"Error{number}.")

    log = bug_report.log_path().read_text("utf-8")
    assert "Error0." not in log
    assert log.count("Error") == bug_report.ERRORS_KEPT
