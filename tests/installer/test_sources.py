import json
import re
from importlib import metadata

import pytest
from PySide6.QtCore import qVersion

from desktop.installer import notices, sources
from desktop.installer.contents import Entry


@pytest.fixture
def notice_of(tmp_path):
    def notice_of(path):
        notices.write([Entry(path, path, "DATA")], tmp_path / "licences")
        return (tmp_path / f"licences/{notices.owner(path)}.txt").read_text("utf-8")

    return notice_of


@pytest.fixture
def install(tmp_path, monkeypatch):
    """Install a package that has nothing but these files about itself."""

    def install(name, declared, files):
        files["METADATA"] = f"Name: {name}\nVersion: 2.5\nLicense-Expression: {declared}\n"
        record = [f"{name}/__init__.py", *(f"{name}-2.5.dist-info/{file}" for file in files)]
        files["RECORD"] = "".join(f"{line},,\n" for line in record)
        for line, text in zip(
            [*record, f"{name}-2.5.dist-info/RECORD"], ["", *files.values()], strict=True
        ):
            (path := tmp_path / "site" / line).parent.mkdir(parents=True, exist_ok=True)
            path.write_text(text, "utf-8")
        monkeypatch.syspath_prepend(tmp_path / "site")
        notices._packages_by_top_name.cache_clear()

    yield install
    notices._packages_by_top_name.cache_clear()


def bill(**links):
    component = {"name": "tint", "version": "3.1", "licenses": [{"expression": "MPL-2.0"}]}
    component["externalReferences"] = [{"type": kind, "url": url} for kind, url in links.items()]
    return {"LICENSE": "MIT", "sboms/bill.json": json.dumps({"components": [component]})}


@pytest.mark.parametrize("name", ["pygal", "spylls", "tqdm"])
def test_a_packages_notice_begins_with_its_version_and_source(notice_of, name):
    start = f"The source of {name} {metadata.version(name)} is at\nhttps://github.com/"
    assert notice_of(f"{name}/__init__.pyc").startswith(start)


def test_so_does_qts(notice_of):
    notice = notice_of("PySide6/QtCore.pyd")
    assert f"The source of Qt {qVersion()} is at\nhttps://download.qt.io/" in notice
    assert f"Shiboken6 {metadata.version('shiboken6')} is at\nhttps://code.qt.io/" in notice


def test_libiconv_has_its_source_and_a_copy_of_its_licence(notice_of):
    notice = notice_of("lxml/etree.pyd")
    assert re.match(r"The source of the libiconv( 1\.\d+)? in lxml .*\nhttps://ftp.gnu.org", notice)
    assert "Version 2.1, February 1999" in notice


def test_libquadmath_has_its_source_where_numpy_holds_it(install, notice_of):
    listed = "Name: libquadmath\nAvailability: https://gcc.example\nLicense: LGPL-2.1-or-later\n"
    install("numpy", "BSD-3-Clause", {"licenses/LICENSE.txt": listed})
    assert "libquadmath in numpy 2.5 is at\nhttps://gcc.example" in notice_of("numpy/core.pyd")


def test_a_part_that_only_a_bill_of_materials_names_has_its_source(install, notice_of):
    install("paint", "MIT", bill(vcs="https://tint.example"))
    assert "tint 3.1 in paint 2.5 is at\nhttps://tint.example" in notice_of("paint/core.pyd")


@pytest.mark.parametrize(
    ("declared", "files"),
    [
        ("LGPL-3.0-only", {"LICENSE": "See the website"}),
        ("MIT", {"LICENSE": "Mozilla Public License Version 2.0"}),
        ("MIT", {"LICENSE": "It holds code under the GNU Lesser\nGeneral Public License"}),
        ("MIT", bill(website="https://tint.example")),
    ],
)
def test_a_part_with_no_address_stops_the_build(install, notice_of, declared, files):
    install("paint", declared, dict(files))
    with pytest.raises(SystemExit, match=r"paint.* has no address"):
        notice_of("paint/core.pyd")


def test_other_licences_ask_for_no_source():
    assert sources.notice("zlib", "A simple licence, for example") == ""
