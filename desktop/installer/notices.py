"""Whose each bundled file is, and their licence. An unknown file, or GPL code, stops the build."""

import re
import shutil
import sys
import sysconfig
from collections.abc import Iterable
from functools import cache
from importlib import metadata
from pathlib import Path, PurePath

from fewkeys_assets import BOOST_MODEL, ENGLISH_NOTICE
from fewkeys_desktop import licences

from . import RECIPES, ROOT, sources
from .contents import Entry

PLACE = Path("fewkeys_assets", licences.BUNDLED.name)

_LIBRARIES = {
    "Python": r"(lib)?python(\d|\.framework|$)|base_library|_sysconfigdata",
    "OpenSSL": r"lib(ssl|crypto)\b",
    "libffi": r"(lib)?ffi\b",
    "bzip2": r"libbz2\b",
    "SQLite": r"(lib)?sqlite3\b",
    "xcb-util": r"libxcb-(cursor|icccm|image|keysyms|render-util|util)\.so",
    "liblzma": r"liblzma\b",
    "zlib": r"zlib1?\.dll|libz\.",
    "Expat": r"libexpat\b",
    "mpdecimal": r"libmpdec\b",
    "MSVC": r"(vcruntime|msvcp|concrt)140",
}
"""What may be bundled from outside Python's packages. Linux desktops have the other libraries."""

_INSIDE_PYTHON = ("Expat", "mpdecimal", "HACL", "mimalloc")  # its licence file leaves them out
_MODEL = "SmolLM2"
_QT_FOLDERS = ("PySide6", "shiboken6")  # their packages come without a licence
_FREEZERS = ("pyinstaller", "pyinstaller-hooks-contrib")


def owner(path: str) -> str | None:
    """The package or library that a path in the bundle belongs to, if it is known."""
    top = _top_name(path)
    if top in _QT_FOLDERS:
        return "Qt"
    if PurePath(path).name == BOOST_MODEL.name:
        return _MODEL
    if top in ("fewkeys", "fewkeys_desktop", "fewkeys_assets"):
        return "fewkeys"
    if top == "_pyi_rth_utils":
        return "pyinstaller"
    if top in sys.stdlib_module_names and not path.endswith(".dll"):
        return "Python"
    if package := _packages_by_top_name().get(top):
        return package
    return next((name for name, files in _LIBRARIES.items() if re.match(files, path, re.I)), None)


def write(entries: Iterable[Entry], folder: Path) -> list[Entry]:
    """Write a file for each owner, and give the entries that put them where About looks."""
    owners = {owner(entry.name): entry.source for entry in entries if entry.kind != "SYMLINK"}
    if None in owners:
        sys.exit(f"the licence of {owners[None]} is not known: add it to {__file__}")
    shutil.rmtree(folder, ignore_errors=True)
    folder.mkdir(parents=True)
    for name in *filter(None, owners), *_FREEZERS:
        licence = _licence(name)
        (folder / f"{name}.txt").write_text(sources.notice(name, licence) + licence, "utf-8")
    return [Entry(str(PLACE / path.name), str(path), "DATA") for path in sorted(folder.iterdir())]


def is_gpl_only(licence: str) -> bool:
    """Whether a licence's name, or its SPDX expression, leaves no choice but the GPL."""
    gpl = r"(?<!L)GPL|(?<!Lesser )General Public"
    return all(re.search(gpl, choice) for choice in licence.split(" OR "))


def _licence(name: str) -> str:
    if name == "fewkeys":
        return "\n\n".join(path.read_text("utf-8") for path in (ROOT / "LICENSE", ENGLISH_NOTICE))
    if name == "Python":
        places = Path(sysconfig.get_path("stdlib")), Path(sys.base_prefix)
        own = next(path for at in places for path in at.glob("LICENSE*.txt")).read_text("utf-8")
        return "\n\n\n".join([own, *(f"{part}\n\n{_kept(part)}" for part in _INSIDE_PYTHON)])
    if name in (*_LIBRARIES, "Qt", _MODEL):
        return _kept(name)
    package = metadata.distribution(name)
    # What PyInstaller puts in a bundle is under Apache's licence, or excepted from the GPL's terms.
    if name not in _FREEZERS and is_gpl_only(licences.declared(package)):
        sys.exit(f"{name} is under the GPL, and cannot be bundled")
    if not licences.files_of(package):
        sys.exit(f"{name} comes without its licence: add it to {__file__}")
    licence = licences.of_package(package)
    # It asks for a copy of itself, which they leave out. An older lxml does not mention libiconv.
    if name == "lxml" or re.search(r"LGPL[ -]2\.1", licence):
        licence += f"\n\n\n{_kept('LGPL-2.1')}"
    return licence


def _kept(name: str) -> str:
    return (RECIPES / "licences" / f"{name}.txt").read_text("utf-8")


@cache
def _packages_by_top_name() -> dict[str, str]:
    names: dict[str, str] = {}
    for package in metadata.distributions():
        names |= dict.fromkeys(map(_top_name, package.files or []), package.name)
    return names


def _top_name(path: str | PurePath) -> str:
    """The top-level name: `numpy` for both numpy/fft/helper.py and numpy.libs/openblas.so."""
    return PurePath(path).parts[0].partition(".")[0]
