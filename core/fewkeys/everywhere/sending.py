"""Send: pasting a text into the program that was in front before.

It is never typed: letters could act as a page's shortcuts, and a line break would send half of it.
"""

import re

from fewkeys.errors import FewkeysError
from fewkeys.everywhere.backend import Backend, Clipboard, Focus, Role, TopWindow, wait_until

CONTROL_CHARACTER = re.compile(r"[\x00-\x1f\x7f-\x9f\u2028\u2029]")

_REST_SECONDS, _RELEASE_SECONDS = 0.6, 5.0
_ACTIVATION_SECONDS = 2.0
_FOCUS_SECONDS = 2.0
_BLUR_SECONDS = 0.3  # a window that has just come to the front may focus itself before its field
_MANAGER_SECONDS = 0.1  # in which a clipboard manager takes its copy
_PASTE_SECONDS = 3.0
_QUIET_SECONDS = 0.25  # a program may ask for the text more than once


def send(backend: Backend, clipboard: Clipboard, text: str) -> str:
    """Returns the program's name once it has taken the text. The focus must be being watched."""
    if not backend.has_keys:
        raise FewkeysError("Wayland lets no program paste into another")
    if not (window := backend.previous_window()):
        raise FewkeysError("there is no program to send to: click where the text should go first")
    if window.is_terminal:
        _vet_for_terminal(text, window.program)
    # An Enter that is still down, or a second press or click, would go to the other program.
    while wait_until(backend, backend.is_any_key_held, _REST_SECONDS):
        if not wait_until(backend, lambda: not backend.is_any_key_held(), _RELEASE_SECONDS):
            raise FewkeysError("a key is still held down")
    backend.activate(window)
    if not wait_until(backend, lambda: backend.is_in_front(window), _ACTIVATION_SECONDS):
        raise FewkeysError(f"{window.program} did not come to the front")
    focus = _settled_focus(backend)
    program = focus.program or window.program
    _vet(focus.role, text, program)
    in_terminal = window.is_terminal or focus.role == Role.TERMINAL
    paste(backend, clipboard, text, program, window=window, in_terminal=in_terminal)
    return program


def paste(
    backend: Backend,
    clipboard: Clipboard,
    text: str,
    program: str,
    *,
    window: TopWindow | None = None,
    in_terminal: bool = False,
) -> None:
    """Paste at the focus, and put back what was on the clipboard."""
    clipboard.lend(text, keep_old=backend.clipboard_answers(), as_selection=in_terminal)
    try:
        wait_until(backend, lambda: False, _MANAGER_SECONDS)
        if backend.is_modifier_held() or (window and not backend.is_in_front(window)):
            raise FewkeysError(f"something else was being done in {program}")
        before = clipboard.requests()
        backend.paste(in_terminal=in_terminal)
        if not wait_until(backend, lambda: clipboard.requests() > before, _PASTE_SECONDS):
            raise FewkeysError(f"{program} did not take the text")
        wait_until(backend, lambda: False, _QUIET_SECONDS)
    finally:
        clipboard.restore()


def _settled_focus(backend: Backend) -> Focus:
    def focus() -> Focus:
        return backend.read(lambda _: False)

    wait_until(backend, lambda: focus().role != Role.UNKNOWN, _FOCUS_SECONDS)
    doubtful = Role.NOT_EDITABLE, Role.NO_TEXT, Role.NEEDS_RESTART
    wait_until(backend, lambda: focus().role not in doubtful, _BLUR_SECONDS)
    return focus()


def _vet(role: Role, text: str, program: str) -> None:
    if role == Role.PASSWORD:
        raise FewkeysError(f"the cursor in {program} is in a password field")
    if role == Role.NOT_EDITABLE:
        raise FewkeysError(f"the cursor in {program} is not in a text field: click in one first")
    if role == Role.TERMINAL:
        _vet_for_terminal(text, program)


def _vet_for_terminal(text: str, program: str) -> None:
    if CONTROL_CHARACTER.search(text):
        raise FewkeysError(f"{program} is a terminal, where a line break would run a command")
