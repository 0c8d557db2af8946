"""Whether this is a Wayland desktop, where a window cannot place itself or stay on top."""

import os
import sys


def is_wayland() -> bool:
    return sys.platform == "linux" and bool(os.environ.get("WAYLAND_DISPLAY"))


def has_xwayland() -> bool:
    """A window that is opened through it can do both."""
    return is_wayland() and bool(os.environ.get("DISPLAY"))


def platform_arguments() -> list[str]:
    """For QApplication, to use XWayland where there is one."""
    return ["-platform", "xcb;wayland"] if has_xwayland() else []
