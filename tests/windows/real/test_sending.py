from ctypes.wintypes import HWND

import pytest

from fewkeys.errors import FewkeysError
from fewkeys_desktop.backends.windows import events, keyboard
from fewkeys_desktop.backends.windows.win32 import user32
from tests.windows.real.desktop import ENTER, IS_WINE, clipboard

LINES = "Dear Zoë,\n\nsee you tomorrow 😀"


@pytest.mark.parametrize("control", ["edit", "rich"])
def test_lines_are_pasted_and_the_clipboard_is_restored(fewkeys, program, control):
    program.enter("line", "copied before", selection=(0, 13))
    keyboard.press(keyboard.CONTROL, ord("C"))
    fewkeys.wait_until(lambda: clipboard().text() == "copied before")
    program.enter(control)
    assert fewkeys.send(LINES) == "Python"
    assert program.text(control) == LINES.replace("\n", "\r\n")
    assert program.presses(ENTER) == 0
    program.enter("line")
    keyboard.press(keyboard.CONTROL, ord("V"))
    fewkeys.wait_until(lambda: program.text("line") == "copied before")


@pytest.mark.parametrize(
    ("control", "problem"), [("password", "password field"), ("read-only", "not in a text field")]
)
def test_a_field_is_refused(fewkeys, program, control, problem):
    program.enter(control)
    with pytest.raises(FewkeysError, match=problem):
        fewkeys.send("See you tomorrow")
    assert program.presses(ord("V")) == 0


def test_the_keys_for_a_terminal_paste_too(fewkeys, program):
    program.enter("edit")
    clipboard().setText("ls")
    fewkeys.ask(lambda backend: backend.paste(in_terminal=True))
    fewkeys.wait_until(lambda: program.presses(keyboard.INSERT) == 1)
    fewkeys.wait_for_text("ls")


def test_the_previous_window_is_never_ours_nor_a_closed_one(fewkeys, program):
    def previous():
        window = fewkeys.ask(lambda backend: backend.previous_window())
        return window and window.handle

    fewkeys.session.pause(True)
    fewkeys.bring_to_front(fewkeys.window)
    fewkeys.bring_to_front(program.window)
    if IS_WINE:  # which does not send it by itself
        user32.NotifyWinEvent(events.FOREGROUND, HWND(program.window), 0, 0)
    fewkeys.bring_to_front(fewkeys.window)
    assert previous() == program.window
    program.kill()
    fewkeys.wait_until(lambda: previous() not in (program.window, fewkeys.window))


def test_a_frozen_owner_of_the_clipboard_is_noticed(fewkeys, program):
    def answers():
        return fewkeys.ask(lambda backend: backend.clipboard_answers())

    program.enter("rich", "copied from rich text", selection=(0, 6))
    keyboard.press(keyboard.CONTROL, ord("C"))
    fewkeys.wait_until(lambda: clipboard().text() == "copied")
    assert answers()
    program.freeze(3)
    assert not answers()
