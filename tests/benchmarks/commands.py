"""The window's commands, on a short text and a long one: mending, speech, keys, clearing, Send."""

import lzma
import time

from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from fewkeys import Engine
from fewkeys.text import layouts
from fewkeys_desktop.speech import speaker
from tests.benchmarks.harness import bench, seconds, show, spread
from tests.benchmarks.window import discard, idle, window_on
from tests.programs.desktop import private_desktop, wait_until

SIZES = {"1 KB": 1000, "1 MB": 1_000_000}
SENT = {"100 bytes": 100, "100 KB": 100_000}
MISTAKE = " We recieved it."
TAPS = "we walked along the river until it began to rain " * 6


class Silence:
    """Stands in for the system's voice, whose own delay is not Fewkeys'."""

    def speak(self, _utterance=None):
        pass

    stop = close = speak


def until(condition):
    start = time.perf_counter()
    while not condition():
        idle(0.001)
    return time.perf_counter() - start


def painted(action, *arguments):
    return seconds(action, *arguments) + seconds(QApplication.processEvents)


def commands(what, window):
    def press(name):
        return painted(window.menus.actions[name].trigger)

    def report(action, taken):
        show(f"{action}, {what}", "window", f"{taken * 1000:.1f} ms")

    report("marks in view, from opening", until(lambda: window.marks.shown))
    window.editor.select(at := len(window.editor.text) - len(MISTAKE), at)
    report("Next mistake", press("next mistake") + until(lambda: window.mender.current))
    window.mender.stop()
    window.editor.select(0, 0)
    report("Read aloud, until the voice has a sentence", press("read aloud"))
    window.reader.stop()

    window.application.override_settings(keyboard=True, leaning=True)
    window.editor.select(at := len(window.editor.text), at)
    QApplication.processEvents()
    keys = {key.name: key for key in window.panel.keyboard.keys}
    taps = [keys.get(letter, keys[layouts.SPACE]) for letter in TAPS]
    times = [painted(QTest.mouseClick, key, Qt.MouseButton.LeftButton) for key in taps]
    show(f"an on-screen key with leaning, {what}", "window", spread(times))
    window.application.override_settings(scanning="two")
    times = [painted(QTest.keyClick, window.editor, Qt.Key.Key_Space) for _ in range(200)]
    show(f"a step of scanning, {what}", "window", spread(times))
    window.application.override_settings(scanning="off", keyboard=False)

    window.file_controller.adopt(None)
    for name in "copy all", "clear", "bring back":
        report(name.capitalize(), press(name))


def send(what, text):
    with private_desktop() as desktop:
        desktop.start_fewkeys()
        desktop.wait_for_title("Fewkeys")
        desktop.open("mousepad")
        desktop.copy(text)
        desktop.xdotool("search", "--name", "– Fewkeys", "windowactivate", "--sync")
        desktop.press("ctrl+v")
        desktop.wait_for_title("Untitled* – Fewkeys")
        time.sleep(1)
        taken = seconds(desktop.press, "ctrl+shift+Return") + seconds(
            wait_until, "it has arrived", lambda: desktop.title().startswith("*"), pause=0.005
        )
        show(f"Send to Mousepad, {what}, seen from outside", "window", f"{taken * 1000:.0f} ms")


def main():
    with bench(__doc__) as here:
        with lzma.open(here.shared / "corpus/en/oanc_slate.txt.xz", "rt", encoding="utf-8") as file:
            prose = file.read(max(SIZES.values()))
        QApplication([])
        speaker._system_backend = lambda *_: Silence()
        for what, size in SIZES.items():
            (path := here.scratch / "text.txt").write_text(prose[:size] + MISTAKE, "utf-8")
            with Engine() as engine:
                window = window_on(engine, path)
                window.activateWindow()
                QTest.qWaitForWindowActive(window)
                commands(what, window)
                discard(window)
        for what, size in SENT.items():
            send(what, prose[:size])


if __name__ == "__main__":
    main()
