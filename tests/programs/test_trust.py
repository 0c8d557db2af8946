import json
import select
import signal
import socket
import threading
import time
from contextlib import suppress

import pytest
from jeepney.bus import get_connectable_addresses

from fewkeys_desktop.backends.linux.grabs import KeyGrabs
from fewkeys_desktop.backends.linux.keyboard import XTestKeyboard
from fewkeys_desktop.backends.linux.xlib import Display
from tests.programs.desktop import FEWKEYS, wait_until

MARKER, ORDINARY = "ж", "щ"  # single letters, as each key may be an event of its own


class Recorder:
    """Stands between Fewkeys and the accessibility bus, and keeps every byte that it passes on."""

    def __init__(self, desktop):
        self.received = bytearray()
        self._bus = next(get_connectable_addresses(desktop.bus_address))
        self._server = socket.create_server(str(desktop.folder / "relay"), family=socket.AF_UNIX)
        self.address = f"unix:path={desktop.folder / 'relay'}"
        threading.Thread(target=self._accept, daemon=True).start()

    def holds(self, letter):
        """As the end of a string, so that no number's bytes pass for it."""
        return f"{letter}\0".encode() in self.received or (letter * 2).encode() in self.received

    def _accept(self):
        with suppress(OSError):
            while True:
                client, _ = self._server.accept()
                threading.Thread(target=self._relay, args=[client], daemon=True).start()

    def _relay(self, client):
        with client, socket.socket(socket.AF_UNIX) as bus, suppress(OSError):
            bus.connect(self._bus)
            while data := (source := select.select([client, bus], [], [])[0][0]).recv(65536):
                if source is bus:
                    self.received += data
                (client if source is bus else bus).sendall(data)


@pytest.fixture
def is_free(desktop, monkeypatch):
    """Whether another program could take a key."""
    monkeypatch.setenv("DISPLAY", desktop.environment["DISPLAY"])
    display = Display()
    grabs = KeyGrabs(display, XTestKeyboard(display))

    def is_free(key):
        refused = grabs.hold([key], print)
        grabs.hold([], print)
        return not refused

    yield is_free
    display.close()


@pytest.mark.parametrize(
    ("program", "prose_fields", "secret_fields"),
    [("qt", 1, 3), ("gtk4", 1, 3), ("firefox", 2, 4), ("chromium", 2, 4)],
)
def test_no_secret_reaches_fewkeys_while_prose_does(desktop, program, prose_fields, secret_fields):
    recorder = Recorder(desktop)
    desktop.run("setxkbmap", "ru")
    desktop.start_fewkeys("--everywhere", AT_SPI_BUS_ADDRESS=recorder.address)
    desktop.open(program)
    wait_until("the bar shows", desktop.offered)
    desktop.type(ORDINARY * 3)
    wait_until("ordinary text has arrived", lambda: recorder.holds(ORDINARY))
    desktop.press(*["Tab"] * (prose_fields - 1))
    for _ in range(secret_fields):
        desktop.press("Tab")
        desktop.type(MARKER * 3)  # at once, before Fewkeys can have followed the focus
        desktop.wait_for_label("Not in a")
        desktop.type(MARKER * 3)
        assert not desktop.offered()
    desktop.press(*["shift+Tab"] * secret_fields)
    wait_until("the bar shows again", desktop.offered)
    assert not recorder.holds(MARKER)


def test_nor_does_what_is_typed_in_a_terminal(desktop):
    recorder = Recorder(desktop)
    desktop.run("setxkbmap", "ru")
    desktop.start_fewkeys("--everywhere", AT_SPI_BUS_ADDRESS=recorder.address)
    desktop.open("terminal")
    desktop.wait_for_label("Not in a terminal")
    desktop.type(MARKER * 3)
    desktop.open("mousepad")
    desktop.type(ORDINARY * 3)
    wait_until("ordinary text has arrived", lambda: recorder.holds(ORDINARY))
    assert not recorder.holds(MARKER)


def test_nothing_that_was_read_is_on_disk_until_learning_is_chosen(desktop):
    def write(name):
        fewkeys = desktop.start_fewkeys("--everywhere")
        editor = desktop.open("mousepad")
        wait_until("the bar shows", desktop.offered)
        desktop.xdotool("type", "--delay", 80, f"We met {name} today. So tomor")
        desktop.pick("tomorrow")
        fewkeys.terminate()
        fewkeys.wait()
        desktop.kill(editor)
        return b"".join(path.read_bytes() for path in desktop.home.rglob("*") if path.is_file())

    assert b"Zorblax" not in write("Zorblax")
    choices = {"version": 1, "everywhere_learning": ["mousepad"]}
    (desktop.home / "settings.json").write_text(json.dumps(choices))
    assert b"Quendrith" in write("Quendrith")


def test_keys_are_held_only_while_the_bar_shows(desktop, is_free):
    fewkeys = desktop.start_fewkeys("--everywhere")
    assert is_free("F1")
    desktop.open("qt")
    wait_until("F1 is taken", lambda: not is_free("F1"))
    assert is_free("F4")
    for key in "Tab", "shift+Tab", "ctrl+alt+space", "ctrl+alt+space":
        was_free = is_free("F1")
        desktop.press(key)
        wait_until("that has changed", lambda was_free=was_free: is_free("F1") != was_free)
    desktop.kill(fewkeys)
    wait_until("all are free", lambda: is_free("F1") and is_free("Ctrl+Alt+Space"))


@pytest.mark.parametrize("fate", [signal.SIGSTOP, signal.SIGKILL])
def test_a_frozen_or_killed_program_holds_nothing_up(desktop, is_free, fate):
    desktop.start_fewkeys("--everywhere")
    victim = desktop.open("qt")
    wait_until("the bar shows", desktop.offered)
    desktop.kill(victim, fate)
    desktop.press("F1")
    wait_until("the bar has gone", lambda: is_free("F1") and not desktop.offered())
    desktop.open("mousepad")
    desktop.type("See you tomor")
    desktop.pick("tomorrow")
    assert desktop.text() == "See you tomorrow "


def test_a_held_key_picks_once_and_an_overlapping_letter_is_not_lost(desktop):
    desktop.start_fewkeys("--everywhere")
    desktop.open("mousepad")
    desktop.type("See you tomor")
    wait_until("tomorrow is first", lambda: desktop.offered()[:1] == ["tomorrow"])
    desktop.xdotool("keydown", "F1", "sleep", 1.2, "key", "a", "keyup", "F1")
    assert desktop.text() == "See you tomorrow a"


def test_a_second_fewkeys_does_not_serve(desktop):
    desktop.start_fewkeys("--everywhere")
    assert desktop.start(*FEWKEYS, "--everywhere").wait() == 1


def test_it_says_which_program_must_be_restarted(desktop):
    desktop.open("chromium")
    time.sleep(1)  # a process's age is known only to the second
    desktop.start_fewkeys("--everywhere")
    desktop.wait_for_label("Restart Chromium")
