"""Logging out, and signals."""

import os
import signal
import subprocess
import sys
from unittest.mock import Mock

import pytest

from fewkeys_desktop.shutdown import Shutdown

TYPIST = """
import signal, sys
from PySide6.QtCore import QTimer
from PySide6.QtTest import QTest
from fewkeys_desktop import main, startup
from fewkeys_desktop.editor import autosaver

def open_and_type(*arguments, open_windows=startup.open_windows):
    [window] = windows = open_windows(*arguments)
    QTest.keyClicks(window.editor, "Dear Ann")
    QTimer.singleShot(0, lambda: print(flush=True))
    return windows

signal.signal(signal.SIGHUP, signal.SIG_DFL)
autosaver._DELAY_MS = 600_000
startup.open_windows = open_and_type
sys.exit(main.main(sys.argv[1:]))
"""


@pytest.mark.skipif(os.name == "nt", reason="Windows sends no signals")
@pytest.mark.parametrize("name", ["SIGTERM", "SIGHUP", "SIGINT"])
def test_a_signal_has_the_draft_written_first(launch, small_index, name):
    command = [sys.executable, "-c", TYPIST, "--index", small_index]
    with subprocess.Popen(command, stdout=subprocess.PIPE) as process:
        try:
            process.stdout.readline()
            process.send_signal(signal.Signals[name])
            assert process.wait(60) == 128 + signal.Signals[name]
        finally:
            process.kill()
    assert launch()[0].text == "Dear Ann‸"


def logs_out(person, *, may_ask=True):
    session = Mock(allowsInteraction=lambda: may_ask)
    Shutdown([person.window]).commit_data(session)
    return not session.cancel.called


def test_a_logout_writes_the_draft_and_asks_only_about_private_text(person, boxes, home):
    person.types("Dear Ann ")
    assert logs_out(person)
    assert b"Dear Ann" in (home / "drafts/1.draft").read_bytes()
    person.presses("Ctrl+Shift+P")
    person.types("zorvax")
    assert (logs_out(person, may_ask=False), boxes.said) == (True, [])
    assert not logs_out(person)
    boxes.answers = ["Discard"]
    assert (logs_out(person), person.window.close(), len(boxes.said)) == (True, True, 2)
