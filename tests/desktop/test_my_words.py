import pytest
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QFileDialog

from fewkeys import Engine
from fewkeys_desktop.dialogs.my_words.dialog import MyWordsDialog
from fewkeys_desktop.widgets import safe_text


@pytest.fixture
def engine():
    with Engine() as engine:
        engine.learn("Dear Oisín, the noisy turnips")
        yield engine


@pytest.fixture
def dialog(qtbot, engine):
    qtbot.addWidget(dialog := MyWordsDialog(engine))
    dialog.show()
    return dialog


def enter(qtbot, tab, text):
    qtbot.keyClicks(tab.name, text)
    qtbot.keyClick(tab.name, Qt.Key.Key_Return)


def test_it_shows_where_the_data_is(dialog, home):
    assert dialog.place.text() == str(home)


def test_new_and_unusual_words_come_first(dialog, engine):
    engine.learn("I met Zorvax and the others")
    dialog.changed.emit()
    names = dialog.lists[0].list.names
    assert names[0] == "Zorvax"
    assert names.index("Oisín") < names.index("the")


def test_a_word_is_found_whatever_its_accents_and_forgotten_by_a_key(qtbot, dialog, engine):
    words = dialog.lists[0].list
    qtbot.keyClicks(dialog.search, "OIS")
    assert words.names == ["Oisín", "noisy"]
    words.selectRow(0)
    with qtbot.waitSignal(dialog.changed):
        qtbot.keyClick(words, Qt.Key.Key_Delete)
    assert words.selected == words.names == ["noisy"]
    assert "Oisín" not in engine.profile.words.words


def test_enter_adds_or_blocks_and_leaves_the_dialog_open(qtbot, dialog, engine):
    words, blocked, *_ = dialog.lists
    enter(qtbot, words, "R&D")
    assert words.list.selected == ["R&D"]
    enter(qtbot, blocked, "moist")
    assert blocked.list.names == ["moist"]
    assert engine.profile.keeps("R&D")
    blocked.remove_button.click()
    assert not engine.profile.blocks("moist")
    assert dialog.isVisible()


def test_a_snippet_of_several_lines_is_saved_edited_and_removed(qtbot, dialog, engine):
    tab = dialog.lists[2]
    enter(qtbot, tab, "sg")
    tab.text.setPlainText("Love,\n<b>Sam")
    tab.add_button.click()
    assert engine.suggest("sg")[0].text == "Love,\n<b>Sam"
    tab.list.clearSelection()
    tab.list.selectRow(0)
    tab.text.appendPlainText("x")
    tab.add_button.click()
    assert engine.profile.snippets_for("sg") == ["Love,\n<b>Sam\nx"]
    tab.remove_button.click()
    assert tab.list.names == []


def test_a_refused_word_stays_in_its_field(qtbot, dialog, monkeypatch):
    warnings = []
    monkeypatch.setattr(safe_text, "warn", lambda _, problem: warnings.append(problem))
    enter(qtbot, dialog.lists[0], "1234")
    assert dialog.lists[0].name.text() == "1234"
    assert "cannot be added" in warnings[0]


def test_export_erase_and_import(qtbot, dialog, tmp_path, monkeypatch):
    words, before = dialog.lists[0].list, dialog.lists[0].list.names
    for chooser in "getOpenFileName", "getSaveFileName":
        monkeypatch.setattr(QFileDialog, chooser, lambda *_: (str(tmp_path / "mine.txt"), ""))
    dialog.export_file()
    monkeypatch.setattr(safe_text, "ask", lambda *_: None)
    dialog.erase_everything()
    assert words.names == before
    monkeypatch.setattr(safe_text, "ask", lambda *_: "Erase everything")
    with qtbot.waitSignal(dialog.erased):
        dialog.erase_everything()
    assert words.names == []
    dialog.import_file()
    assert (sorted(words.names), dialog.news.text()) == (sorted(before), "Imported 5 words.")
