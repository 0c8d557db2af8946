"""Windows: the programs' version details and generated modules, and the setup program."""

import subprocess
import sys
import tempfile
from pathlib import Path

from packaging.version import Version

from fewkeys import __version__

from . import RECIPES, icons

_COPYRIGHT = "Copyright (c) The Fewkeys authors"
_US_ENGLISH, _UNICODE = 0x0409, 0x04B0


def version_details(program: str, description: str) -> object:
    """What Explorer and the Task Manager show."""
    from PyInstaller.utils.win32 import versioninfo as info  # it imports only on Windows

    numbers = (*Version(__version__).release, 0)
    fields = {
        "FileDescription": description,
        "FileVersion": __version__,
        "LegalCopyright": _COPYRIGHT,
        "OriginalFilename": f"{program}.exe",
        "ProductName": "Fewkeys",
        "ProductVersion": __version__,
    }
    strings = [info.StringStruct(name, value) for name, value in fields.items()]
    return info.VSVersionInfo(
        ffi=info.FixedFileInfo(filevers=numbers, prodvers=numbers),
        kids=[
            info.StringFileInfo([info.StringTable(f"{_US_ENGLISH:04X}{_UNICODE:04X}", strings)]),
            info.VarFileInfo([info.VarStruct("Translation", [_US_ENGLISH, _UNICODE])]),
        ],
    )


def generated_modules() -> list[str]:
    """comtypes' wrapper of UI Automation, which it would otherwise write in the install folder."""
    if sys.platform != "win32":
        return []
    import comtypes.client

    from fewkeys_desktop.backends.windows.automation import TYPE_LIBRARY

    comtypes.client.GetModule(TYPE_LIBRARY)
    return sorted(name for name in sys.modules if name.startswith("comtypes.gen"))


def setup(bundle: Path) -> Path:
    """Build the setup program with NSIS, which runs on any system."""
    path = bundle.with_name(f"fewkeys-{__version__}-windows-setup.exe")
    with tempfile.TemporaryDirectory() as work:
        values = {
            "VERSION": __version__,
            "COPYRIGHT": _COPYRIGHT,
            "BUNDLE": bundle,
            "ICON": icons.write(Path(work, "fewkeys.ico")),
            "OUT": path,
        }
        definitions = [f"-D{name}={value}" for name, value in values.items()]
        subprocess.run(["makensis", "-V2", "-WX", *definitions, RECIPES / "setup.nsi"], check=True)
    return path
