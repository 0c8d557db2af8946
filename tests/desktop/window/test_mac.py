"""What differs on macOS, as far as another system can show it."""

import json
import subprocess
import sys
from types import SimpleNamespace

import pytest

from fewkeys_desktop import menus
from fewkeys_desktop.opening import open_file

FINDER = """
import json, sys
from PySide6.QtCore import QTimer
from PySide6.QtGui import QFileOpenEvent
from PySide6.QtWidgets import QApplication
from fewkeys_desktop import main, startup

def hand_over(name):
    QApplication.postEvent(QApplication.instance(), QFileOpenEvent(name))

def start_engine(*arguments, start_engine=startup.start_engine):
    hand_over(early)
    QApplication.processEvents()
    return start_engine(*arguments)

def finish_starting(_application, _service, indexes, windows):
    for name in late, early, *indexes:
        hand_over(name)
    QApplication.sendPostedEvents()
    print(json.dumps([window.editor.text for window in windows]))
    QApplication.exit()

early, late = sys.argv.pop(1), sys.argv.pop(1)
startup.start_engine, startup._finish_starting = start_engine, finish_starting
sys.exit(main.main())
"""


@pytest.fixture
def letter(tmp_path):
    (path := tmp_path / "letter.txt").write_text("Dear Ann")
    return path


def opens(person, file):
    windows = [person.window]
    open_file(person.window.application, windows, file)
    texts = [window.editor.text for window in windows]
    for window in windows[1:]:
        window.close()
        window.deleteLater()
    return texts


def test_each_file_that_finder_hands_over_opens_once(letter, small_index, tmp_path):
    (note := tmp_path / "Zoë's note.txt").write_text("Milk")
    command = [sys.executable, "-c", FINDER, letter, note, "--index", small_index]
    output = subprocess.run(command, stdout=subprocess.PIPE, check=True, timeout=60).stdout
    assert json.loads(output) == ["Dear Ann", "Milk"]


def test_unsaved_text_keeps_its_window(person, letter, boxes):
    person.types("Not saved")
    assert opens(person, letter) == ["Not saved", "Dear Ann"]
    assert not boxes.said


def test_so_does_text_that_only_undo_holds(person, letter):
    person.presses("Ctrl+Shift+P")
    person.types("Secret")
    person.window.whole_text.clear()
    assert opens(person, letter) == ["", "Dear Ann"]
    person.editor.logic.undo()
    assert person.editor.text == "Secret"


def test_and_so_does_a_draft_that_has_come_back(launch, letter):
    [person] = launch()
    person.types("Not saved")
    person.window.close()
    assert opens(launch()[0], letter) == ["Not saved", "Dear Ann"]


def test_a_file_that_is_open_keeps_its_changes(launch, letter, boxes):
    [person] = launch(letter)
    person.starts_with("Dear Annie‸")
    assert opens(person, letter) == ["Dear Annie"]
    assert not boxes.said


def test_a_file_that_is_gone_is_named(person, tmp_path, boxes):
    assert opens(person, tmp_path / "gone.txt") == [""]
    assert "gone.txt" in boxes.said[0]


def test_the_control_key_with_tab_leaves_the_text(launch, monkeypatch):
    monkeypatch.setattr(menus, "sys", SimpleNamespace(platform="darwin"))
    [person] = launch()
    person.presses("Meta+Tab")
    assert person.window.focusWidget() in person.window.bar.buttons
