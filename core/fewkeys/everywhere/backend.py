"""What Everywhere and Send need of a desktop. A back end lives on one thread, and never blocks
for longer than a short timeout, whatever the other program does.
"""

from collections.abc import Callable, Hashable, Sequence
from enum import Enum, auto
from time import monotonic
from typing import NamedTuple, Protocol

OWN_NAME = "Fewkeys"
BEFORE_CARET, AFTER_CARET = 1200, 200
"""At most so many characters are read."""
_READ_STEP = 400
_POLL_SECONDS = 0.004
_LONGEST_NAME = 40


class Role(Enum):
    """What has the focus. Text is read from prose alone."""

    PROSE = auto()
    LINE = auto()
    """Any one-line field: a password may be in it, with nothing to say so."""
    PASSWORD = auto()
    TERMINAL = auto()
    NOT_EDITABLE = auto()
    NO_TEXT = auto()
    """The program in front does not use the accessibility interface."""
    NEEDS_RESTART = auto()
    """The same, but it was started before that interface was switched on."""
    UNKNOWN = auto()


class Rectangle(NamedTuple):
    """In the screen's own pixels."""

    x: int
    y: int
    width: int
    height: int


class Text(NamedTuple):
    """What surrounds the caret, with plain spaces and line feeds."""

    before: str
    after: str
    is_clipped: bool = False
    """Whether the field has more before this."""


class Focus(NamedTuple):
    role: Role = Role.UNKNOWN
    program: str = ""
    field: Hashable = None
    """Equal for as long as the caret is in the same field, or paragraph if that is all one sees."""
    text: Text | None = None
    """None if it may not be read, or if some is selected."""
    caret: Rectangle | None = None
    can_write: bool = True


class TopWindow(NamedTuple):
    handle: int
    program: str
    is_terminal: bool


class Clipboard(Protocol):
    def lend(self, text: str, *, keep_old: bool, as_selection: bool) -> None:
        """Offer text for one paste. `as_selection` offers it as X's primary selection too."""

    def requests(self) -> int:
        """How often a program has asked for the lent text."""

    def restore(self) -> None: ...


class Backend(Protocol):
    """A method that cannot do its work raises FewkeysError."""

    has_keys: bool
    """Whether keys can be taken and sent, and windows placed. Under Wayland they cannot."""

    def wait(self, seconds: float | None) -> bool:
        """Serve the desktop's events, until `read` may have news (True), `wake` or the timeout."""

    def wake(self) -> None:
        """The one method that any thread may call."""

    def switch_on_accessibility(self) -> None: ...

    def watch(self, on: bool) -> None:
        """Follow the focus, or stop and receive nothing more."""

    def read(self, may_read: Callable[[str], bool]) -> Focus:
        """Vet the focus afresh. Only if it is prose, in a program that may be read, ask for text.

        Fewkeys' own windows, and a program that does not answer, are `Role.UNKNOWN`.
        """

    def is_reading_current(self) -> bool:
        """False if a key may have been pressed that the last `read` did not show."""

    def erase(self, before: int, after: int) -> None:
        """So many characters on each side of the caret."""

    def write(self, text: str) -> None: ...

    def paste(self, *, in_terminal: bool) -> None: ...

    def is_modifier_held(self) -> bool: ...

    def is_any_key_held(self) -> bool: ...

    def hold_keys(self, keys: Sequence[str], pressed: Callable[[str], None]) -> list[str]:
        """Take just these keys, such as `F1` or `Ctrl+Alt+Space`, and give those that are refused.

        `wait` calls `pressed` once for a press, however long.
        """

    def previous_window(self) -> TopWindow | None:
        """The last that was in front, but for Fewkeys' own, if it is still open."""

    def activate(self, window: TopWindow) -> None: ...

    def is_in_front(self, window: TopWindow) -> bool: ...

    def clipboard_answers(self) -> bool:
        """False if the program that owns the clipboard is frozen, as Qt would wait for it."""

    def close(self) -> None: ...


def wait_until(backend: Backend, condition: Callable[[], object], seconds: float) -> bool:
    deadline = monotonic() + seconds
    while not condition():
        if monotonic() > deadline:
            return False
        backend.wait(_POLL_SECONDS)
    return True


def read_start(caret: int) -> int:
    """Where to read from. It moves in steps, so that most keys leave the text's start alone."""
    return max(0, (caret - BEFORE_CARET) // _READ_STEP + 1) * _READ_STEP


def program_name(name: str) -> str:
    """A name that a program has given itself, made fit for a notification, which reads markup."""
    fit = "".join(each for each in name if each.isprintable() and each not in "<>&")
    return fit.strip()[:_LONGEST_NAME] or "this program"
