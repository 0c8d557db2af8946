import signal

import pytest

from tests.programs.desktop import wait_until

LETTER = "Dear Zoë,\nSee you / soon"


@pytest.fixture
def send(desktop):
    """Open the window on a text, with something else on the clipboard, and press Send's key."""

    def send(text):
        desktop.start_fewkeys()
        desktop.copy(text)
        desktop.press("ctrl+v")
        desktop.wait_for_title("*")
        desktop.copy("copied before")
        desktop.press("ctrl+shift+Return")

    return send


@pytest.fixture
def with_accessibility(desktop):
    desktop.kill(desktop.start_fewkeys("--everywhere"))


@pytest.mark.parametrize("program", ["mousepad", "chromium", "writer"])
def test_several_lines_arrive_and_the_clipboard_is_put_back(desktop, send, program):
    desktop.open(program)
    send(LETTER)
    wait_until(
        "the window is cleared", lambda: desktop.xdotool("search", "--name", "^Untitled – F")
    )
    assert desktop.clipboard() == "copied before"
    assert desktop.text() == LETTER


def test_a_terminal_gets_one_line(desktop, send):
    desktop.open("xterm")
    send("echo café")
    wait_until(
        "the window is cleared", lambda: desktop.xdotool("search", "--name", "^Untitled – F")
    )
    desktop.press("Return")
    wait_until("it is read", lambda: (desktop.folder / "typed.txt").read_text() == "echo café\n")


@pytest.mark.parametrize(
    ("program", "tabs", "reason"),
    [
        ("xterm", 0, "a line break would run"),
        ("qt", 1, "password field"),
        ("firefox", 2, "password field"),
        ("firefox", 6, "not in a text field"),
    ],
)
def test_it_refuses_keeps_the_text_and_offers_copy(
    desktop, with_accessibility, send, program, tabs, reason
):
    desktop.open(program)
    desktop.xdotool("sleep", 1, "key", "--delay", 100, "shift", *["Tab"] * tabs)
    send(LETTER)
    desktop.wait_for_label(f"Not sent.*{reason}")
    desktop.wait_for_title("Fewkeys")
    assert desktop.clipboard() == "copied before"
    desktop.click("^Copy$")
    wait_until("it is copied", lambda: desktop.clipboard() == LETTER)


def test_a_frozen_program_costs_no_text(desktop, send):
    desktop.kill(desktop.open("mousepad"), signal.SIGSTOP)
    send(LETTER)
    desktop.wait_for_label("Not sent")
    assert desktop.clipboard() == "copied before"
