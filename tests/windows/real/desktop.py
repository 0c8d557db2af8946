"""Fewkeys without its windows, and the other programs that the tests write in."""

import ctypes
import json
import queue
import subprocess
import sys
import time
from concurrent.futures import Future
from contextlib import suppress
from ctypes.wintypes import HWND
from functools import partial

import psutil
from PySide6.QtGui import QGuiApplication

from fewkeys.errors import FewkeysError
from fewkeys.everywhere.backend import Focus
from fewkeys.everywhere.checked_edit import CheckedEditor
from fewkeys.everywhere.sending import send
from fewkeys.everywhere.session import Session
from fewkeys.everywhere.worker import Worker
from fewkeys_desktop.backends import open_backend
from fewkeys_desktop.backends.clipboard import LentClipboard
from fewkeys_desktop.backends.windows import keyboard
from fewkeys_desktop.backends.windows.win32 import send_message, user32
from tests.windows.real import target

IS_WINE = hasattr(ctypes.WinDLL("ntdll"), "wine_get_version")
TAB, ENTER, F1 = 0x09, 0x0D, 0x70
TIMEOUT = 20  # seconds; it is spent only on a failure

_WM_SETTEXT, _WM_GETTEXT, _EM_SETSEL, _EM_SCROLLCARET, _EM_SETLIMITTEXT = 0xC, 0xD, 0xB1, 0xB7, 0xC5
_LONGEST_TEXT = 200_000


class Fewkeys:
    """The real session, worker, back end and clipboard. It is the session's view."""

    def __init__(self, application, engine):
        self._application, self._posted = application, queue.SimpleQueue()
        self.words, self.caret, self.focus, self.problems = [], None, Focus(), []
        self.window = target.create("STATIC", target.WINDOW_STYLE, (560, 40, 200, 100))
        self.worker = Worker(open_backend, self._posted.put)
        self.clipboard = LentClipboard(self._posted.put)
        self.session = Session(engine, self.worker, self.clipboard, self)
        self.session.start(self.tell)

    def show_suggestions(self, suggestions, caret):
        self.words, self.caret = [each.text for each in suggestions], caret

    def show_focus(self, focus):
        self.focus = focus

    def press(self, slot):
        self.session.pick(self.words[slot])

    def tell(self, problem):
        self.problems.append(problem)

    def call_later(self, seconds, action):
        """What waits is learning, which these tests leave out."""

    def close(self):
        self.worker.close()
        user32.DestroyWindow(HWND(self.window))

    def run_for(self, seconds):
        deadline = time.monotonic() + seconds
        while time.monotonic() < deadline:
            self._application.processEvents()
            while not self._posted.empty():
                self._posted.get()()
            time.sleep(0.005)

    def wait_until(self, condition):
        deadline = time.monotonic() + TIMEOUT
        while not (result := condition()):
            assert time.monotonic() < deadline, (self.focus, self.words, self.problems)
            self.run_for(0.01)
        return result

    def wait_for_role(self, role):
        self.wait_until(lambda: self.focus.role == role)

    def wait_for_text(self, ending):
        self.wait_until(lambda: self.focus.text and self.focus.text.before.endswith(ending))

    def ask(self, job):
        """Run a job on the worker's thread, and give its result."""
        future = Future()
        self.worker.submit(
            job, future.set_result, lambda problem: future.set_exception(FewkeysError(problem))
        )
        self.wait_until(future.done)
        return future.result()

    def read(self):
        return self.ask(lambda backend: backend.read(lambda program: True))

    def pick(self, word):
        """By its key, and wait until the edit has been checked."""
        self.wait_until(lambda: word in self.words)
        self.read()  # the keys have been taken by now
        before = self.focus.text
        keyboard.press(F1 + self.words.index(word))
        self.wait_until(lambda: self.focus.text != before)
        assert not self.problems

    def edit(self, seen, edit):
        self.ask(lambda backend: CheckedEditor(backend, self.clipboard, bool).edit(seen, edit))

    def send(self, text):
        self.bring_to_front(self.window)
        return self.ask(partial(send, clipboard=self.clipboard, text=text))

    def bring_to_front(self, window):
        def is_in_front():
            user32.mouse_event(1, 0, 0, 0, None)  # Windows lets the last to send input choose
            user32.SetForegroundWindow(window)
            self.run_for(0.1)
            return user32.GetForegroundWindow() == window

        self.wait_until(is_in_front)


class Program:
    """`target.py`, in a process of its own."""

    def __init__(self, fewkeys):
        self._fewkeys = fewkeys
        self._process = subprocess.Popen([sys.executable, target.__file__], stdout=subprocess.PIPE)
        self.window, self.controls = json.loads(self._process.stdout.readline())
        fewkeys.bring_to_front(self.window)

    def enter(self, name, text="", selection=None):
        """Fill a control and focus it. The caret is at the end, unless a selection is given."""
        control = self.controls[name]
        send_message(control, _EM_SETLIMITTEXT, _LONGEST_TEXT)
        user32.SendMessageW(HWND(control), _WM_SETTEXT, None, text)
        send_message(self.window, target.FOCUS, control)
        send_message(control, _EM_SETSEL, *(selection or (_LONGEST_TEXT, _LONGEST_TEXT)))
        send_message(control, _EM_SCROLLCARET)

    def text(self, name):
        buffer = ctypes.create_unicode_buffer(_LONGEST_TEXT)
        send_message(self.controls[name], _WM_GETTEXT, len(buffer), buffer)
        return buffer.value

    def text_requests(self, name):
        return send_message(self.window, target.TEXT_REQUESTS, self.controls[name])

    def presses(self, key):
        return send_message(self.window, target.KEY_PRESSES, key)

    def freeze(self, seconds):
        user32.PostMessageW(HWND(self.window), target.FREEZE, seconds, None)
        self._fewkeys.run_for(0.1)

    def kill(self):
        end(self._process)
        self._process.stdout.close()


def end(process):
    """With its children: a browser has many, and a virtual environment's Python has one."""
    children = []
    with suppress(psutil.NoSuchProcess):
        if process.poll() is None:
            children = psutil.Process(process.pid).children(recursive=True)
    for each in process, *children:
        with suppress(psutil.NoSuchProcess, psutil.AccessDenied):  # it is ending by itself
            each.kill()
    process.wait()


def clipboard():
    return QGuiApplication.clipboard()
