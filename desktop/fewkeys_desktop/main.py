"""`fewkeys-desktop [FILE] [--index PATH]... [--everywhere] [--keyboard] [--scan one|two]`"""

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

    overrides: dict[str, object] = {"keyboard": True} if args.keyboard or args.scan else {}
    overrides |= {"scanning": args.scan} if args.scan else {}
    return run(args.file, args.index, everywhere=args.everywhere, **overrides)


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
    parser.add_argument("--keyboard", action="store_true", help="show the keyboard for this run")
    parser.add_argument(
        "--scan",
        choices=("one", "two"),
        help="scan for this run, with one switch (Space) or two (Space steps, Enter chooses)",
    )
    parser.add_argument("--version", action="version", version=f"fewkeys {__version__}")
    return parser


if __name__ == "__main__":
    sys.exit(main())
