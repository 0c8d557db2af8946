"""Programs that come with Windows. Edge is read through UI Automation, which Wine lacks."""

import os
import subprocess
from ctypes.wintypes import HWND
from pathlib import Path

import pytest

from fewkeys.errors import FewkeysError
from fewkeys.everywhere.backend import BEFORE_CARET, Role
from fewkeys_desktop.backends.windows import keyboard, top_windows, win32
from fewkeys_desktop.backends.windows.win32 import user32
from tests.windows.real.desktop import IS_WINE, end

WM_CLOSE = 0x10
TITLE = "Trial page"
# The title shows how the field ends, so that a test need not believe the back end.
PAGE = f"""<!doctype html><meta charset="utf-8"><title>{TITLE}</title>
<p>Outside the field <input value="hunter"></p>%s<p>Outside again</p>
<script>
const field = document.getElementById("field");
field.focus();
field.oninput = () => document.title = `{TITLE} [${{
    (field.value ?? field.innerText).slice(-40).replace(/\\n+/g, "/").replace(/\\s/g, "_")
}}]`;
</script>"""
TEXTAREA = '<textarea id="field" rows="5" cols="60"></textarea>'
PASSWORD = '<input id="field" type="password">'
EDGE_OPTIONS = (
    "--no-first-run",
    "--no-default-browser-check",
    "--do-not-de-elevate",
    "--edge-skip-compat-layer-relaunch",
    "--disable-background-networking",
    "--disable-sync",
    "--host-resolver-rules=MAP * ~NOTFOUND",
)

in_each_editor = pytest.mark.parametrize(
    "field",
    [
        TEXTAREA,
        '<div id="field" contenteditable></div>',
        '<div id="field" contenteditable role="textbox" aria-multiline="true"></div>',
    ],
    ids=["textarea", "contenteditable", "textbox"],
)


def titled(part):
    for window in filter(user32.IsWindowVisible, top_windows.stacked()):
        if part in win32.window_string(user32.InternalGetWindowText, window):
            return window
    return None


@pytest.fixture
def open_page(fewkeys, tmp_path):
    if IS_WINE:
        pytest.skip("Wine has neither Edge nor UI Automation")
    edge = Path(os.environ["PROGRAMFILES(X86)"], "Microsoft/Edge/Application/msedge.exe")
    started = []

    def open_page(field):
        page = tmp_path / "page.html"
        page.write_text(PAGE % field, encoding="utf-8")
        own = f"--user-data-dir={tmp_path / 'edge'}", f"--app={page.as_uri()}"
        started.append(subprocess.Popen([edge, *EDGE_OPTIONS, *own]))
        fewkeys.bring_to_front(fewkeys.wait_until(lambda: titled(TITLE)))

    yield open_page
    for process in started:
        end(process)
    fewkeys.wait_until(lambda: not titled(TITLE))


@in_each_editor
def test_a_word_is_picked_in_edge(fewkeys, open_page, field):
    open_page(field)
    fewkeys.wait_for_role(Role.PROSE)
    keyboard.type_text("Hi 😀 see you tomo")
    fewkeys.wait_for_text("tomo")
    assert fewkeys.focus.program == "Edge"
    assert fewkeys.focus.text.before == "Hi 😀 see you tomo"
    assert not fewkeys.focus.text.after.strip()
    assert fewkeys.focus.caret
    fewkeys.pick("tomorrow")
    fewkeys.wait_until(lambda: titled("see_you_tomorrow_]"))


@in_each_editor
def test_lines_are_sent_to_edge(fewkeys, open_page, field):
    open_page(field)
    fewkeys.wait_for_role(Role.PROSE)
    assert fewkeys.send("Dear Zoë,\nsee you") == "Edge"
    fewkeys.wait_until(lambda: titled("[Dear_Zoë,/see_you]"))


def test_a_long_text_is_clipped_in_edge(fewkeys, open_page):
    open_page(TEXTAREA)
    fewkeys.wait_for_role(Role.PROSE)
    fewkeys.send("word " * 1000 + "see you tomo")
    fewkeys.wait_for_text("see you tomo")
    assert fewkeys.focus.text.is_clipped
    assert len(fewkeys.focus.text.before) <= BEFORE_CARET


def test_a_selection_gives_no_text_in_edge(fewkeys, open_page):
    open_page(TEXTAREA)
    fewkeys.wait_for_role(Role.PROSE)
    keyboard.type_text("see you")
    fewkeys.wait_for_text("see you")
    keyboard.press(keyboard.CONTROL, ord("A"))
    fewkeys.wait_until(lambda: (fewkeys.focus.role, fewkeys.focus.text) == (Role.PROSE, None))


@pytest.mark.parametrize(
    ("field", "role"),
    [
        (PASSWORD, Role.PASSWORD),
        ('<input id="field">', Role.LINE),
        ('<input id="field" aria-multiline="true">', Role.LINE),
        ('<textarea id="field" class="xterm-helper-textarea"></textarea>', Role.TERMINAL),
    ],
    ids=["password", "line", "line that claims more", "xterm.js"],
)
def test_other_fields_are_not_read_in_edge(fewkeys, open_page, field, role):
    open_page(field)
    fewkeys.wait_for_role(role)
    keyboard.type_text("two")
    fewkeys.wait_until(lambda: titled("[two]"))
    focus = fewkeys.read()
    assert (focus.role, focus.text) == (role, None)


def test_send_refuses_a_password_field_in_edge(fewkeys, open_page):
    open_page(PASSWORD)
    fewkeys.wait_for_role(Role.PASSWORD)
    with pytest.raises(FewkeysError, match="password field"):
        fewkeys.send("See you tomorrow")


def test_a_word_is_picked_in_notepad(fewkeys, tmp_path):
    path = tmp_path / "trial-note.txt"
    path.touch()
    notepad = subprocess.Popen(["notepad.exe", path])
    try:
        window = fewkeys.wait_until(lambda: titled(path.stem))
        fewkeys.bring_to_front(window)
        fewkeys.wait_for_role(Role.PROSE)
        keyboard.type_text("See you tomo")
        fewkeys.wait_for_text("See you tomo")
        assert fewkeys.focus.program == "Notepad"
        fewkeys.pick("tomorrow")
        keyboard.press(keyboard.CONTROL, ord("S"))
        fewkeys.run_for(1)  # it cannot be read while it is being saved
        assert path.read_text("utf-8-sig") == "See you tomorrow "
        user32.PostMessageW(HWND(window), WM_CLOSE, 0, 0)  # Windows 11's is not our child
    finally:
        end(notepad)


def test_a_console_is_a_terminal(fewkeys):
    command = "cmd.exe /k title trial-console"
    console = subprocess.Popen(command, creationflags=subprocess.CREATE_NEW_CONSOLE)
    try:
        fewkeys.bring_to_front(fewkeys.wait_until(lambda: titled("trial-console")))
        assert fewkeys.read().role == Role.TERMINAL
        with pytest.raises(FewkeysError, match="is a terminal"):
            fewkeys.send("one\ntwo")
    finally:
        end(console)
