from types import SimpleNamespace

import pytest

from desktop.installer import contents, notices
from desktop.installer.contents import Entry


def entry(name):
    return Entry(name, f"/somewhere/{name}", "BINARY")


@pytest.mark.parametrize(
    ("name", "is_used"),
    [
        ("PySide6/Qt/lib/libQt6Widgets.so.6", True),
        ("PySide6/Qt6Widgets.dll", True),
        ("PySide6/Qt/lib/QtWidgets.framework/Versions/A/QtWidgets", True),
        ("PySide6/Qt/plugins/platforms/libqcocoa.dylib", True),
        ("PySide6/plugins/platforms/qwindows.dll", True),
        ("onnxruntime/capi/onnxruntime_pybind11_state.pyd", True),
        ("PySide6/Qt/lib/libQt6VirtualKeyboard.so.6", False),
        ("PySide6/Qt/lib/QtVirtualKeyboard.framework/Versions/A/QtVirtualKeyboard", False),
        ("PySide6/plugins/platforminputcontexts/qtvirtualkeyboardplugin.dll", False),
        ("PySide6/Qt/plugins/platformthemes/libqgtk3.so", False),
        ("onnxruntime/capi/libonnxruntime.1.28.0.dylib", False),
    ],
)
def test_each_systems_files_are_sorted_alike(name, is_used):
    assert contents.is_used(entry(name)) == is_used


@pytest.mark.parametrize(
    ("system", "name", "is_used"),
    [
        ("win32", "PySide6/QtTextToSpeech.pyd", True),
        ("win32", "PySide6/Qt6Multimedia.dll", True),
        ("win32", "PySide6/Qt6Network.dll", True),
        ("win32", "PySide6/plugins/texttospeech/qtexttospeech_winrt.dll", True),
        ("win32", "PySide6/plugins/texttospeech/qtexttospeech_mock.dll", False),
        ("win32", "PySide6/plugins/multimedia/ffmpegmediaplugin.dll", False),
        ("darwin", "PySide6/Qt/lib/QtConcurrent.framework/Versions/A/QtConcurrent", True),
        ("darwin", "PySide6/Qt/plugins/texttospeech/libqtexttospeech_speechdarwin.dylib", True),
        ("linux", "PySide6/Qt/lib/libQt6TextToSpeech.so.6", False),
        ("linux", "PySide6/Qt/lib/libQt6Network.so.6", False),
        ("linux", "PySide6/Qt/plugins/texttospeech/libqtexttospeech_speechd.so", False),
    ],
)
def test_qts_speech_goes_only_where_it_is_used(system, name, is_used, monkeypatch):
    monkeypatch.setattr(contents, "sys", SimpleNamespace(platform=system))
    assert contents.is_used(entry(name)) == is_used


def test_what_is_installed_but_not_required_is_left_out():
    excluded = contents.excluded_modules()
    assert {"pytest", "mypy", "PIL", "huggingface_hub", "hf_xet"} <= set(excluded)
    assert {"numpy", "shiboken6", "fewkeys"}.isdisjoint(excluded)


def test_each_owner_of_a_file_gets_a_licence(tmp_path):
    names = "numpy.libs/openblas.so", "PySide6/QtCore.pyd", "libssl-3-x64.dll", "json/decoder.pyc"
    notices.write(map(entry, names), tmp_path)

    for owner, words in {
        "numpy": "NumPy Developers",
        "Qt": "GNU LESSER GENERAL PUBLIC LICENSE",
        "OpenSSL": "Apache License",
        "Python": "Python Software Foundation",
    }.items():
        assert words in (tmp_path / f"{owner}.txt").read_text("utf-8")


def test_a_file_of_unknown_licence_stops_the_build(tmp_path):
    with pytest.raises(SystemExit, match="libreadline"):
        notices.write([entry("libreadline.so.8")], tmp_path)


@pytest.mark.parametrize(
    ("licence", "is_refused"),
    [
        ("GPL-3.0-or-later", True),
        ("MIT AND AGPL-3.0-only", True),
        ("GNU General Public License v2 (GPLv2)", True),
        ("GNU Lesser General Public License v3 (LGPLv3)", False),
        ("LGPL-3.0-only OR GPL-2.0-only", False),
        ("MIT", False),
    ],
)
def test_the_gpl_is_refused_unless_there_is_a_choice(licence, is_refused):
    assert notices.is_gpl_only(licence) == is_refused
