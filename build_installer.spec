"""Freezes `fewkeys-desktop` and `fewkeys` into dist/fewkeys, and on macOS into dist/Fewkeys.app."""

import sys
from pathlib import Path

from PyInstaller.building.api import COLLECT, EXE, PYZ
from PyInstaller.building.build_main import Analysis
from PyInstaller.building.osx import BUNDLE
from PyInstaller.config import CONF
from PyInstaller.utils.hooks import collect_data_files

from fewkeys import __version__

sys.path.insert(0, CONF["specpath"])
from desktop.installer import RECIPES, ROOT, contents, icons, linux, macos, notices, windows

WORK = Path(CONF["workpath"])
WINDOW = ROOT / "desktop/fewkeys_desktop/main.py"
COMMAND = ROOT / "core/fewkeys/__main__.py"
SLOW_HOOKS = {"pyi_rth_inspect", "pyi_rth_pkgutil"}  # of use only for modules in an archive

found = Analysis(
    [WINDOW, COMMAND],
    hiddenimports=contents.own_modules() + windows.generated_modules(),
    datas=contents.own_data() + collect_data_files("pygal"),
    excludes=contents.excluded_modules(),
    runtime_hooks=[str(RECIPES / "own_environment.py")],
    noarchive=True,  # the two programs then share their modules, and need not unpack them
)
files = list(filter(contents.is_used, map(contents.Entry._make, found.binaries + found.datas)))
if sys.platform == "linux":
    files = linux.fit_for_other_machines(files, WORK / "stripped")
files += notices.write(files, WORK / "licences")


def program(name, description, *, leave_out, console):
    resources = {}
    if sys.platform == "win32":
        resources["icon"] = str(icons.write(WORK / "fewkeys.ico"))
        resources["version"] = windows.version_details(name, description)
    scripts = [script for script in found.scripts if script[0] not in leave_out | SLOW_HOOKS]
    return EXE(
        PYZ(found.pure), scripts, exclude_binaries=True, name=name, console=console, **resources
    )


folder = COLLECT(
    files,  # first, to win over the programs' own, unstripped, copies of some of them
    program("fewkeys", "Fewkeys command", leave_out={WINDOW.stem, "pyi_rth_pyside6"}, console=True),
    program("fewkeys-desktop", "Fewkeys", leave_out={COMMAND.stem}, console=False),
    name="fewkeys",
)
if sys.platform == "darwin":
    macos.check_least_macos(contents.needed_packages())
    BUNDLE(
        folder,
        name="Fewkeys.app",
        icon=str(icons.write(WORK / "fewkeys.icns")),
        version=__version__,
        bundle_identifier=macos.IDENTIFIER,
        info_plist=macos.PROPERTIES,
    )
