"""The window: launch, memory, and the time from a key to repainted buttons.

It uses the screen if there is one (run it under Xvfb), and Qt's offscreen platform otherwise.
"""

import compileall
import os
import random
import re
import statistics
import subprocess
import sys
import time
from dataclasses import replace

import numpy as np
from PySide6.QtCore import SLOT, QEventLoop, Qt, QTimer
from PySide6.QtGui import QTextCursor
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

import fewkeys
import fewkeys_assets
import fewkeys_desktop
from fewkeys import Engine
from fewkeys.boost import store
from fewkeys.boost.booster import Booster
from fewkeys_desktop.application import Application
from fewkeys_desktop.editor.editor import Editor
from fewkeys_desktop.opening import open_windows
from tests.benchmarks.harness import bench, show, spread

LAUNCHES = 15
KEYS = 2000
LARGE = 5_000_000
BOOST_KEYS = 600
NAMED_KEYS = {"\n": Qt.Key.Key_Return, "\b": Qt.Key.Key_Backspace, "\t": Qt.Key.Key_Tab}

_ON_FIRST_PAINT = """
import os
from PySide6.QtCore import QTimer

def report():
    print(open("/proc/self/status").read().split("VmHWM:")[1].split()[0], flush=True)
    os._exit(0)

def watch(widget_class):
    paint = widget_class.paintEvent
    widget_class.paintEvent = lambda *both: (paint(*both), QTimer.singleShot(0, report)) and None
"""
PROGRAMS = {
    "bare window": """
import numpy
from PySide6.QtWidgets import QApplication, QPlainTextEdit
class Bare(QPlainTextEdit): pass
watch(Bare)
application, window = QApplication([]), Bare("Hello")
window.resize(860, 600)
window.show()
application.exec()
""",
    "window": """
from fewkeys_desktop.main import main
from fewkeys_desktop.bar.button import SuggestionButton
watch(SuggestionButton)
main([])
""",
}


def launch(program):
    """The seconds until it has painted, and its peak resident megabytes."""
    start = time.perf_counter()
    command = [sys.executable, "-c", _ON_FIRST_PAINT + program]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL) as process:
        kilobytes = int(process.stdout.readline())
        return time.perf_counter() - start, kilobytes * 1024 / 1e6


def launches():
    for package in fewkeys, fewkeys_assets, fewkeys_desktop:  # as installing them does
        compileall.compile_dir(package.__path__[0], quiet=1)
    runs = [[launch(program) for program in PROGRAMS.values()] for _ in range(LAUNCHES)]
    bare = statistics.median(run[0][0] for run in runs)
    for name, results in zip(PROGRAMS, zip(*runs, strict=True), strict=True):
        taken, memory = map(statistics.median, zip(*results, strict=True))
        figure = f"{taken * 1000:.0f} ms ({taken / bare:.2f} times), {memory:.0f} MB"
        show("launch to first paint, median", name, figure)


def clocks():
    return np.array([time.perf_counter(), time.thread_time()])


def press(window, key):
    """Its wall and CPU seconds, with any draft or learning that was due."""
    start = clocks()
    QTest.keyClick(window.editor, NAMED_KEYS.get(key, key))
    QApplication.processEvents()
    return clocks() - start


def show_presses(what, presses):
    wall, cpu = zip(*presses, strict=True)
    show(what, "window", spread(wall))
    show("  of which on the CPU", "window", spread(cpu))


def window_on(engine, path):
    engine.settings = replace(engine.settings, boost=False)
    [window] = open_windows(Application(engine), path)
    window.editor.moveCursor(QTextCursor.MoveOperation.End)
    QTest.qWaitForWindowExposed(window)
    QApplication.processEvents()
    return window


def discard(window):
    window.autosaver.finish(keep_draft=False)
    window.hide()


def idle(duration):
    """Unlike `QTest.qWait`, an event loop lets other threads have the GIL."""
    loop = QEventLoop()
    QTimer.singleShot(
        max(round(duration * 1000), 0), Qt.TimerType.PreciseTimer, loop, SLOT("quit()")
    )
    loop.exec()


def keys_in(what, path, keys):
    with Engine() as engine:
        start = time.perf_counter()
        window = window_on(engine, path)
        if path:
            show(f"open {what}", "window", f"{time.perf_counter() - start:.2f} s")
        show_presses(f"key to repainted buttons, {what}", [press(window, key) for key in keys])
        discard(window)


def keys_between_marks(path, keys):
    """A key comes at any moment of the checking, and waits for whatever is running."""
    with Engine() as engine:
        window, delays, chance = window_on(engine, path), [], random.Random(0)
        for key in keys:
            pause = chance.uniform(0.055, 0.1)
            due = time.perf_counter() + pause
            idle(pause)
            delays.append(max(time.perf_counter() - due, 0) + press(window, key)[0])
        show("key to repaint, with marks, at the end of 1 MB", "window", spread(delays))
        discard(window)


def noting(function, note):
    def noted(*arguments):
        note(result := function(*arguments))
        return result

    return noted


def keys_with_boost(keys):
    painted, answers = [], []
    Editor.paintEvent = noting(Editor.paintEvent, lambda _: painted.append(clocks()))
    Booster.predict = noting(Booster.predict, answers.append)
    with Engine() as engine:
        window = window_on(engine, None)
        window.application.change_settings(boost=True)
        idle(10)  # it loads in the background
        letters, presses, in_time = [], [], []
        for before, key in zip(" " + keys, keys, strict=False):
            painted.clear()
            answers.clear()
            start = clocks()
            presses.append(press(window, key))
            idle(0.1 - presses[-1][0])
            letters.append(painted[0] - start)
            if key.isspace() and not before.isspace():
                in_time.append(any(answer is not None for answer in answers))
        if problems := engine.take_problems():
            sys.exit(problems[0])
        show_presses("key to painted letter, Boost, ten keys a second", letters)
        show_presses("key to an idle window, likewise", presses)
        show("word starts with Boost's answer in time", "window", f"{statistics.mean(in_time):.1%}")
        discard(window)


def main():
    with bench(__doc__) as here:
        if not os.environ.get("DISPLAY"):
            os.environ.setdefault("QT_QPA_PLATFORM", "offscreen")
        launches()
        QApplication([])
        prose = "".join(path.read_text(encoding="utf-8") for path in here.typing_texts)
        keys = (here.shared / "eval/one_author.txt").read_text(encoding="utf-8")
        keys = "".join(key for key in keys if key.isascii() and (key.isprintable() or key == "\n"))
        large = (prose * (LARGE // len(prose) + 1))[:LARGE]
        plain = re.sub("[^\0-\uffff]", "?", large)  # one emoji doubles a string's bytes
        texts = {
            "5 MB": plain,
            "5 MB in one paragraph": plain.replace("\n", " "),
            "5 MB with emoji": large,
        }
        mixed = keys.replace("ing ", "inh\bg ").replace(" the ", " th\t")[:KEYS]  # slips and picks
        keys_in("an empty document", None, mixed)
        (path := here.scratch / "marked.txt").write_text(plain[:1_000_000], encoding="utf-8")
        keys_between_marks(path, mixed[:BOOST_KEYS])
        for what, text in texts.items():
            (path := here.scratch / "large.txt").write_text(text, encoding="utf-8")
            keys_in(what, path, mixed)
        if store.is_installed():
            keys_with_boost(keys[KEYS : KEYS + BOOST_KEYS])
        else:
            show("Boost", "window", "not measured: run `fewkeys boost install`")


if __name__ == "__main__":
    main()
