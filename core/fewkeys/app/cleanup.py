"""What every run of the window or the command removes: text that has no right to be on disk."""

from fewkeys.app import cleared_text, index_registry
from fewkeys.storage import temporary


def remove_leftovers() -> None:
    """What killed processes left, and a cleared text that is over a day old."""
    temporary.sweep()
    index_registry.sweep()
    cleared_text.expire()
