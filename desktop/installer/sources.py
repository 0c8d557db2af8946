"""Where the source is of each bundled part under the LGPL or the MPL, as those licences ask."""

import ctypes
import json
import re
import sys
from collections.abc import Callable, Iterator
from importlib import metadata
from typing import NamedTuple

from lxml import etree
from PySide6.QtCore import qVersion

from fewkeys_desktop import licences

_COPYLEFT = re.compile(r"\b(LGPL|MPL)|(Lesser\s+General|Mozilla)\s+Public", re.IGNORECASE)
_PROJECTS = {
    "marisa-trie": "https://github.com/pytries/marisa-trie",
    "pygal": "https://github.com/Kozea/pygal",
    "spylls": "https://github.com/zverok/spylls",
    "tqdm": "https://github.com/tqdm/tqdm",
}
"""Packages that are such a part themselves."""


class Part(NamedTuple):
    name: str
    """With its version."""
    address: str


def notice(owner: str, licence: str) -> str:
    """What goes before an owner's licence. If that asks for a source, one must be known."""
    parts = list(_parts(owner))
    declared = map(licences.declared, metadata.distributions(name=owner))
    if not parts and any(map(_COPYLEFT.search, (licence, *declared))):
        parts = [Part(f"the part of {owner} under the LGPL or the MPL", "")]
    for part in parts:
        if not part.address:
            sys.exit(f"the source of {part.name} has no address: add it to {__file__}")
    return "".join(f"The source of {part.name} is at\n{part.address}\n\n" for part in parts)


def _parts(owner: str) -> Iterator[Part]:
    if owner in _PROJECTS:
        yield Part(_with_version(owner), _PROJECTS[owner])
    if owner in _HOLDERS:
        yield from _HOLDERS[owner]()
    yield from _listed_parts(owner)


def _with_version(package: str) -> str:
    return f"{package} {metadata.version(package)}"


def _in_qt() -> Iterator[Part]:
    version = str(qVersion())
    series = version.rpartition(".")[0]
    yield Part(f"Qt {version}", f"https://download.qt.io/archive/qt/{series}/{version}/")
    yield Part(
        f"PySide6 and {_with_version('Shiboken6')}",
        "https://code.qt.io/cgit/pyside/pyside-setup.git/",
    )


def _in_lxml() -> Iterator[Part]:
    try:
        number = ctypes.c_int.in_dll(ctypes.CDLL(etree.__file__), "_libiconv_version").value
        name = f"libiconv {number >> 8}.{number & 0xFF}"
    except ValueError:  # on Windows, the extension does not tell
        name = "libiconv"
    lxml = _with_version("lxml")
    yield Part(f"the {name} in {lxml}", "https://ftp.gnu.org/pub/gnu/libiconv/")
    yield Part(f"{lxml}, whose buildlibxml.py links it in,", "https://github.com/lxml/lxml")


def _in_numpy() -> Iterator[Part]:
    """Its licence lists them. Neither it nor their files say which GCC they come from."""
    licence = "\n".join(_files_of("numpy", r"dist-info/(licenses/)?LICENSE\.txt$"))
    for name, fields in re.findall(r"^Name: (.*)\n((?:\w+: .*\n)+)", licence, re.MULTILINE):
        if re.search(r"^License: .*[GM]PL", fields, re.MULTILINE):
            address = re.search(r"^Availability: (.*)", fields, re.MULTILINE)
            yield Part(f"the {name} in {_with_version('numpy')}", address[1] if address else "")


def _in_onnxruntime() -> Iterator[Part]:
    version = metadata.version("onnxruntime")
    commit = f"https://github.com/microsoft/onnxruntime/blob/v{version}/cmake/deps.txt"
    yield Part(
        f"the Eigen in onnxruntime {version}",
        f"https://gitlab.com/libeigen/eigen, in the commit named by\n{commit}",
    )


_HOLDERS: dict[str, Callable[[], Iterator[Part]]] = {
    "Qt": _in_qt,
    "lxml": _in_lxml,
    "numpy": _in_numpy,
    "onnxruntime": _in_onnxruntime,
}
"""Owners that hold such parts by others."""


def _listed_parts(owner: str) -> Iterator[Part]:
    """From a package's bill of materials, as its licence may not mention what is compiled in."""
    for bill in _files_of(owner, r"dist-info/sboms/.*\.json$"):
        for component in json.loads(bill).get("components", []):
            if _COPYLEFT.search(str(component.get("licenses"))):
                links = component.get("externalReferences", [])
                address = next((link["url"] for link in links if link["type"] == "vcs"), "")
                name = f"{component['name']} {component.get('version', '')}".strip()
                yield Part(f"the {name} in {_with_version(owner)}", address)


def _files_of(owner: str, pattern: str) -> list[str]:
    return [
        path.read_text("utf-8")
        for package in metadata.distributions(name=owner)
        for path in package.files or []
        if re.search(pattern, path.as_posix())
    ]
