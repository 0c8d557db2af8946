"""Drafts, learning and private mode."""

import subprocess
import sys

import pytest
from hypothesis import HealthCheck, example, given, settings
from hypothesis import strategies as st
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QPushButton

from fewkeys.app import drafts
from fewkeys.cli.main import main

TYPIST = """
import sys
from PySide6.QtTest import QTest
from fewkeys_desktop import main, startup

def open_and_type(*arguments, open_windows=startup.open_windows):
    [window] = windows = open_windows(*arguments)
    QTest.keyClicks(window.editor, "Dear Ann, ")
    window.toggle_private()
    QTest.keyClicks(window.editor, "zorvax ")
    window.toggle_private()
    QTest.keyClicks(window.editor, "thank you")
    return windows

startup.open_windows = open_and_type
main.main(sys.argv[1:])
"""


def stored(home):
    return b"".join(path.read_bytes() for path in home.rglob("*") if path.is_file())


def test_text_survives_a_kill_and_a_secret_does_not(launch, qtbot, home, small_index):
    with subprocess.Popen([sys.executable, "-c", TYPIST, "--index", small_index]) as process:
        try:
            qtbot.waitUntil(
                lambda: any(b"thank you" in path.read_bytes() for path in home.glob("*/*.draft")),
                timeout=60_000,
            )
            assert drafts.left_behind() == []
        finally:
            process.kill()
    assert b"zorvax" not in stored(home)
    [person] = launch()
    assert person.text == "Dear Ann, thank you‸"


def test_each_windows_text_comes_back_in_a_window_of_its_own(launch, boxes):
    [first], [second] = launch(), launch()
    first.types("one")
    second.types("two")
    first.window.close()
    second.window.close()
    assert [person.text for person in launch()] == ["one‸", "two‸"]
    assert boxes.said == []


def test_a_draft_returns_to_its_file_unless_that_has_changed(launch, tmp_path):
    note = tmp_path / "note.txt"
    note.write_text("saved")
    [person] = launch(note)
    for belongs_to_file in True, False:
        person.types("un")
        person.window.autosaver.save_draft()
        person.window.autosaver.finish(keep_draft=True)
        if not belongs_to_file:
            note.write_text("changed elsewhere")
        person = launch(note)[0]
        assert person.text.endswith("un‸saved")
        assert person.window.isWindowModified()
        assert (person.window.file_controller.file is not None) == belongs_to_file


def test_the_cursor_comes_back_to_its_word_though_private_text_does_not(launch, person):
    for text in "zorvax ", "see you soon":
        person.presses("Ctrl+Shift+P")
        person.types(text)
    person.presses("Ctrl+Left")
    person.window.autosaver.save_draft()
    person.window.autosaver.finish(keep_draft=True)
    assert launch()[0].text == "see you ‸soon"


def test_text_that_was_copied_away_leaves_no_draft(launch, person):
    person.types("hello")
    person.pauses()
    person.presses("Ctrl+Return", "Ctrl+Q")
    assert launch()[0].text == "‸"


def test_with_no_place_for_drafts_typing_goes_on_and_closing_asks(launch, home, boxes, qtbot):
    home.write_text("in the way")
    [person] = launch()
    person.types("see you tom\t")
    qtbot.waitUntil(lambda: "Cannot keep a draft" in person.window.notice.text())
    person.presses("Ctrl+Q")
    assert (person.text, len(boxes.said)) == ("see you tomorrow ‸", 1)


def test_enter_presses_the_focused_button_in_my_words(person):
    person.window.show_my_words()
    dialog = QApplication.activeModalWidget()
    close = next(each for each in dialog.findChildren(QPushButton) if each.text() == "&Close")
    QTest.keySequence(close, "Return")
    assert not dialog.isVisible()


def test_a_typed_name_is_learned_and_a_pasted_one_is_not(person):
    QApplication.clipboard().setText("Dear Quentin, ")
    person.presses("Ctrl+V")
    person.types("and Siobhan, hello.")
    person.presses("Ctrl+Return")
    person.types("Que")
    assert "Quentin" not in person.offered
    person.types(" Sio")
    assert "Siobhan" in person.offered


def test_with_learning_off_nothing_is_learned_even_later(launch):
    [person] = launch(learning=False)
    person.types("Dear Siobhan, hello.")
    person.window.application.change_settings(learning=True)
    person.presses("Ctrl+Return")
    person.types("Sio")
    assert "Siobhan" not in person.offered


def test_private_text_stays_private_through_undo_and_paste(person, home, boxes):
    person.presses("Ctrl+Shift+P")
    assert "private" in person.window.windowTitle()
    person.types("the zorvax")
    person.clicks("zorvax")
    person.presses("Ctrl+Shift+D", "Ctrl+Shift+P", "Ctrl+A", "Ctrl+X", "Ctrl+Z", "Ctrl+V")
    person.types("and zor")
    assert "zorvax" not in person.offered
    person.window.autosaver.save_draft()
    assert b"zorvax" not in stored(home)
    boxes.answers = ["Discard"]
    person.presses("Ctrl+Q")
    person.window.application.engine.close()
    assert boxes.said == ["Save the changes to Untitled?"]
    assert b"zorvax" not in stored(home)


KEYS = ["Backspace", "Del", "Left", "Shift+Left", "Ctrl+A", "Ctrl+Z", "Ctrl+Y", "Ctrl+C", "Ctrl+V"]


@settings(suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(st.lists(st.sampled_from([*KEYS, "a", "a b ", "z", "zz z"]), min_size=8, max_size=20))
@example(["z", "a b ", "Ctrl+A", "Ctrl+C", "Ctrl+Z", "Ctrl+V"])
@example(["zz z", "Backspace", "Ctrl+A", "Backspace", "Ctrl+Z"])
def test_no_keys_bring_a_private_letter_into_the_draft(person, keys):
    QApplication.clipboard().clear()
    person.editor.logic.load("")
    for key in keys:
        person.editor.logic.document.private = key.startswith("z")
        (person.presses if key in KEYS else person.types)(key)
        assert "z" not in person.editor.logic.document.draft_text()


def test_a_file_opened_in_private_leaves_no_trace(person, home, tmp_path):
    diary = tmp_path / "diary.txt"
    diary.write_text("zorvax")
    person.presses("Ctrl+Shift+P")
    person.window.file_controller.open(diary)
    person.presses("Ctrl+Shift+P")
    person.types("a ")
    person.window.autosaver.save_draft()
    assert b"zorvax" not in stored(home)
    assert b"diary" not in stored(home)


def test_after_erasing_the_open_text_is_not_stored_again(person, home):
    person.types("Dear Siobhan, ")
    person.window.autosaver.save_draft()
    person.window.application.erased.emit()
    person.types("hello")
    person.window.autosaver.save_draft()
    assert person.text == "Dear Siobhan, hello‸"
    assert b"Siobhan" not in stored(home / "drafts")


def test_a_suggestions_menu_blocks_and_forgets(person):
    person.window.application.engine.learn("Dear Siobhan, hello.")
    for typed, word, entry in (
        ("Dear Siob", "Siobhan", "Forget this word"),
        (" tom", "tomorrow", "Never suggest"),
    ):
        person.types(typed)
        person.presses(f"Shift+F{person.offered.index(word) + 1}")
        menu = QApplication.activePopupWidget()
        person.chooses(menu, entry)
        menu.close()
        assert word not in person.offered


def test_the_typed_word_can_be_added(person):
    person.types("my kitchne, ")
    person.presses("Ctrl+Shift+D")
    assert person.window.application.engine.profile.keeps("kitchne")


def test_a_draft_that_failed_is_tried_again_without_a_key(launch, home, qtbot):
    home.write_text("in the way")
    [person] = launch()
    person.types("see you")
    qtbot.waitUntil(lambda: "Cannot keep a draft" in person.window.notice.text())
    home.unlink()
    qtbot.waitUntil((home / "drafts/1.draft").exists)


@pytest.mark.parametrize("next_keys", ["Ctrl+Q", "Ctrl+Return", "Ctrl+Shift+C", "Ctrl+Shift+P"])
def test_what_the_command_erases_stays_erased(person, home, boxes, next_keys):
    person.types("Dear Tadhg, hello")
    person.presses("Ctrl+Return")
    person.types("Dear Siobhan, hello ")
    person.window.autosaver.save_draft()
    assert main(["profile", "erase", "--yes"]) == 0
    boxes.answers = ["Discard"] * 2
    person.presses(next_keys)
    person.window.close()
    person.window.application.engine.close()
    assert (b"Tadhg" in stored(home), b"Siobhan" in stored(home)) == (False, False)


def test_what_is_typed_after_the_command_erased_is_kept(person, home):
    person.types("Dear Tadhg, ")
    main(["profile", "erase", "--yes"])
    person.types("Siobhan is here. ")
    person.window.autosaver.save_draft()
    person.editor.logic.learn_all()
    person.window.application.engine.profile.save()
    assert b"Siobhan is here" in stored(home / "drafts")
    assert b"Siobhan" in (home / "profile.sqlite").read_bytes()
    assert b"Tadhg" not in stored(home)


def test_opening_my_words_learns_no_half_typed_word(person):
    person.types("Dear Siobhan, I am Tadh")
    person.window.show_my_words()
    QApplication.activeModalWidget().close()
    words = person.window.application.engine.profile.words.words
    assert ("Siobhan" in words, "Tadh" in words) == (True, False)
