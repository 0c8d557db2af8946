import time
from ctypes import byref
from ctypes.wintypes import HWND, RECT

import pytest

from fewkeys.errors import FewkeysError
from fewkeys.everywhere.backend import BEFORE_CARET, Focus, Role, Text
from fewkeys.text.edits import Edit
from fewkeys_desktop.backends.windows import keyboard
from fewkeys_desktop.backends.windows.win32 import user32
from tests.windows.real.desktop import ENTER, IS_WINE, TAB

in_each_control = pytest.mark.parametrize("control", ["edit", "rich"])


@in_each_control
@pytest.mark.parametrize(
    ("earlier", "typed", "word", "result"),
    [
        ("", "See you tomo", "tomorrow", "See you tomorrow "),
        ("", "I did not recieve", "receive", "I did not receive "),
        ("Hi 😀😀 ", "see you tomo", "tomorrow", "see you tomorrow "),
        ("Hi,\r\n\r\n", "See you tomo", "tomorrow", "See you tomorrow "),
    ],
    ids=["completion", "correction", "after emoji", "after line breaks"],
)
def test_a_key_picks_a_word(fewkeys, program, control, earlier, typed, word, result):
    program.enter(control, earlier)
    keyboard.type_text(typed)
    fewkeys.wait_for_text(typed)
    fewkeys.pick(word)
    assert program.text(control) == earlier + result
    assert program.presses(ENTER) == program.presses(TAB) == 0


@in_each_control
def test_a_phrase_replaces_both_sides_of_the_caret(fewkeys, program, control):
    program.enter(
        control, "😀\r\nat the cafxx.", selection=(14, 14) if control == "edit" else (13, 13)
    )
    seen = fewkeys.read()
    assert seen.text == Text("😀\nat the caf", "xx.")
    fewkeys.edit(seen, Edit(9, 14, "Café Žoë’s я😀"))
    assert program.text(control) == "😀\r\nat the Café Žoë’s я😀."


@in_each_control
def test_a_phrase_with_a_line_break_is_pasted(fewkeys, program, control):
    program.enter(control, "Best")
    fewkeys.edit(fewkeys.read(), Edit(0, 4, "Best wishes,\nZoë"))
    assert program.text(control) == "Best wishes,\r\nZoë"
    assert program.presses(ENTER) == 0


@in_each_control
def test_the_program_can_undo_a_pick(fewkeys, program, control):
    program.enter(control, "See you tomo")
    fewkeys.wait_for_text("tomo")
    fewkeys.pick("tomorrow")
    keyboard.press(keyboard.CONTROL, ord("Z"))
    fewkeys.wait_until(lambda: program.text(control) == "See you tomo")


def test_enter_and_tab_are_never_typed(fewkeys, program):
    program.enter("edit")
    for text in "a\n", "a\r", "a\t":
        with pytest.raises(FewkeysError):
            fewkeys.ask(lambda backend, text=text: backend.write(text))
    assert program.text("edit") == ""


@in_each_control
def test_a_text_beyond_16_bits_is_read_at_the_caret(fewkeys, program, control):
    program.enter(control, ("word " * 12 + "\r\n") * 1200 + "See you tomo")
    fewkeys.wait_for_text("word \nSee you tomo")
    assert fewkeys.focus.text.is_clipped
    assert len(fewkeys.focus.text.before) <= BEFORE_CARET
    fewkeys.pick("tomorrow")
    assert program.text(control).endswith("\r\nSee you tomorrow ")


@in_each_control
@pytest.mark.parametrize(
    "content", ["", "one\r\n", "wrapped " * 40], ids=["empty", "break", "wrap"]
)
def test_the_end_of_a_text_is_found(fewkeys, program, control, content):
    program.enter(control, content)
    assert fewkeys.read().text == Text(content.replace("\r", ""), "")


@in_each_control
def test_a_selection_gives_no_text(fewkeys, program, control):
    program.enter(control, "See you tomo", selection=(4, 7))
    focus = fewkeys.read()
    assert (focus.role, focus.text) == (Role.PROSE, None)


@in_each_control
def test_the_caret_is_placed_on_the_screen(fewkeys, program, control):
    program.enter(control)
    first, box = fewkeys.wait_until(lambda: fewkeys.read().caret), RECT()
    user32.GetWindowRect(HWND(program.controls[control]), byref(box))
    assert 0 <= first.x - box.left < 20
    assert box.top <= first.y < first.y + first.height < box.bottom
    keyboard.type_text("See you tomo")
    fewkeys.wait_until(lambda: fewkeys.caret and fewkeys.caret.x > first.x + 40)


@pytest.mark.parametrize(
    ("control", "role"),
    [
        ("password", Role.PASSWORD),
        ("line", Role.LINE),
        ("rich line", Role.LINE),
        ("read-only", Role.NOT_EDITABLE),
        ("edit", Role.PROSE),
        ("rich", Role.PROSE),
    ],
)
def test_only_prose_is_asked_for_its_text(fewkeys, program, control, role):
    program.enter(control, "hunter")
    fewkeys.wait_for_role(role)
    keyboard.type_text("two")
    fewkeys.run_for(0.3)
    assert bool(fewkeys.read().text) == (role == Role.PROSE)
    assert bool(program.text_requests(control)) == (role == Role.PROSE)


def test_any_other_control_is_left_to_ui_automation(fewkeys, program):
    program.enter("button")
    fewkeys.wait_for_role(Role.NO_TEXT if IS_WINE else Role.NOT_EDITABLE)


def test_an_excluded_program_is_not_asked_for_its_text(fewkeys, program):
    fewkeys.session.pause(True)
    fewkeys.ask(lambda backend: backend.watch(True))
    program.enter("edit", "See you tomo")
    focus = fewkeys.ask(lambda backend: backend.read(lambda program: False))
    assert (focus.role, focus.program, focus.text) == (Role.PROSE, "Python", None)
    assert program.text_requests("edit") == 0


def test_our_own_window_is_unknown(fewkeys, program):
    program.enter("edit", "See you tomo")
    fewkeys.wait_for_role(Role.PROSE)
    fewkeys.bring_to_front(fewkeys.window)
    fewkeys.wait_until(lambda: fewkeys.focus == Focus())


def test_nothing_is_polled_outside_prose_or_in_a_pause(fewkeys, program):
    def has_news():
        fewkeys.run_for(1.3)  # the focus is read a few times after it moves
        return fewkeys.ask(lambda backend: backend.wait(1.2) or backend.wait(1.2))

    program.enter("edit")
    assert has_news()
    program.enter("line")
    assert not has_news()
    program.enter("edit")
    fewkeys.session.pause(True)
    assert not has_news()


def test_a_frozen_program_holds_nothing_up(fewkeys, program):
    program.enter("edit", "See you tomo")
    fewkeys.wait_until(lambda: fewkeys.words)
    program.freeze(4)
    start = time.monotonic()
    assert fewkeys.read().role == Role.UNKNOWN
    assert time.monotonic() - start < 1.5
    fewkeys.wait_until(lambda: not fewkeys.words)
    fewkeys.wait_until(lambda: "tomorrow" in fewkeys.words)


def test_a_killed_program_takes_the_suggestions_away(fewkeys, program):
    program.enter("edit", "See you tomo")
    fewkeys.wait_until(lambda: fewkeys.words)
    program.kill()
    fewkeys.wait_until(lambda: not fewkeys.words)
