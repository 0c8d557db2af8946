import os
import subprocess
import sys

import pytest

from tests.screen import running, virtual_screen

on_x11 = pytest.mark.skipif(sys.platform != "linux", reason="keys are sent through X11")


class Desk:
    """A person at a screen, with the window open on a note."""

    def __init__(self, person):
        self.person = person
        self.note = person.write("note.txt", "")

    def open(self):
        self.program = self.person.start("fewkeys-desktop", self.note)
        self.wait_for("note.txt")

    def press(self, *keys):
        self._xdotool("key", *keys)

    def type(self, text):
        self._xdotool("type", text)

    def wait_for(self, title):
        def is_in_front():
            assert self.program.poll() is None, "the program has ended"
            return title in self._xdotool("getactivewindow", "getwindowname")

        self.person.wait_until(f"{title} is in front", is_in_front)

    def saved_text(self):
        """Saving replaces the file."""
        before = self.note.stat().st_ino
        self.press("ctrl+s")
        self.person.wait_until("it is saved", lambda: self.note.stat().st_ino != before)
        return self.note.read_text("utf-8")

    def text_after_picking(self, text):
        self.press("ctrl+a", "BackSpace")
        self.type(text)
        self.press("F1")
        return self.saved_text()

    def quit(self):
        self.press("ctrl+q")
        assert self.program.wait(60) == 0

    def _xdotool(self, *arguments):
        line, environment = ["xdotool", *arguments], self.person.environment
        return subprocess.run(line, env=environment, capture_output=True, text=True).stdout


@pytest.fixture(scope="module")
def display():
    """With a Compose key, and a window manager to give dialogs the focus."""
    with virtual_screen("1280x900") as display:
        options = {"env": os.environ | {"DISPLAY": display}, "stdout": subprocess.PIPE}
        subprocess.run(["setxkbmap", "-option", "compose:menu"], check=True, **options)
        with running("openbox", "--startup", "echo ready", **options) as manager:
            assert b"ready\n" in manager.stdout
            yield display


@pytest.fixture
def desk(person, display):
    person.environment |= {"DISPLAY": display, "QT_QPA_PLATFORM": "xcb"}
    desk = Desk(person)
    desk.open()
    return desk


@on_x11
def test_a_person_types_picks_and_is_remembered(desk):
    desk.type("See you tomor")
    desk.press("F1")
    desk.type("in Zorblax. " * 3)
    assert desk.saved_text() == "See you tomorrow in Zorblax. " + "In Zorblax. " * 2
    desk.quit()

    assert "Zorblax" in desk.person.suggestions("in Zorb")


@on_x11
def test_an_input_method_composes_accents(desk):
    desk.press("c", "a", "f", "Multi_key", "apostrophe", "e")
    assert desk.saved_text() == "Café"


@on_x11
def test_an_index_is_built_in_the_window_and_used_at_once(desk):
    (desk.person.folder / "Documents").mkdir()
    desk.person.write("Documents/diary.txt", "The quokka visits Zorblax on Fridays.\n" * 5)
    desk.press("alt+w", "s")
    desk.wait_for("Sources")
    desk.press("alt+a")
    desk.wait_for("Add files")
    desk.type("diary.txt")
    desk.press("Return")
    desk.wait_for("Sources")
    desk.press("Escape")
    desk.wait_for("note.txt")

    desk.press("ctrl+shift+p")  # private, or a wrong pick before the index is ready is learned
    desk.person.wait_until(
        "the index is in use", lambda: "Zorblax" in desk.text_after_picking("The quokka visits Z")
    )
    desk.quit()


@on_x11
def test_about_opens(desk):
    desk.press("alt+h", "a")
    desk.wait_for("About Fewkeys")


def test_the_window_starts_and_opens_a_file(person):
    """All that can be seen of it where no keys can be sent."""
    window = person.start("fewkeys-desktop", person.write("note.txt", "See you tomor"))
    person.wait_until("the file is among the recent ones", (person.data / "recent.json").exists)
    with pytest.raises(subprocess.TimeoutExpired):
        window.wait(2)
