"""What an earlier release's programs store opens whole, once apt has upgraded them.

It starts with that release installed. FEWKEYS_UPGRADE names the new .deb, inside FEWKEYS_ROOT.
"""

import json
import os
import subprocess

import pytest

from fewkeys import __version__
from fewkeys.app.settings import Settings
from tests.installed.desk import Desk

UPGRADE = os.environ.get("FEWKEYS_UPGRADE")
LEARNED = "I like purple turnips from Zorblax.\n" * 5
DIARY = "The quokka visits Quuxton on Fridays.\n" * 5
UNSAVED = "Dear Ann, this was never saved"

pytestmark = pytest.mark.skipif(not UPGRADE, reason="run `make try-deb OLD=FILE`")


@pytest.fixture(scope="session", autouse=True)
def the_install_folder_is_never_written_to():
    """Here it is, by apt."""


@pytest.fixture
def desk(person, display):
    """With the data in its usual place, which an upgrade must not move."""
    del person.environment["FEWKEYS_HOME"]
    person.data = person.folder / ".local/share/Fewkeys"
    person.environment |= {"DISPLAY": display, "QT_QPA_PLATFORM": "xcb"}
    return Desk(person)


def settings(person):
    return json.loads((person.data / "settings.json").read_text("utf-8"))


def lists(person):
    kinds = "words", "blocked", "snippets"
    return {kind: sorted(person.run("profile", "list", kind).splitlines()) for kind in kinds}


def store_by_commands(person):
    person.run("suggest", "--jsonl", given=json.dumps({"learn": LEARNED}) + "\n")
    person.run("profile", "add", "Tadhgín")
    person.run("profile", "block", "tomorrow")
    person.run("profile", "snippet", "sg", "Love from Sam")


def store_by_the_window(desk):
    """An index, a larger font, and a draft, as the window is then killed."""
    person = desk.person
    (person.folder / "Documents").mkdir()
    person.write("Documents/diary.txt", DIARY)
    desk.open()
    desk.add_source("diary.txt")
    person.wait_until("it is indexed", lambda: "Quuxton" in offered(person, "quokka visits Quu"))
    desk.press("ctrl+equal", "ctrl+equal")
    desk.type(UNSAVED)

    def is_drafted():
        return any(UNSAVED in path.read_text("utf-8") for path in person.data.glob("*/*.draft"))

    person.wait_until("the draft is written", is_drafted)
    desk.program.kill()
    desk.program.wait()


def offered(person, text):
    return " ".join(person.suggestions(text))


def upgrade():
    inside = "chroot", os.environ["FEWKEYS_ROOT"]
    apt = "apt-get", "install", "-qq", "--no-install-recommends", UPGRADE
    subprocess.run([*inside, "env", "DEBIAN_FRONTEND=noninteractive", *apt], check=True)


def test_all_that_was_stored_opens_whole(person, desk):
    assert __version__ not in person.run("--version")
    store_by_commands(person)
    store_by_the_window(desk)
    listed, chosen = lists(person), settings(person)
    assert all(listed.values())
    assert chosen["font_size"] > Settings.font_size

    upgrade()

    assert __version__ in person.run("--version")
    assert lists(person) == listed
    assert person.suggestions("I like purple ")[0].startswith("turnips")
    assert "Tadhgín" in offered(person, "Dear Tadh")
    assert "tomorrow" not in person.suggestions("See you tomor")
    assert person.suggestions("sg")[0] == "Love from Sam"
    assert "Quuxton" in offered(person, "quokka visits Quu")

    desk.open()
    assert desk.saved_text() == UNSAVED
    desk.press("ctrl+minus")
    desk.press("ctrl+equal")
    desk.quit()
    del chosen["geometry"]
    assert chosen.items() <= settings(person).items()

    # With the diary gone, only the index's private file has its words.
    (person.folder / "Documents/diary.txt").unlink()
    [private] = person.data.glob("indexes/*/*.private")
    index = private.with_suffix("")
    person.run("index", "add", index, person.write("more.txt", "We saw Grünwald today.\n" * 5))
    assert "Quuxton" in person.run("suggest", "quokka visits Quu", "--index", index)
    assert "Grünwald" in person.run("suggest", "We saw ", "--index", index)
