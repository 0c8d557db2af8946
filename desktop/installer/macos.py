"""macOS: the .app, zipped."""

import platform
import re
import subprocess
import sys
from collections.abc import Iterable
from importlib import metadata
from pathlib import Path

from fewkeys import __version__

IDENTIFIER = "org.fewkeys.Fewkeys"
LEAST_MACOS = (14, 0)  # by the wheels of Qt, numpy and ONNX Runtime
PROPERTIES = {
    # The bundle holds a terminal program too, which PyInstaller might take for the main one.
    "CFBundleExecutable": "fewkeys-desktop",
    "LSBackgroundOnly": False,
    "CFBundleVersion": __version__,
    "LSApplicationCategoryType": "public.app-category.productivity",
    "NSHighResolutionCapable": True,
    "LSMinimumSystemVersion": ".".join(map(str, LEAST_MACOS)),
    "CFBundleDocumentTypes": [
        {
            "CFBundleTypeName": "Text",
            "CFBundleTypeRole": "Editor",
            "LSHandlerRank": "Alternate",  # under Open With: installing takes over no files
            "LSItemContentTypes": ["public.plain-text", "net.daringfireball.markdown"],
        }
    ],
}


def check_least_macos(packages: Iterable[metadata.Distribution]) -> None:
    """Stop if a wheel needs a later macOS than the app says that it does."""
    for package in packages:
        tags = re.findall(r"-macosx_(\d+)_(\d+)_", package.read_text("WHEEL") or "")
        least = min(((int(major), int(minor)) for major, minor in tags), default=LEAST_MACOS)
        if least > LEAST_MACOS:
            sys.exit(f"{package.name} needs macOS {least[0]}.{least[1]}: say so in {__file__}")


def archive(app: Path) -> Path:
    """Zip the app with ditto, which keeps the symbolic links inside frameworks."""
    path = app.with_name(f"fewkeys-{__version__}-macos-{platform.machine()}.zip")
    subprocess.run(["ditto", "-c", "-k", "--sequesterRsrc", "--keepParent", app, path], check=True)
    return path
