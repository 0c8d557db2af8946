import pytest
from PySide6.QtWidgets import QApplication

from fewkeys import __version__
from fewkeys_desktop import bug_report, licences
from fewkeys_desktop.dialogs.about import AboutDialog


@pytest.fixture
def open_about(qtbot):
    def open_it():
        dialog = AboutDialog(None)
        qtbot.addWidget(dialog)
        return dialog

    return open_it


def test_it_credits_the_corpus(open_about):
    assert "Tatoeba contributors" in open_about().credits.toPlainText()


def test_it_shows_its_own_licence_first_and_each_librarys_on_request(open_about):
    dialog = open_about()
    page = dialog.licences
    assert "The Fewkeys authors" in page.text.toPlainText()

    page.names.setCurrentText("numpy")
    assert "NumPy Developers" in page.text.toPlainText()


def test_a_bundle_shows_the_licences_of_what_is_in_it(tmp_path, monkeypatch):
    for name in "Qt", "fewkeys", "bzip2":
        (tmp_path / f"{name}.txt").write_text(f"© {name}", encoding="utf-8")
    monkeypatch.setattr(licences, "BUNDLED", tmp_path)

    assert list(licences.by_name().values()) == ["© fewkeys", "© bzip2", "© Qt"]


def test_the_button_copies_versions_and_recent_errors(open_about, home):
    bug_report.log("KeyError")
    dialog = open_about()
    dialog.copy_button.click()

    copied = QApplication.clipboard().text()
    assert f"Fewkeys {__version__}" in copied
    assert "Qt: 6." in copied
    assert "KeyError" in copied
    assert str(home) not in copied
