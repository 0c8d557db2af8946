"""Windows' own edit and rich edit controls, which answer messages from any process."""

from ctypes import byref, create_unicode_buffer
from ctypes.wintypes import DWORD

from fewkeys.everywhere.backend import Role, Text
from fewkeys_desktop.backends.windows import roles, text, win32
from fewkeys_desktop.backends.windows.win32 import NoAnswerError, send_message, user32

# Windows carries pointers between processes only for messages below WM_USER, as these are.
_WM_GETTEXT, _WM_GETTEXTLENGTH = 0x0D, 0x0E
_EM_GETSEL, _EM_GETLINECOUNT, _EM_LINEINDEX, _EM_LINELENGTH = 0xB0, 0xBA, 0xBB, 0xC1
_EM_GETPASSWORDCHAR = 0xD2
_GWL_STYLE = -16
_LONGEST_TEXT = 1_000_000  # a control gives all of its text or none
_ATTEMPTS = 3


class NoTextError(Exception):
    """The text is too long, or the control's offsets do not fit it."""


def classify(window: int) -> Role | None:
    """None if it is no such control. One that is derived from them may have any name."""
    names = win32.class_name(window), win32.window_string(user32.RealGetWindowClassW, window)
    if not any(map(roles.is_edit_control, names)):
        return None
    role = roles.classify_edit_control(user32.GetWindowLongW(window, _GWL_STYLE))
    if role == Role.PROSE and send_message(window, _EM_GETPASSWORDCHAR):
        return Role.PASSWORD
    return role


def read(window: int) -> Text | None:
    """None if some is selected. It takes several messages, and a key may come between them."""
    for _ in range(_ATTEMPTS):
        start, end, size = state = _state(window)
        if start != end:
            return None
        if size > _LONGEST_TEXT:
            raise NoTextError
        buffer = create_unicode_buffer(size + 1)
        send_message(window, _WM_GETTEXT, len(buffer), buffer)
        length = _counted_length(window)
        if _state(window) == state:
            if found := text.around_caret(buffer.value, length, start):
                return found
            raise NoTextError
    raise NoAnswerError


def _state(window: int) -> tuple[int, int, int]:
    start, end = DWORD(), DWORD()  # the message's own result stops at 65,535
    send_message(window, _EM_GETSEL, byref(start), byref(end))
    return start.value, end.value, send_message(window, _WM_GETTEXTLENGTH)


def _counted_length(window: int) -> int:
    """The offset of the text's end, as the control counts."""
    last_line = send_message(window, _EM_LINEINDEX, send_message(window, _EM_GETLINECOUNT) - 1)
    return last_line + send_message(window, _EM_LINELENGTH, last_line)
