"""What goes into the bundle, and what stays out."""

import re
import sys
from collections.abc import Iterable
from importlib import metadata
from pathlib import Path, PurePath
from typing import NamedTuple

from packaging.requirements import Requirement
from packaging.utils import canonicalize_name
from py3langid.langid import MODEL_DIR, MODEL_FILE

import fewkeys_assets
from fewkeys.boost import store
from fewkeys.boost.install import install
from fewkeys.boost.weights import Weights

from . import PROJECT, ROOT

_PACKAGES = (ROOT / "core/fewkeys", ROOT / "desktop/fewkeys_desktop")

_UNUSED_MODULES = """
    readline curses tkinter dbm distutils lib2to3 pydoc pydoc_data doctest pdb unittest
    xmlrpc numpy.distutils numpy.f2py numpy.testing PySide6.QtNetwork PySide6.QtDBus PySide6.QtSvg
    onnxruntime.transformers onnxruntime.quantization onnxruntime.tools lxml.isoschematron
    lxml.objectify pygal.test PySide6.QtMultimedia PySide6.QtConcurrent
    compression.zstd _zstd _uuid
"""
_WANTED_ONLY_BY_UNUSED_MODULES = {"flatbuffers", "protobuf", "huggingface-hub"}
_UNUSED_FILES = re.compile(
    r"""PySide6/(Qt/)?translations/ | opengl32sw
    | onnxruntime\.(so|dll|[\d.]*dylib)  # its Python extension holds a copy
    | ^(api-ms-win-|ucrtbase)  # parts of Windows since Windows 10
    | ^fewkeys-.*dist-info | spylls/hunspell/data/\w+/ | \.(pyi|pyx|pxd|h)$ | py\.typed$""",
    re.VERBOSE,
)

# Qt is taken by name, as some of its modules and plugins are offered only under the GPL.
_QT_LIBRARY = re.compile(r"(?:^|/)(?:lib)?Qt6?([A-Z]\w+)")
_QT_LIBRARIES = {"Core", "Gui", "Widgets", "Svg", "DBus", "XcbQpa", "WaylandClient"}
_QT_PLUGIN = re.compile(r"PySide6/(?:Qt/)?plugins/[^/]+/(?:lib)?([\w-]+)")
_QT_PLUGINS = {
    *("qxcb", "qwayland", "qwindows", "qcocoa", "qoffscreen"),
    *("xdg-shell", "adwaita", "bradient"),  # windows and their frames under Wayland
    *("composeplatforminputcontextplugin", "ibusplatforminputcontextplugin"),
    *("qxdgdesktopportal", "qsvg", "qsvgicon"),
    *("qtexttospeech_winrt", "qtexttospeech_sapi", "qtexttospeech_speechdarwin"),
}
# Qt's speech links to these, though it needs none of their plugins. Linux speaks without Qt.
_QT_SPEECH_LIBRARIES = {
    "win32": {"TextToSpeech", "Multimedia", "Network"},
    "darwin": {"TextToSpeech", "Multimedia", "Network", "Concurrent"},
}


class Entry(NamedTuple):
    """A row of one of PyInstaller's tables."""

    name: str
    source: str
    kind: str


def own_modules() -> list[str]:
    """Every module of ours: PyInstaller cannot see the commands, which are imported by name."""
    paths = [
        path.relative_to(package.parent).with_suffix("")
        for package in _PACKAGES
        for path in package.rglob("*.py")
        if not path.name.startswith("__")
    ]
    return sorted(".".join(path.parts) for path in paths)


def own_data() -> list[tuple[str, str]]:
    """Each file, with the folder that it goes to."""
    assets = fewkeys_assets.ENGLISH_INDEX, fewkeys_assets.ENGLISH_NOTICE
    files = [(path, fewkeys_assets.FOLDER) for path in (*assets, *fewkeys_assets.ICONS.iterdir())]
    files.append((MODEL_DIR / MODEL_FILE, MODEL_DIR))  # PyInstaller has no hook for it
    files += [
        (path, package)
        for package in _PACKAGES
        for path in package.rglob("*.*")
        if path.suffix not in (".py", ".pyc")
    ]
    data = [(str(path), str(path.parent.relative_to(package.parent))) for path, package in files]
    folder = fewkeys_assets.FOLDER.name
    return [*data, (str(_boost_model()), folder), (str(fewkeys_assets.GUIDE), f"{folder}/guide")]


def excluded_modules() -> list[str]:
    """Unused modules, and installed packages that only an optional import would pull in."""
    needed = {"fewkeys", "pyinstaller"} | _needed_by(PROJECT["dependencies"])
    unneeded = [
        module
        for module, packages in metadata.packages_distributions().items()
        if module.isidentifier() and needed.isdisjoint(map(canonicalize_name, packages))
    ]
    if sys.platform not in _QT_SPEECH_LIBRARIES:
        unneeded.append("PySide6.QtTextToSpeech")
    return _UNUSED_MODULES.split() + sorted(unneeded)


def needed_packages() -> list[metadata.Distribution]:
    return [metadata.distribution(name) for name in sorted(_needed_by(PROJECT["dependencies"]))]


def is_used(entry: Entry) -> bool:
    path = PurePath(entry.name).as_posix()
    if plugin := _QT_PLUGIN.match(path):
        return plugin[1] in _QT_PLUGINS
    if library := _QT_LIBRARY.search(path):
        return library[1] in _QT_LIBRARIES.union(_QT_SPEECH_LIBRARIES.get(sys.platform, ()))
    return not _UNUSED_FILES.search(path)


def _boost_model() -> Path:
    """From this machine's cache, into which it is first downloaded if need be."""
    if not store.is_installed():
        install(lambda stage, done: None)
    Weights()  # raises if it is damaged
    return store.model_path()


def _needed_by(lines: Iterable[str]) -> set[str]:
    needed: set[str] = set()
    waiting = list(lines)
    while waiting:
        requirement = Requirement(waiting.pop())
        name = canonicalize_name(requirement.name)
        applies = not requirement.marker or requirement.marker.evaluate({"extra": ""})
        if applies and name not in needed | _WANTED_ONLY_BY_UNUSED_MODULES:
            needed.add(name)
            waiting += metadata.requires(name) or []
    return needed
