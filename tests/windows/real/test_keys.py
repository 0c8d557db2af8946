import pytest

from fewkeys.everywhere.backend import Role
from fewkeys_desktop.backends.windows import keyboard
from fewkeys_desktop.backends.windows.win32 import user32
from tests.windows.real.desktop import F1

SPACE, PAUSE, KEY_UP = 0x20, 0x13, 2


def test_a_pick_key_is_taken_only_while_there_are_suggestions(fewkeys, program):
    program.enter("edit", "See you tomo")
    fewkeys.wait_for_text("tomo")
    fewkeys.pick(fewkeys.words[1])
    assert program.presses(F1 + 1) == 0
    program.enter("line")
    fewkeys.wait_for_role(Role.LINE)
    fewkeys.read()
    keyboard.press(F1 + 1)
    fewkeys.wait_until(lambda: program.presses(F1 + 1) == 1)


@pytest.mark.parametrize(
    ("name", "keys"),
    [
        ("F6", [F1 + 5]),
        ("Ctrl+1", [keyboard.CONTROL, ord("1")]),
        ("Ctrl+Alt+Space", [keyboard.CONTROL, keyboard.ALT, SPACE]),
        ("Pause", [PAUSE]),
    ],
)
def test_a_key_is_held_until_the_back_end_closes(fewkeys, program, name, keys):
    program.enter("line")
    fewkeys.wait_for_role(Role.LINE)
    pressed = []
    assert fewkeys.ask(lambda backend: backend.hold_keys([name], pressed.append)) == []
    keyboard.press(*keys)
    fewkeys.wait_until(lambda: pressed)
    assert program.presses(keys[-1]) == 0
    fewkeys.worker.close()
    keyboard.press(*keys)
    fewkeys.wait_until(lambda: program.presses(keys[-1]) == 1)
    assert pressed == [name]


def test_a_key_that_is_held_elsewhere_is_refused(fewkeys):
    assert user32.RegisterHotKey(None, 1, 0, F1 + 6)
    try:
        refused = fewkeys.ask(lambda backend: backend.hold_keys(["F6", "F7", "Ctrl+10"], print))
    finally:
        user32.UnregisterHotKey(None, 1)
    assert refused == ["F7", "Ctrl+10"]


def test_a_modifier_is_seen_while_it_is_down(fewkeys, program):
    def held():
        return fewkeys.ask(lambda backend: (backend.is_modifier_held(), backend.is_any_key_held()))

    user32.keybd_event(keyboard.CONTROL, 0, 0, None)
    try:
        fewkeys.wait_until(lambda: held() == (True, True))
    finally:
        user32.keybd_event(keyboard.CONTROL, 0, KEY_UP, None)
    fewkeys.wait_until(lambda: held() == (False, False))
