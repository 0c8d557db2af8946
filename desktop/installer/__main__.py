"""Wrap a frozen bundle in the installers of the system that it was frozen on."""

import argparse
import shutil
from collections.abc import Iterator
from pathlib import Path

from . import linux, macos, windows


def installers(dist: Path) -> Iterator[Path]:
    if (dist / "Fewkeys.app").exists():
        yield macos.archive(dist / "Fewkeys.app")
    elif (dist / "fewkeys/fewkeys.exe").exists():
        yield windows.setup(dist / "fewkeys")
    else:
        yield linux.archive(dist / "fewkeys")
        if shutil.which("dpkg-deb"):
            yield linux.deb(dist / "fewkeys")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(prog="python -m desktop.installer", description=__doc__)
    parser.add_argument("dist", type=Path, help="the folder that PyInstaller wrote to")
    for path in installers(parser.parse_args().dist.resolve()):
        print(f"{path}: {path.stat().st_size / 1e6:.1f} MB")
