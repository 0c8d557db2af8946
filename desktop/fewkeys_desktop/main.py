"""`fewkeys-desktop [FILE] [--index PATH]... [--everywhere]`"""

import argparse
import gc
import os
import signal
import sys
from collections.abc import Sequence

from fewkeys import __version__

_SCREEN_VARIABLES = ("DISPLAY", "WAYLAND_DISPLAY", "QT_QPA_PLATFORM")


def main(arguments: Sequence[str] | None = None) -> int:
    if getattr(sys, "frozen", False):
        import multiprocessing

        multiprocessing.freeze_support()
    args = _parser().parse_args(arguments)
    if sys.platform == "linux" and not any(map(os.environ.get, _SCREEN_VARIABLES)):
        sys.exit("fewkeys-desktop: there is no screen: run it in a desktop, or use `fewkeys`")
    signal.signal(signal.SIGINT, signal.SIG_DFL)  # until there is text to keep
    gc.disable()  # until the window is up: starting makes many objects, and no garbage

    # Only now, as indexing processes import this module too, and have no use for Qt.
    from fewkeys_desktop.startup import run

    return run(args.file, args.index, everywhere=args.everywhere)


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(prog="fewkeys-desktop", description="Write with fewer keys.")
    parser.add_argument("file", nargs="?", metavar="FILE", help="a text file to open")
    parser.add_argument(
        "--index",
        action="append",
        metavar="PATH",
        help="use just this index in place of your own set; may be given several times",
    )
    parser.add_argument(
        "--everywhere",
        action="store_true",
        help="suggest in other programs for this run, and open no window unless FILE is given",
    )
    parser.add_argument("--version", action="version", version=f"fewkeys {__version__}")
    return parser


if __name__ == "__main__":
    sys.exit(main())
