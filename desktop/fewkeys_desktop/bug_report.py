"""The log of unexpected errors, and the details for a bug report. Neither holds anyone's text.

An exception's message and a frame's variables may quote what was being written, and a path may name
its writer. So an error is recorded by its type and the lines of code that led to it, and no more.
"""

import platform
import sys
import time
import traceback
from contextlib import suppress
from pathlib import Path

from PySide6.QtCore import qVersion
from PySide6.QtGui import QGuiApplication

from fewkeys import __version__
from fewkeys.storage import folders
from fewkeys.storage.atomic import replacing

ERRORS_KEPT = 20
_INNERMOST_FRAMES = 30


def log_path() -> Path:
    return folders.home() / "errors.log"


def describe(error: BaseException) -> str:
    """The types of an error and of its causes, each with where it was raised."""
    chain: list[BaseException] = []
    link: BaseException | None = error
    while link is not None and link not in chain:
        chain.append(link)
        link = link.__cause__ or link.__context__
    return "\ncaused by ".join(map(_describe_one, chain))


def log(description: str) -> None:
    """Add to the log, if the disk allows: failing here would hide the error itself."""
    entry = f"{time.strftime('%Y-%m-%d %H:%M:%S')}, Fewkeys {__version__}: {description}"
    entries = [*_logged(), entry][-ERRORS_KEPT:]
    with suppress(OSError):
        folders.make_private(folders.home())
        with replacing(log_path(), private=True) as file:
            file.write("\n\n".join(entries).encode() + b"\n")


def details(errors: list[str] | None = None) -> str:
    """The versions in use and some errors: by default, the last few in the log."""
    versions = [
        f"Fewkeys {__version__} ({'frozen' if hasattr(sys, 'frozen') else 'Python package'})",
        f"System: {platform.platform()}",
        f"Python: {platform.python_version()}",
        f"Qt: {qVersion()} on {QGuiApplication.platformName()}",
    ]
    return "\n\n".join(["\n".join(versions), *(errors or _logged()[-3:])])


def _describe_one(error: BaseException) -> str:
    kind = type(error).__qualname__
    if isinstance(error, OSError) and isinstance(error.errno, int):
        kind += f" (error number {error.errno})"
    frames = [
        f"  {frame.f_globals.get('__name__')}, line {line}, in {frame.f_code.co_qualname}"
        for frame, line in traceback.walk_tb(error.__traceback__)
    ]
    return "\n".join([kind, *frames[-_INNERMOST_FRAMES:]])


def _logged() -> list[str]:
    try:
        return log_path().read_text("utf-8", errors="replace").strip().split("\n\n")
    except OSError:
        return []
