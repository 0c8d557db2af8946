"""The last cleared text can be brought back for a day."""

import os
import time

import pytest

from fewkeys.app import cleared_text
from fewkeys.app.cleanup import remove_leftovers


def brings_back(person):
    person.chooses(person.window.menus.edit, "Bring back cleared text")
    return person.editor.text


@pytest.mark.parametrize(
    "keys", ["Ctrl+Return", "Ctrl+N", "Ctrl+A Del", "Ctrl+A Ctrl+X", "Ctrl+A x Backspace", "open"]
)
def test_it_comes_back_after_a_restart_and_costs_no_text(launch, person, boxes, tmp_path, keys):
    person.types("Dear Ann, thank you")
    boxes.answers = ["Discard"]
    if keys == "open":
        (tmp_path / "note.txt").write_text("a saved text")
        person.window.file_controller.open(tmp_path / "note.txt")
        keys = "Ctrl+N"
    person.presses(*keys.split())
    boxes.said.clear()
    assert person.window.close()
    [person] = launch()
    person.types("hello")
    person.presses("Ctrl+A")
    assert (brings_back(person), boxes.said) == ("hello\n\nDear Ann, thank you", [])
    person.presses("Ctrl+Z")
    assert person.editor.text == "hello"


def test_only_undo_has_its_secrets_and_its_private_text(person, home):
    person.types("Dear Ann.\n\nmy password is xKqPzLmWv\n\n")
    person.presses("Ctrl+Shift+P")
    person.types("zorvax")
    text = person.editor.text
    person.presses("Ctrl+Shift+P", "Ctrl+Return", "Ctrl+Z")
    assert person.editor.text == text
    kept = person.window.autosaver.cleared_text()
    assert ("Dear Ann" in kept, "xKq" in kept, "zorvax" in kept) == (True, False, False)


def test_a_later_clear_replaces_it_unless_that_has_nothing_to_keep(person):
    for text in "first", "second", " ":
        person.types(text)
        person.presses("Ctrl+Return")
    person.presses("Ctrl+Shift+P")
    person.types("zorvax")
    person.presses("Ctrl+Return", "Ctrl+Shift+P")
    person.types("tom\t")  # neither a pick nor the last Backspace is a clear
    person.presses(*["Backspace"] * 9)
    assert brings_back(person) == "second"


@pytest.mark.parametrize(("hours", "stays"), [(23, True), (25, False)])
def test_it_is_deleted_after_a_day(home, hours, stays):
    cleared_text.keep("Dear Ann")
    [path] = home.iterdir()
    os.utime(path, (time.time() - hours * 3600,) * 2)
    remove_leftovers()
    assert path.exists() == stays


def test_copy_and_clear_asks_about_a_changed_file(launch, boxes, tmp_path):
    (note := tmp_path / "note.txt").write_text("you")
    [person] = launch(note)
    person.types("see ")
    person.presses("Ctrl+Return")
    assert (person.text, boxes.said) == ("see ‸you", ["Save the changes to note.txt?"])
    boxes.answers = ["Save"]
    person.presses("Ctrl+Return")
    assert (person.text, note.read_text()) == ("‸", "see you")


def test_private_mode_with_no_private_text_closes_unasked(launch, person, boxes):
    person.types("hello")
    person.presses("Ctrl+Shift+P", "Ctrl+Q")
    assert (boxes.said, launch()[0].text) == ([], "hello‸")


def test_a_stray_key_does_not_replace_it_and_its_gaps_are_explained(person):
    person.types("Dear all. The door code is 8815 now. Come inside. Thank you.")
    person.presses("Ctrl+Enter")
    person.types("h")
    person.presses("Ctrl+A", "Del")
    person.window.whole_text.bring_back()
    assert person.text == "Dear all. […] Thank you.‸"
    assert "marks what was not kept" in person.window.notice.text()
