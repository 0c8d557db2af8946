import plistlib
import sys
from types import SimpleNamespace

import pytest

from desktop.installer import RECIPES, contents, linux, macos
from desktop.installer.contents import Entry
from fewkeys import __version__


def wheel(*platforms):
    tags = "".join(f"Tag: cp314-cp314-{platform}\n" for platform in platforms)
    return SimpleNamespace(name="paint", read_text=lambda _: tags)


def test_the_app_names_its_least_macos_and_the_files_that_it_opens():
    properties = plistlib.loads(plistlib.dumps(macos.PROPERTIES))
    assert properties["LSMinimumSystemVersion"] == "14.0"
    assert "public.plain-text" in properties["CFBundleDocumentTypes"][0]["LSItemContentTypes"]


def test_a_wheel_for_a_later_macos_stops_the_build():
    macos.check_least_macos([wheel("any"), wheel("macosx_10_15_universal2", "macosx_15_0_arm64")])
    macos.check_least_macos([wheel("macosx_14_0_arm64"), *contents.needed_packages()])
    with pytest.raises(SystemExit, match=r"paint needs macOS 15\.0"):
        macos.check_least_macos([wheel("macosx_15_0_arm64")])


@pytest.mark.skipif(sys.platform != "linux", reason="the paths are Linux's")
@pytest.mark.parametrize(
    ("source", "is_bundled"),
    [
        ("/usr/lib/x86_64-linux-gnu/libX11.so.6", False),
        ("/usr/lib/x86_64-linux-gnu/liblzma.so.5", False),
        ("/usr/lib/x86_64-linux-gnu/libssl.so.3", True),
        ("/opt/other/lib/liblzma.so.5", True),
        ("/opt/other/lib/libunknown.so.1", True),  # for the notices to refuse
    ],
)
def test_only_the_systems_own_libraries_are_left_to_it(source, is_bundled, tmp_path, monkeypatch):
    monkeypatch.setattr(sys, "base_prefix", str(tmp_path))
    entry = Entry(source.rpartition("/")[2], source, "BINARY")
    assert bool(linux.fit_for_other_machines([entry], tmp_path)) == is_bundled


def test_pythons_own_copy_of_a_library_wins_over_the_systems(tmp_path, monkeypatch):
    monkeypatch.setattr(sys, "base_prefix", str(tmp_path))
    monkeypatch.setattr(linux, "_stripped", lambda entry, _: entry)
    (own := tmp_path / "lib/libexpat.so.1").parent.mkdir()
    own.touch()
    entry = Entry(own.name, f"/usr/lib/{own.name}", "BINARY")
    assert linux.fit_for_other_machines([entry], tmp_path) == [entry._replace(source=str(own))]


def test_the_debs_newest_release_notes_are_this_versions():
    changelog = (RECIPES / "debian/changelog").read_text("utf-8")
    releases = (RECIPES / "debian/metainfo.xml").read_text("utf-8").partition("<releases>")[2]
    assert changelog.startswith(f"fewkeys ({__version__})")
    assert releases.strip().startswith(f'<release version="{__version__}"')
