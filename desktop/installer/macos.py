"""macOS: the .app, zipped."""

import platform
import subprocess
from pathlib import Path

from fewkeys import __version__

IDENTIFIER = "org.fewkeys.Fewkeys"
PROPERTIES = {
    # The bundle holds a terminal program too, which PyInstaller might take for the main one.
    "CFBundleExecutable": "fewkeys-desktop",
    "LSBackgroundOnly": False,
    "CFBundleVersion": __version__,
    "LSApplicationCategoryType": "public.app-category.productivity",
    "NSHighResolutionCapable": True,
}


def archive(app: Path) -> Path:
    """Zip the app with ditto, which keeps the symbolic links inside frameworks."""
    path = app.with_name(f"fewkeys-{__version__}-macos-{platform.machine()}.zip")
    subprocess.run(["ditto", "-c", "-k", "--sequesterRsrc", "--keepParent", app, path], check=True)
    return path
