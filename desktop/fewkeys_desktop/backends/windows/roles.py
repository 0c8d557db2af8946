"""Which windows and fields may be read. Nothing here calls Windows."""

import re
from collections.abc import Callable
from enum import IntEnum
from typing import NamedTuple

from fewkeys.everywhere.backend import OWN_NAME, Role, program_name

ES_MULTILINE, ES_PASSWORD, ES_READONLY = 0x4, 0x20, 0x800

# Programs go by their file's name, in lower case and without `.exe`.
_OWN_PROGRAMS = ("fewkeys", "fewkeys-desktop")
_SHELL_PROGRAMS = """
    lockapp searchapp searchhost searchui shellexperiencehost shellhost startmenuexperiencehost
    tabtip textinputhost osk
""".split()
_FILE_MANAGER_CLASSES = ("CabinetWClass", "#32770")  # Explorer's other windows are the shell
_SHELL_CLASSES = ("#32769", "#32771", "Ghost")  # desktop, task switcher, a hung window's picture
_TERMINAL_PROGRAMS = """
    alacritty conemu conemu64 conhost hyper kitty mintty mobaxterm openconsole powershell_ise putty
    securecrt tabby termius ttermpro warp wezterm-gui windowsterminal xshell
""".split()
_TERMINAL_CLASS = re.compile(
    r"ConsoleWindowClass|CASCADIA_HOSTING|VirtualConsoleClass|mintty|PuTTY|KiTTY|VTWin32"
)
_TERMINAL_ELEMENT = re.compile(r"TermControl|xterm-helper-textarea")
_EDIT_CLASS = re.compile(r"(WindowsForms\d+\.)?(edit($|\.)|T?RichEdit)", re.IGNORECASE)
_WORD_CLASS = "_WwG"  # Word's page, which is Outlook's too
_DISPLAY_NAMES = {
    "msedge": "Edge",
    "ms-teams": "Teams",
    "olk": "Outlook",
    "powerpnt": "PowerPoint",
    "windowsterminal": "Terminal",
    "winword": "Word",
}


class ControlType(IntEnum):
    """Some of UI Automation's."""

    EDIT = 50004
    IMAGE = 50006
    CUSTOM = 50025
    GROUP = 50026
    DATA_ITEM = 50029
    DOCUMENT = 50030
    WINDOW = 50032
    PANE = 50033


# A program may draw an editor of its own in one of these.
_UNTELLING = set(ControlType) - {ControlType.EDIT, ControlType.DOCUMENT}


class Element(NamedTuple):
    """What UI Automation says of the focus. It has no name or value, as those may hold its text."""

    control_type: int
    class_name: str = ""
    aria_properties: str = ""
    is_password: bool = False
    has_text_pattern: bool = False
    is_read_only: bool | None = None
    """None if it has no Value pattern to say so."""
    window_class: str = ""


def display_name(program: str) -> str:
    return program_name(_DISPLAY_NAMES.get(program, program.capitalize()))


def is_fewkeys(program: str, window_class: str, title: str) -> bool:
    """Installed with pip, Fewkeys is a Python with Qt windows."""
    is_script = program.startswith("python") and window_class.startswith("Qt")
    return program in _OWN_PROGRAMS or (is_script and OWN_NAME in title)


def is_shell(program: str, window_class: str) -> bool:
    """The taskbar, Start menu, task switcher, desktop, and keyboards on the screen."""
    if program == "explorer":
        return window_class not in _FILE_MANAGER_CLASSES
    return program in _SHELL_PROGRAMS or window_class in _SHELL_CLASSES


def is_terminal(program: str, window_class: str) -> bool:
    return program in _TERMINAL_PROGRAMS or bool(_TERMINAL_CLASS.match(window_class))


def is_edit_control(window_class: str) -> bool:
    return bool(_EDIT_CLASS.match(window_class))


def classify_edit_control(style: int) -> Role:
    if style & ES_PASSWORD:
        return Role.PASSWORD
    if style & ES_READONLY:
        return Role.NOT_EDITABLE
    return Role.PROSE if style & ES_MULTILINE else Role.LINE


def classify_element(element: Element, is_caret_read_only: Callable[[], bool | None]) -> Role:
    """A field is prose only if it says both that it has several lines and that it is editable."""
    if element.is_password:
        return Role.PASSWORD
    if _TERMINAL_ELEMENT.search(element.class_name):
        return Role.TERMINAL
    aria = element.aria_properties.split(";")
    is_multi_line = (
        element.control_type == ControlType.DOCUMENT
        or element.window_class == _WORD_CLASS
        or "multiline=true" in aria
    )
    if not is_multi_line:
        return _classify_one_line(element)
    if element.is_read_only:
        return Role.NOT_EDITABLE
    if not element.has_text_pattern:
        return Role.NO_TEXT
    if element.is_read_only is None and (is_read_only := is_caret_read_only()) is not False:
        return Role.NOT_EDITABLE if is_read_only else Role.UNKNOWN
    return Role.PROSE


def _classify_one_line(element: Element) -> Role:
    if element.control_type in _UNTELLING:
        return Role.NO_TEXT
    if element.is_read_only is None:
        return Role.LINE if element.control_type == ControlType.EDIT else Role.NOT_EDITABLE
    return Role.NOT_EDITABLE if element.is_read_only else Role.LINE
