"""The frozen programs against the unfrozen ones. Run `make bundle` first.

The window is watched from outside, in the pixels of a virtual screen that it fills.
"""

import mmap
import os
import statistics
import sys
import time
from functools import partial
from pathlib import Path

from tests.benchmarks.harness import bench, run, show
from tests.screen import running, virtual_screen

DIST = Path(__file__).parents[2] / "dist"
PROGRAMS = {"unfrozen": Path(sys.executable).parent, "frozen": DIST / "fewkeys"}
WIDTH, HEIGHT = 860, 600
BUTTON_ROWS = range(HEIGHT * 3 // 4, HEIGHT * 9 // 10, 8)


def buttons_on(screen):
    """Rows of pixels that cross the suggestions. The picture ends Xvfb's file."""
    starts = (len(screen) - (HEIGHT - row) * WIDTH * 4 for row in BUTTON_ROWS)
    return [screen[start : start + WIDTH * 4] for start in starts]


def wait_for(screen, picture):
    deadline = time.monotonic() + 60
    while buttons_on(screen) != picture:
        if time.monotonic() > deadline:
            sys.exit("the window does not look as it did the first time")
        time.sleep(0.002)


def launcher(screen):
    """A function that times a window from its launch until it looks as a settled one does."""
    empty = buttons_on(screen)
    with running(PROGRAMS["unfrozen"] / "fewkeys-desktop"):
        time.sleep(8)
        suggestions = buttons_on(screen)
    if suggestions == empty:
        sys.exit("the window did not open")

    def launch(folder):
        wait_for(screen, empty)
        start = time.perf_counter()
        with running(folder / "fewkeys-desktop"):
            wait_for(screen, suggestions)
            return time.perf_counter() - start

    return launch


def command(arguments, folder):
    return run(folder / "fewkeys", *arguments)


def compare(what, measure, times):
    """In turns, so that a busy moment falls on both."""
    rounds = [[measure(folder) for folder in PROGRAMS.values()] for _ in range(times)]
    for name, taken in zip(PROGRAMS, zip(*rounds, strict=True), strict=True):
        median, least = statistics.median(taken) * 1000, min(taken) * 1000
        show(what, name, f"median {median:,.0f} ms, least {least:,.0f} ms")


def main():
    with bench(__doc__) as here:
        if not PROGRAMS["frozen"].exists():
            sys.exit("there is no bundle: run `make bundle`")
        os.environ.pop("PYTHONDONTWRITEBYTECODE", None)  # or the unfrozen would compile each time
        with (
            virtual_screen(f"{WIDTH}x{HEIGHT}", "-fbdir", here.scratch) as display,
            (here.scratch / "Xvfb_screen0").open("rb") as file,
        ):
            os.environ |= {"DISPLAY": display, "QT_QPA_PLATFORM": "xcb"}
            screen = mmap.mmap(file.fileno(), 0, access=mmap.ACCESS_READ)
            compare("window, launch to suggestions on screen", launcher(screen), 21)

        build = "index", "build", "-o", here.scratch / "out.fkx"
        large = here.shared / "corpus/en/simple_wikipedia.txt.xz"
        for what, arguments, times in (
            ("command, --version", ["--version"], 11),
            ("command, one suggestion", ["suggest", "see you to"], 11),
            ("command, index of a blog", [*build, here.shared / "eval/one_author.txt"], 5),
            ("command, index of 4 million words", [*build, large], 3),
        ):
            compare(what, partial(command, arguments), times)
        for path in sorted(DIST.glob("fewkeys[-_]*")):
            show(path.name, "size", f"{path.stat().st_size / 1e6:.1f} MB")


if __name__ == "__main__":
    main()
