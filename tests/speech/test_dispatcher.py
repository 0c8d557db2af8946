"""A real speech-dispatcher, which Fewkeys starts, on a sound server and a socket of its own."""

import os
import shutil
import signal
import subprocess
import tempfile
from contextlib import closing, suppress
from pathlib import Path

import numpy as np
import psutil
import pytest

from fewkeys_desktop.speech import ssip

MISSING = [name for name in ("speech-dispatcher", "pulseaudio", "parec") if not shutil.which(name)]
pytestmark = pytest.mark.skipif(bool(MISSING), reason=f"it needs {', '.join(MISSING)}")

ESPEAK = 'AddModule "espeak-ng" "sd_espeak-ng" "espeak-ng.conf"\nDefaultModule espeak-ng'
LONG = "This sentence goes on " + "and on " * 60


class Server:
    def __init__(self, folder):
        self.folder = folder
        self.files = folder / "speech-dispatcher"
        (self.files / "modules").mkdir(parents=True)
        (self.files / "modules/espeak-ng.conf").touch()
        self.configure(ESPEAK)

    def configure(self, lines):
        (self.files / "speechd.conf").write_text(
            f'LogLevel 5\nAudioOutputMethod "pulse"\n{lines}\n'
        )

    def log(self):
        return (self.files / "log/speech-dispatcher.log").read_text("utf-8", "replace")

    def process(self):
        return psutil.Process(int((self.files / "pid/speech-dispatcher.pid").read_text()))

    def kill(self):
        with suppress(FileNotFoundError, psutil.NoSuchProcess):
            server = self.process()
            for process in server, *server.children():
                process.kill()
            (self.files / "pid/speech-dispatcher.pid").unlink()


@pytest.fixture(autouse=True)
def server(monkeypatch, qtbot):
    with tempfile.TemporaryDirectory() as name:  # pytest's folders are too long for a socket
        folder = Path(name)
        for variable in "HOME", "XDG_RUNTIME_DIR", "XDG_CONFIG_HOME", "XDG_CACHE_HOME":
            monkeypatch.setenv(variable, name)
        for variable in "DBUS_SESSION_BUS_ADDRESS", "DBUS_SYSTEM_BUS_ADDRESS":
            monkeypatch.setenv(variable, f"unix:path={name}/no-bus")
        monkeypatch.setenv("PULSE_SERVER", f"unix:{name}/sound")
        monkeypatch.setenv("SPEECHD_ADDRESS", f"unix_socket:{name}/speech-dispatcher/speechd.sock")
        server = Server(folder)
        command = [
            *("pulseaudio", "-n", "--exit-idle-time=-1", "--realtime=no", "--disable-shm"),
            "--load=module-null-sink sink_name=null norewinds=1",
            f"--load=module-native-protocol-unix auth-anonymous=1 socket={name}/sound",
        ]
        with subprocess.Popen(command, stderr=subprocess.DEVNULL) as sound:
            try:
                qtbot.waitUntil((folder / "sound").exists, timeout=30_000)
                server.sound = sound
                yield server
            finally:
                server.kill()
                sound.kill()


@pytest.fixture
def screen_reader(server):
    """Another client, with the priority that Orca uses. `codes` are those of its events."""
    codes = []
    with closing(ssip.Connection(lambda event: event and codes.append(event.code))) as client:
        client.ask("SET self PRIORITY message")
        client.ask("SET self NOTIFICATION all on")
        client.ask("SET self RATE 50")
        client.codes = codes
        yield client


def test_the_text_arrives_and_sound_comes_out(listener, server):
    recording = server.folder / "recording"
    command = "parec", "--device=null.monitor", "--format=s16le", "--latency-msec=20"
    with recording.open("wb") as file, subprocess.Popen(command, stdout=file) as recorder:
        try:
            listener.wait_until(lambda: recording.stat().st_size)
            listener.hear("Zebras gallop")
            listener.wait_until(lambda: np.fromfile(recording, np.int16).max() > 1000)
        finally:
            recorder.kill()
    assert "Zebras" in server.log()
    assert listener.problems == []


def test_words_come_in_order_whatever_stands_between(listener, server):
    text = "Hi 😀 Dr. Lee. If a <b> & c\r\n.\r\nQUIT\0now\ud83d"
    expected = ["Hi", "😀", "Dr.", "Lee.", "If", "a", "<b>", "&", "c", "QUIT", "now"]
    assert [word for word in listener.hear(text) if word != "."] == expected
    assert "&lt;b&gt;" in server.log()


def test_a_new_text_replaces_the_old(listener):
    listener.begin(LONG * 2000)
    for text in "abcdef":
        listener.say(text)
    assert listener.hear("Newer words") == ["Newer", "words"]
    assert len(listener.ends) == 1


def test_saying_and_stopping_leave_a_screen_reader_speaking(listener, server, screen_reader):
    screen_reader.speak("A screen reader is speaking, and it must be left to finish")
    listener.wait_until(lambda: screen_reader.codes)
    listener.say("Zebras")
    listener.wait_until(lambda: "Zebras" in server.log())
    listener.speaker.stop()
    listener.wait_until(lambda: len(screen_reader.codes) > 1)
    assert screen_reader.codes[1] == ssip.END
    assert listener.ends == []


def test_a_screen_reader_need_not_wait_for_us(listener, screen_reader):
    listener.begin(f"{LONG}. Never")
    screen_reader.speak("Button")
    listener.wait_until(lambda: listener.ends and ssip.END in screen_reader.codes)
    assert listener.spans[-1][1] < len(LONG) / 2
    assert listener.problems == []


def test_closing_cancels_our_message(listener, server):
    listener.begin(LONG)
    listener.speaker.close()
    listener.wait_until(lambda: "703 STOP" in server.log())
    assert listener.ends == []


def test_the_voice_and_the_speed_can_be_chosen(listener, server):
    voices = listener.voices()
    assert 50 < len(voices) <= 300
    assert voices[0].language.startswith("en")
    voice = next(voice for voice in voices if " " in voice.name)
    listener.speaker.configure(voice.name, 4)
    assert listener.hear("Hello") == ["Hello"]
    assert f"synthesis_voice={voice.name}".lower() in server.log().lower()
    assert "rate=80" in server.log()


def test_an_unknown_voice_is_never_sent(listener, server):
    listener.speaker.configure("Nobody\r\nQUIT", 5)
    assert listener.hear("Hello") == ["Hello"]
    assert "nobody" not in server.log().lower()


def test_a_server_that_died_is_started_again(listener, server):
    listener.begin(LONG)
    server.kill()
    listener.wait_until(lambda: listener.ends)
    assert listener.hear("Again") == ["Again"]
    assert len(listener.problems) == 1


def test_a_frozen_server_is_given_up(listener, server, monkeypatch):
    listener.begin(LONG)
    os.kill(server.process().pid, signal.SIGSTOP)
    monkeypatch.setattr(ssip, "TIMEOUT", 0.1)
    assert listener.hear("Hello") == []
    assert "stopped answering" in listener.problems[0]


def test_a_voice_whose_sound_is_stuck_is_given_up(listener, server, monkeypatch):
    monkeypatch.setattr(ssip, "TIMEOUT", 3)
    listener.begin(LONG)
    server.sound.send_signal(signal.SIGSTOP)
    listener.wait_until(lambda: listener.ends)
    assert len(listener.problems) == 1


@pytest.mark.parametrize(("module", "cause"), [("dummy", "no voice"), ("gone", "would not start")])
def test_no_voice_is_one_notice(listener, server, module, cause):
    server.configure(f'AddModule "{module}" "sd_{module}" ""')
    assert listener.hear("One") == listener.voices() == []
    [problem] = listener.problems
    assert f"{cause}: install the package speech-dispatcher-espeak-ng" in problem


def test_no_server_is_one_notice(listener, server, monkeypatch):
    monkeypatch.setenv("PATH", str(server.folder / "empty"))
    assert listener.hear("One") == listener.hear("Two") == listener.voices() == []
    [problem] = listener.problems
    assert "install the packages speech-dispatcher and" in problem


def test_only_a_local_address_is_taken(server, monkeypatch):
    monkeypatch.setenv("SPEECHD_ADDRESS", f"unix_socket:{server.folder}/other")
    assert ssip.socket_path() == server.folder / "other"
    monkeypatch.setenv("SPEECHD_ADDRESS", "inet_socket:speech.invalid:6560")
    assert ssip.socket_path() == server.files / "speechd.sock"
