"""Everywhere, in real programs on a private screen: picks that land, delay, idling, keys saved."""

import json
import os
import queue
import random
import re
import select
import subprocess
import sys
import threading
import time
from collections import Counter

import numpy as np
import psutil

from fewkeys_desktop.backends.linux.keyboard import XTestKeyboard
from fewkeys_desktop.backends.linux.xlib import Display
from tests.benchmarks.harness import bench, show
from tests.programs.desktop import FIELDS, private_desktop, wait_until

PICKS = 500
TIMED_KEYS = "we walked along the river until it began to rain " * 3  # nothing to autocorrect
IDLE_SECONDS = 30
EMAIL_WORDS = 150
# Each is first whatever went before, so that the typist need not look. Half are corrections.
TYPED_AND_MEANT = {
    "tomor": "tomorrow",
    "becau": "because",
    "toget": "together",
    "peop": "people",
    "wiht": "with",
    "whcih": "which",
    "woudl": "would",
    "jsut": "just",
}

_REPORTING_FEWKEYS = """
import json, sys, time
from fewkeys.editing.input_logic import InputLogic
from fewkeys_desktop.bar.button import SuggestionButton
from fewkeys_desktop.main import main

suggest, paint, latest = InputLogic._suggest, SuggestionButton.paintEvent, []

def noting(logic, *arguments, **options):
    suggest(logic, *arguments, **options)
    latest[:] = logic.document.text[: logic.cursor], [each.text for each in logic.suggestions]

def reporting(button, event):
    paint(button, event)
    if button.number == 3:
        print(json.dumps([time.monotonic(), *latest]), flush=True)

InputLogic._suggest, SuggestionButton.paintEvent = noting, reporting
sys.exit(main())
"""


class Paints:
    """A Fewkeys that tells when it has painted its buttons, for which text, and with what."""

    def __init__(self, desktop, *arguments):
        command = sys.executable, "-c", _REPORTING_FEWKEYS
        self.process = desktop.start_fewkeys(*arguments, command=command, stdout=subprocess.PIPE)
        self._paints = queue.SimpleQueue()
        threading.Thread(target=self._read, daemon=True).start()

    def after(self, ending):
        """The time and the words of the next paint for a text that ends so."""
        while True:
            at, text, words = self._paints.get(timeout=10)
            if re.sub(" +\n", "\n", text).lower().endswith(ending.lower()):
                return at, words

    def _read(self):
        for line in self.process.stdout:
            self._paints.put(json.loads(line))


def open_field(desktop, program, tabs):
    desktop.open(program)
    wait_until("the bar shows", desktop.offered)
    desktop.press("shift", *["Tab"] * tabs)
    time.sleep(3)  # until it has finished starting


def blind_picks(desktop, count):
    """At ten keys a second, with a comma after every fifth pick. Gives each one's outcome."""
    typed = random.Random(count).choices(list(TYPED_AND_MEANT), k=count)
    keys = [*"Go", "space"]
    for at, letters in enumerate(typed):
        keys += [*letters, "F1", *(["comma", "space"] if at % 5 == 4 else [])]
    desktop.xdotool("key", "--delay", 100, *keys)
    time.sleep(0.5)
    text, outcomes = desktop.text().removeprefix("Go ").lower() + " ", Counter()
    for at, letters in enumerate(typed):
        mark = " ?, " if at % 5 == 4 else " "
        if found := re.match(TYPED_AND_MEANT[letters] + mark, text):
            outcomes["landed"] += 1
        elif found := re.match(letters + ",? ?", text):
            outcomes["not made"] += 1
        else:
            print(f"  after {at} picks, {letters} gave {text[:30]!r}")
            return outcomes + Counter(garbled=1, unchecked=count - at - 1)
        text = text[found.end() :]
    return outcomes


def delays(desktop, paints, letters):
    """The 95th percentiles, in ms, from a key to the program's own event and to the paint."""
    os.environ["DISPLAY"] = desktop.environment["DISPLAY"]
    display, bus, times = Display(), desktop.bus, []
    keyboard = XTestKeyboard(display)
    bus.match(rule := "member='TextChanged'", True)
    for end in range(1, len(letters) + 1):
        time.sleep(0.1)
        bus.take_signals()
        start = time.monotonic()
        keyboard.type(letters[end - 1])
        while not bus.take_signals():
            select.select([bus], [], [], 1)
        event = time.monotonic()
        times.append([event - start, paints.after(letters[:end][-12:])[0] - start])
    bus.match(rule, False)
    display.close()
    return np.percentile(times, 95, axis=0) * 1000


def idling(process):
    before = sum(psutil.Process(process.pid).cpu_times()[:2])
    time.sleep(IDLE_SECONDS)
    used = sum(psutil.Process(process.pid).cpu_times()[:2]) - before
    return f"{used / IDLE_SECONDS:.2%} of a core"


def keys_saved(desktop, paints, text):
    """By a typist who takes any suggestion that is right, capitals and all."""
    written, keys, words = "", 0, desktop.offered()
    while len(written.rstrip()) < len(text):
        start = re.search(r"[\w']*$", written).start()
        is_clean = text.startswith(written)
        fits = [
            w for w in words if is_clean and re.match(rf"{re.escape(w)}(?![\w'])", text[start:])
        ]
        if word := max((w for w in fits if start + len(w) > len(written)), key=len, default=""):
            desktop.press(f"F{words.index(word) + 1}")
            written = text[: start + len(word)] + " "
        else:
            written = text[: len(written) + is_clean]
            desktop.type(written[-1].replace("\n", "\r"))
        keys += 1
        time.sleep(0.1)
        words = paints.after(written[-12:])[1]
    return f"{1 - keys / len(text):.1%}"


def main():
    with bench(__doc__) as here:
        prose = " ".join((here.shared / "eval/typing/email.txt").read_text("utf-8").split())
        email = " ".join(re.findall(r"(?<!\S)[A-Za-z']+[.,?]?(?!\S)", prose)[:EMAIL_WORDS])
        outcomes = Counter()
        for program, tabs in FIELDS:
            with private_desktop() as desktop:
                paints = Paints(desktop, "--everywhere")
                open_field(desktop, program, tabs)
                outcomes += blind_picks(desktop, -(-PICKS // len(FIELDS)))
                event, paint = delays(desktop, paints, TIMED_KEYS)
                where = f"{program}{', contenteditable' * tabs}"
                figure = f"{paint:.1f} ms, {paint - event:.1f} after the program's event"
                show(f"key to repainted bar, p95: {where}", "Everywhere", figure)
        show("picks at ten keys a second", "Everywhere", dict(outcomes))

        with private_desktop() as desktop:
            paints = Paints(desktop, "--everywhere")
            open_field(desktop, "firefox", 0)
            show("keys saved on an e-mail", "Firefox", keys_saved(desktop, paints, email))
            time.sleep(10)  # until its words have settled
            show("idle, with the bar showing", "Everywhere", idling(paints.process))
            desktop.open("xterm")
            show("idle, with no field", "Everywhere", idling(paints.process))
        with private_desktop() as desktop:
            show("keys saved on an e-mail", "window", keys_saved(desktop, Paints(desktop), email))


if __name__ == "__main__":
    main()
