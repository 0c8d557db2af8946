"""Linux: a .deb, and a .tar.gz that runs from wherever it is unpacked."""

import filecmp
import gzip
import os
import platform
import re
import shutil
import subprocess
import sys
import tarfile
import tempfile
from collections.abc import Iterable
from email.utils import formatdate
from pathlib import Path
from string import Template

from fewkeys import __version__

from . import RECIPES, ROOT, icons, notices
from .contents import Entry

_SYSTEM_LIBRARIES = Path("/usr/lib"), Path("/usr/lib64"), Path("/lib"), Path("/lib64")
_ON_EVERY_DESKTOP = (None, "liblzma", "zlib", "Expat")
_ICON_SIZES = (16, 32, 48, 64, 128, 256)
_PLACES = {
    "fewkeys.desktop": "applications/org.fewkeys.Fewkeys.desktop",
    "metainfo.xml": "metainfo/org.fewkeys.Fewkeys.metainfo.xml",
    "lintian-overrides": "lintian/overrides/fewkeys",
    "copyright": "doc/fewkeys/copyright",
    "changelog": "doc/fewkeys/changelog.gz",
    "fewkeys.1": "man/man1/fewkeys.1.gz",
}
"""Where each file in debian/ goes under /usr/share."""


def fit_for_other_machines(entries: Iterable[Entry], work: Path) -> list[Entry]:
    """Drop the libraries that every desktop has, and strip symbols and rpaths from Python's."""
    return [
        _stripped(entry, work) if _came_with_python(entry) else entry
        for entry in map(_from_python_if_it_has_one, entries)
        if not (_is_the_systems(entry) and notices.owner(entry.name) in _ON_EVERY_DESKTOP)
    ]


def archive(bundle: Path) -> Path:
    path = bundle.with_name(f"fewkeys-{__version__}-linux-{platform.machine()}.tar.gz")
    with tarfile.open(path, "w:gz", compresslevel=6) as file:
        file.add(bundle, "fewkeys", filter=_as_installed)
    return path


def deb(bundle: Path) -> Path:
    architecture = _output("dpkg", "--print-architecture")
    path = bundle.with_name(f"fewkeys_{__version__}_{architecture}.deb")
    with tempfile.TemporaryDirectory() as work:
        root = Path(work, "debian/fewkeys")  # the layout that dpkg's tools expect
        _lay_out(bundle, root / "usr")
        _write_control(root, architecture)
        _output("chmod", "-R", "u=rwX,go=rX", root)
        _output("dpkg-deb", "--root-owner-group", "-Zxz", "--build", root, path)
    return path


def _from_python_if_it_has_one(entry: Entry) -> Entry:
    """Qt may have led to the system's copy of a library, which can be too old for this Python."""
    own = Path(sys.base_prefix, "lib", entry.name)
    is_known = entry.kind == "BINARY" and notices.owner(entry.name)
    return entry._replace(source=str(own)) if is_known and own.is_file() else entry


def _is_the_systems(entry: Entry) -> bool:
    """A Python may bring libraries of its own, which no other machine can be expected to have."""
    source = Path(entry.source).resolve()
    return entry.kind == "BINARY" and any(map(source.is_relative_to, _SYSTEM_LIBRARIES))


def _came_with_python(entry: Entry) -> bool:
    is_beside = Path(entry.source).resolve().parent == Path(sys.base_prefix, "lib").resolve()
    is_pythons = notices.owner(entry.name) == "Python" or is_beside
    return entry.kind in ("BINARY", "EXTENSION") and is_pythons


def _stripped(entry: Entry, work: Path) -> Entry:
    copy = work / entry.name
    copy.parent.mkdir(parents=True, exist_ok=True)
    shutil.copyfile(entry.source, copy)
    _output("strip", "--strip-unneeded", copy)
    _output("patchelf", "--remove-rpath", copy)
    return entry._replace(source=str(copy))


def _as_installed(member: tarfile.TarInfo) -> tarfile.TarInfo:
    member.uid, member.gid, member.uname, member.gname = 0, 0, "root", "root"
    member.mode = 0o755 if member.mode & 0o100 else 0o644
    return member


def _lay_out(bundle: Path, usr: Path) -> None:
    shutil.copytree(bundle, usr / "lib/fewkeys", symlinks=True)
    _leave_to_debian(usr / "lib/fewkeys/_internal")
    for library in _libraries(usr):
        library.chmod(0o644)
    (usr / "bin").mkdir()
    for program in "fewkeys", "fewkeys-desktop":
        (usr / "bin" / program).symlink_to(f"../lib/fewkeys/{program}")

    share = usr / "share"
    for name, place in _PLACES.items():
        data = _filled(name).encode()
        (share / place).parent.mkdir(parents=True, exist_ok=True)
        (share / place).write_bytes(gzip.compress(data, mtime=0) if ".gz" in place else data)
    (share / "man/man1/fewkeys-desktop.1.gz").symlink_to("fewkeys.1.gz")
    (share / "doc/fewkeys/licences").symlink_to(f"../../../lib/fewkeys/_internal/{notices.PLACE}")
    for size in _ICON_SIZES:
        icons.write(share / f"icons/hicolor/{size}x{size}/apps/fewkeys.png", size)
    (share / "icons/hicolor/scalable/apps").mkdir(parents=True)
    shutil.copyfile(icons.DRAWING, share / "icons/hicolor/scalable/apps/fewkeys.svg")


def _leave_to_debian(internal: Path) -> None:
    """OpenSSL and its like become dependencies, which get the system's security updates."""
    for library in internal.glob("lib*.so*"):
        owner = notices.owner(library.name)
        debians = Path("/usr/lib").glob(f"*-linux-*/{library.name}")
        is_debians = any(filecmp.cmp(library, each, shallow=False) for each in debians)
        if is_debians and owner != "Python" and not library.is_symlink():
            library.unlink()
            (internal / notices.PLACE / f"{owner}.txt").unlink(missing_ok=True)


def _write_control(root: Path, architecture: str) -> None:
    files = [path.relative_to(root) for path in _files(root)]
    kilobytes = _output("du", "--summarize", "--apparent-size", "-k", root).split()[0]
    (root / "DEBIAN").mkdir()
    control = _filled("control", architecture=architecture, size=kilobytes, needs=_needs(root))
    (root / "DEBIAN/control").write_text(control, "utf-8")
    (root / "DEBIAN/md5sums").write_text(_output("md5sum", *files, cwd=root) + "\n", "utf-8")


def _needs(root: Path) -> str:
    """The packages, with versions, of the libraries that the bundle links to and does not hold."""
    internal = root / "usr/lib/fewkeys/_internal"
    (root.parent / "control").touch()
    programs = [internal.parent / "fewkeys", *_libraries(internal)]
    command = "dpkg-shlibdeps", "-O", "--warnings=0", "--ignore-missing-info", f"-l{internal}"
    return _output(*command, *programs, cwd=root.parent.parent).removeprefix("shlibs:Depends=")


def _filled(name: str, **fields: str) -> str:
    released = int(os.environ.get("SOURCE_DATE_EPOCH") or (ROOT / "pyproject.toml").stat().st_mtime)
    return Template((RECIPES / "debian" / name).read_text("utf-8")).substitute(
        fields,
        version=__version__,
        date=formatdate(released).replace("-0000", "+0000"),
        timestamp=released,
        maintainer=os.environ.get("DEBEMAIL", "The Fewkeys authors <authors@fewkeys.invalid>"),
        licence=(ROOT / "LICENSE").read_text("utf-8").strip(),
    )


def _files(folder: Path) -> list[Path]:
    return sorted(path for path in folder.rglob("*") if path.is_file() and not path.is_symlink())


def _libraries(folder: Path) -> list[Path]:
    return [path for path in _files(folder) if re.search(r"\.so(\.|$)", path.name)]


def _output(*command: str | Path, cwd: Path | None = None) -> str:
    return subprocess.check_output(command, cwd=cwd, text=True).strip()
