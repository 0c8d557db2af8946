"""Telling a held key's repeats from presses.

X11 sends a repeat as a release and a press with one time. Qt marks the pair only if it has read
both by the time that it handles the first, and often it has not.
"""

from PySide6.QtCore import QEvent
from PySide6.QtGui import QKeyEvent

_latest_release = 0, 0


def is_repeat(event: QKeyEvent) -> bool:
    """Releases must be shown to it too."""
    global _latest_release
    stamp = event.key(), event.timestamp()
    if event.type() == QEvent.Type.KeyRelease:
        _latest_release = stamp
    elif event.timestamp() and stamp == _latest_release:
        return True
    return event.isAutoRepeat()
