import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st
from PySide6.QtCore import QEvent, Qt
from PySide6.QtGui import QKeyEvent, QTextCursor
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from fewkeys_assets import ENGLISH_INDEX
from fewkeys_desktop.editor.mirror import for_qt

AWKWARD = "ab é\u0301😀\n\u00a0\u2028\u2029\ufeff\ufffe\ufdd0\udc80\0'"
texts = st.text(max_size=20) | st.lists(st.sampled_from(AWKWARD), max_size=20).map("".join)
in_one_window = settings(suppress_health_check=[HealthCheck.function_scoped_fixture])


def test_a_sentence_is_written_by_clicking(person):
    for word in "Thank", "you", "for", "the", "flowers":
        person.clicks(word)
    person.types(".")
    assert person.text == "Thank you for the flowers.‸"
    assert person.editor.hasFocus()
    assert person.window.footer.status.text() == "5 words · 20 keys saved"


def test_positions_stay_true_among_emoji(person):
    person.starts_with("😀😀 the lib‸ 😀")
    person.types("r")
    person.clicks("library")
    assert person.text == "😀😀 the library ‸😀"


def test_a_space_is_no_longer_automatic_once_the_cursor_has_moved(person):
    person.types("Are you rea\t")
    person.presses("Left", "Right")
    person.types("?")
    assert person.text == "Are you ready ?‸"


def test_a_pick_is_one_step_to_undo(person):
    person.types("the libary")
    person.clicks("library")
    person.types("is")
    person.presses("Ctrl+Z")
    assert person.text == "the library ‸"
    person.presses("Ctrl+Z")
    assert (person.text, person.editor.logic.keys_saved) == ("the libary‸", 0)
    person.presses("Ctrl+Shift+Z")
    assert person.text == "the library ‸"


@pytest.mark.parametrize(
    ("start", "key"),
    [("the libary‸ is", "Ctrl+Shift+Left"), ("the ‸libary is", "Ctrl+Shift+Right")],
)
def test_a_pick_replaces_the_selected_word(person, start, key):
    person.starts_with(start)
    person.presses(key)
    person.clicks("library")
    assert person.text == "the library ‸is"


@pytest.mark.parametrize(("key", "result"), [("Z", "see you ‸"), ("V", "see you soon!‸")])
def test_a_held_command_is_done_once(person, key, result):
    QApplication.clipboard().setText("!")
    person.types("see you soon")
    for repeats in False, True, True:
        control = Qt.KeyboardModifier.ControlModifier
        press = QKeyEvent(QEvent.Type.KeyPress, ord(key), control, "", repeats)
        QApplication.sendEvent(person.editor, press)
    assert person.text == result


def test_the_cursor_stays_in_sight_when_a_notice_takes_room(person):
    person.starts_with("See you soon.\n" * 50 + "‸")
    person.window.notice.tell("One.\nTwo.\nThree.")
    QApplication.processEvents()
    assert person.editor.viewport().rect().contains(person.editor.cursorRect())


def test_the_scroll_bars_handle_stands_out(person):
    person.starts_with("See you soon.\n" * 20 + "‸")
    QApplication.processEvents()
    picture = person.editor.verticalScrollBar().grab().toImage()
    assert (
        picture.pixelColor(picture.rect().center())
        == person.editor.palette().placeholderText().color()
    )


def test_the_number_pads_enter_copies_and_clears_too(person):
    person.types("see you")
    person.presses("Ctrl+Enter")
    assert (person.text, QApplication.clipboard().text()) == ("‸", "see you")


def test_backspace_is_backspace(person):
    person.types("is deco")
    person.clicks("decorated")
    person.presses("Backspace", "Backspace", "Backspace")
    person.types("ing")
    assert person.text == "is decorating‸"


def test_a_dead_key_is_no_text_until_it_is_finished(person):
    person.types('Press "ent\t')
    offered = person.offered
    person.composes("¨")
    assert (person.text, person.offered) == ('Press "enter ‸', offered)
    person.composes("", commit='"')
    person.types(" caf")
    person.composes("´")
    person.composes("", commit="é")
    assert person.text == 'Press "enter" café‸'


def test_shift_and_enter_is_a_plain_line_break(person):
    person.presses("Shift+Return")
    assert person.text == "\n‸"


def test_a_huge_paragraph_is_divided_on_the_screen_alone(person):
    paragraph = "See you soon. " * 2000
    QApplication.clipboard().setText(paragraph)
    person.presses("Ctrl+V")
    assert person.editor.blockCount() > 20
    person.presses("Ctrl+A", "Ctrl+X", "Ctrl+Z")
    assert person.editor.text == QApplication.clipboard().text() == paragraph


def test_a_paste_that_would_make_keys_slow_is_refused(person):
    QApplication.clipboard().setText("x" * 60_000)
    person.presses("Ctrl+V")
    assert person.text == "‸"
    assert "Cannot paste" in person.window.notice.text()


def test_pressing_on_a_selection_starts_no_drag(person):
    person.types("see you")
    person.presses("Ctrl+A")
    middle = person.editor.cursorRect().center() / 2
    QTest.mousePress(person.editor.viewport(), Qt.MouseButton.LeftButton, pos=middle)
    assert not person.editor.textCursor().hasSelection()


@in_one_window
@given(texts, texts, st.integers(0, 2))
def test_undo_after_a_pick_restores_any_text(person, before, after, slot):
    start = f"{before.replace('‸', '')}‸{after.replace('‸', '')}"
    person.starts_with(start)
    shown = person.editor.document().toRawText()
    person.window.bar.press(slot)
    person.presses("Ctrl+Z")
    assert person.text == start
    assert person.editor.document().toRawText() == shown


KEYS = ["Backspace", "Del", "Left", "Shift+Left", "Home", "Ctrl+Backspace", "Return", "F1", "Space"]


@in_one_window
@given(texts, st.lists(st.sampled_from([*KEYS, "Ctrl+Z", "😀", "é", "Ctrl+X", "Ctrl+V"])))
def test_any_keys_keep_the_screen_true_and_can_be_undone(person, text, keys):
    person.editor.logic.load(text)
    person.editor.moveCursor(QTextCursor.MoveOperation.End)
    for key in keys:
        (person.presses if key.isascii() else person.types)(key)
    shown = person.editor.document().toRawText().replace("\u2029", "\n")
    assert shown == for_qt(person.editor.text)
    person.presses(*["Ctrl+Z"] * len(keys))
    assert person.editor.text == text


@in_one_window
@given(st.lists(st.sampled_from([*KEYS, "Shift+Up", "Shift+Right", "a", "."]), max_size=12))
def test_the_screen_the_saved_file_and_copy_all_agree(person, tmp_path, keys):
    path = tmp_path / "letter.txt"
    path.write_text("See you\nsoon. Thank you\n")
    person.window.file_controller.adopt(None)
    person.editor.logic.load("")
    person.window.file_controller.open(path)
    person.editor.select(7, 8)
    for key in keys:
        (person.presses if len(key) > 1 else person.types)(key)
    person.types("x")
    person.window.whole_text.copy_all()
    assert person.window.file_controller.save()
    shown = person.editor.toPlainText()
    assert shown == path.read_text() == QApplication.clipboard().text()


def test_a_space_typed_over_a_selected_line_break_joins_the_lines(person):
    person.starts_with("See you‸\nsoon")
    person.presses("Shift+Right", "Space")
    assert person.text == "See you ‸soon"
    assert person.editor.toPlainText() == "See you soon"


def test_keep_my_spelling_shows_for_an_unknown_word_that_has_no_button(launch):
    person = launch(indexes=[ENGLISH_INDEX])[0]
    control = person.window.footer.keep_spelling
    person.types("I will recieve")
    assert "recieve" not in person.offered
    assert control.isVisible()
    control.click()
    assert person.window.application.engine.profile.keeps("recieve")
    assert not control.isVisible()
    person.types(" the")
    assert not control.isVisible()
