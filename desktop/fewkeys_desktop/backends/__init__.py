"""How each kind of desktop lets Fewkeys read, and write in, other programs."""

import sys
from typing import TYPE_CHECKING

from fewkeys.errors import FewkeysError

if TYPE_CHECKING:
    from fewkeys.everywhere.backend import Backend

IS_AVAILABLE = sys.platform in ("linux", "win32")


def open_backend() -> "Backend":
    """Call it on the thread that will use it."""
    if sys.platform == "linux":
        from fewkeys_desktop.backends.linux.backend import LinuxBackend

        return LinuxBackend()
    if sys.platform == "win32":
        from fewkeys_desktop.backends.windows.backend import WindowsBackend

        return WindowsBackend()
    raise FewkeysError("Fewkeys cannot reach other programs on this system")
