import subprocess
import sys

import pytest

from tests.installed.desk import Desk

on_x11 = pytest.mark.skipif(sys.platform != "linux", reason="keys are sent through X11")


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
    desk.type("caf")
    assert desk.saved_text() == "Caf"  # Qt lets a composed letter overtake keys that still wait
    desk.press("Multi_key", "apostrophe", "e")
    assert desk.saved_text() == "Café"


@on_x11
def test_an_index_is_built_in_the_window_and_used_at_once(desk):
    (desk.person.folder / "Documents").mkdir()
    desk.person.write("Documents/diary.txt", "The quokka visits Zorblax on Fridays.\n" * 5)
    desk.add_source("diary.txt")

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
