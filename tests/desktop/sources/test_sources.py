import multiprocessing
import subprocess
import sys
from unittest.mock import Mock

import pytest
from PySide6.QtCore import QMimeData, QPoint, QPointF, Qt, QUrl
from PySide6.QtGui import QDesktopServices, QDropEvent
from PySide6.QtWidgets import QAbstractButton, QApplication, QInputDialog, QWidget

from fewkeys.app import index_registry
from fewkeys.cli.main import main
from fewkeys.index.model import Index
from fewkeys.suggest.engine import Engine
from fewkeys_assets import ENGLISH_INDEX
from fewkeys_desktop.application import Application
from fewkeys_desktop.dialogs.sources.dialog import SourcesDialog
from fewkeys_desktop.dialogs.sources.tables import TablesDialog
from fewkeys_desktop.jobs import tasks
from fewkeys_desktop.widgets import file_choosing, safe_text


@pytest.fixture
def dialog(qtbot):
    application = Application(Engine())
    dialog = SourcesDialog(application.jobs)
    dialog.engine = application.engine
    qtbot.addWidget(dialog)
    dialog.show()
    yield dialog
    application.close()


@pytest.fixture
def outcome(dialog, qtbot):
    """Wait for the work to end, and give what the dialog says of it."""

    def wait():
        qtbot.waitUntil(lambda: not dialog.jobs.busy, timeout=60_000)
        return dialog.status.outcome.toPlainText()

    return wait


@pytest.fixture
def notes(tmp_path):
    folder = tmp_path / "Ward notes"
    folder.mkdir()
    (folder / "monday.txt").write_text("The patient had zorvaxine today.\n" * 5)
    (folder / "tuesday.md").write_text("She was given *quillitol* at noon.")
    return folder


def words():
    [label] = index_registry.labels()
    return set(Index(label.path).vocabulary.words)


def drop(dialog, *paths, at=None):
    data = QMimeData()
    data.setUrls([QUrl.fromLocalFile(path) for path in paths])
    buttons = Qt.MouseButton.LeftButton, Qt.KeyboardModifier.NoModifier
    dialog.dropEvent(QDropEvent(QPointF(at or QPoint()), Qt.DropAction.CopyAction, data, *buttons))


def test_dropped_files_are_in_use_at_once_and_a_picture_among_them_is_named(dialog, outcome, notes):
    (notes / "scan.png").write_bytes(b"\x89PNG\r\n\x1a\n" + bytes(99))
    drop(dialog, *sorted(notes.iterdir()))
    assert dialog.status.bar.isVisible()
    summary, count, skipped = outcome().split("\n")
    assert dialog.engine.suggest("The patient had zo")[0].text == "zorvaxine"
    assert (summary, count) == ("Ready: 31 words from 2 files.", "Skipped 1 file:")
    assert "scan.png" in skipped
    assert dialog.indexes.currentItem().text() == "monday"


def names():
    return [label.name for label in index_registry.labels()]


def test_each_folder_has_one_collection_however_often_it_is_dropped(dialog, outcome, notes):
    (letters := notes.with_name("Letters v1.2")).mkdir()
    (letters / "a.txt").write_text("Dear Oisín, thank you.")
    (empty := notes.with_name("Empty")).mkdir()
    drop(dialog, empty, notes, letters)
    drop(dialog, notes)
    outcome()
    assert names() == ["Ward notes", "Letters v1.2"]
    (letters / "b.txt").write_text("A fresh gooseberry.")
    drop(dialog, letters)
    assert "from 2 files" in outcome()
    assert names() == ["Ward notes", "Letters v1.2"]


@pytest.mark.parametrize(("row", "expected"), [(0, ["Work", "Ward notes"]), (1, ["Work"])])
def test_a_folder_joins_the_collection_that_it_is_dropped_on(dialog, outcome, notes, row, expected):
    dialog.jobs.create("Work", "en")
    rows = dialog.indexes
    centre = rows.visualItemRect(rows.item(row)).center()
    drop(dialog, notes, at=rows.viewport().mapTo(dialog, centre))
    assert "from 2 files" in outcome()
    assert names() == expected


def test_evaluate_says_when_no_fair_test_can_be_made(dialog, outcome, notes):
    drop(dialog, notes / "tuesday.md")
    outcome()
    dialog.details.evaluate.click()
    assert "too little text for a fair test" in outcome()
    assert dialog.status.show_tables.isHidden()


def test_a_handed_index_is_evaluated_with_a_caveat(make_index, notes):
    label = index_registry.create("Handed", "en")
    label.path.write_bytes(make_index("The patient had zorvaxine today.").read_bytes())
    answer = tasks.evaluate_on([notes], label, lambda *_: None)
    assert "only if it was not made from them" in answer.sentence
    assert tasks.evaluate_on([notes], None, lambda *_: None).sentence.startswith("English alone")


def test_no_gain_and_a_loss_are_told_as_they_are():
    assert tasks.compared(46, 46) == "no more keys than English alone (46 in every 100)"
    assert tasks.compared(45, 46).startswith("1 fewer key in every 100")


def test_it_grows_with_the_font_but_not_past_the_screen(dialog):
    usual, before = QApplication.font(), dialog.indexes.sizeHintForRow(0)
    large = QApplication.font()
    large.setPointSize(24)
    QApplication.setFont(large)
    try:
        QApplication.processEvents()
        assert dialog.indexes.sizeHintForRow(0) > before
        assert dialog.screen().availableGeometry().contains(dialog.rect())
    finally:
        QApplication.setFont(usual)


def test_a_rebuild_reads_changed_and_new_files_but_not_removed_ones(dialog, outcome, notes, home):
    dialog.add_paths([notes])
    outcome()
    dialog.details.files.setCurrentItem(dialog.details.files.topLevelItem(1))
    dialog.details.remove.click()
    outcome()
    (notes / "monday.txt").write_text("Now it says marzipan.")
    (notes / "friday.txt").write_text("A fresh gooseberry.")
    dialog.hide()
    dialog.show()
    assert "1 file changed" in dialog.details.note.text()
    dialog.details.rebuild.click()
    outcome()
    assert words() & {"marzipan", "gooseberry", "zorvaxine", "quillitol"} == {
        "marzipan",
        "gooseberry",
    }
    assert len(list(home.rglob("*.fkx"))) == 1


def test_an_index_is_named_and_given_a_language_by_keyboard(dialog, outcome, notes, qtbot):
    qtbot.keyClick(dialog.new, Qt.Key.Key_Return)
    qtbot.keyClicks(dialog.details.name, "<b>Briefe & Co")
    qtbot.keyClicks(dialog.details.language, "German")
    dialog.add_paths([notes], to_selected=True)
    outcome()
    [label] = index_registry.labels()
    assert (label.name, Index(label.path).language.code) == ("<b>Briefe & Co", "de")
    qtbot.keyClick(dialog.details.language, Qt.Key.Key_Down)
    assert dialog.details.note.text() == "Rebuild to change the language."
    dialog.details.rebuild.click()
    outcome()
    assert Index(index_registry.labels()[0].path).language.code == "el"


def test_a_handed_index_is_switched_and_deleted(dialog, outcome, make_index, qtbot, monkeypatch):
    handed = make_index("Purple turnips grow.")
    drop(dialog, handed)
    outcome()
    [label] = index_registry.labels()
    assert index_registry.active_indexes() == [ENGLISH_INDEX, label.path]
    with qtbot.waitSignal(dialog.jobs.changed):
        qtbot.keyClick(dialog.indexes, Qt.Key.Key_Space)
    assert index_registry.active_indexes() == [ENGLISH_INDEX]
    dialog.indexes.item(0).setCheckState(Qt.CheckState.Unchecked)
    assert dialog.indexes.item(0).checkState() == Qt.CheckState.Checked
    monkeypatch.setattr(safe_text, "ask", lambda _parent, _question, answer: answer)
    dialog.delete.click()
    assert (label.folder.exists(), handed.exists(), dialog.indexes.count()) == (False, True, 1)


def test_cancelling_leaves_nothing_behind(dialog, outcome, notes, home):
    (notes / "more").mkdir()
    dialog.add_paths([notes, notes / "more"])
    dialog.status.cancel.click()
    assert outcome().startswith("Cancelled")
    assert list((home / "indexes").iterdir()) == []


def test_a_failure_is_told_and_the_next_drop_still_counts(dialog, outcome, notes):
    (notes / "empty.txt").touch()
    drop(dialog, notes / "empty.txt")
    drop(dialog, notes / "monday.txt")
    failure, success = outcome().split("\n")
    assert failure.startswith("Found no words in")
    assert success.startswith("Ready")
    assert "zorvaxine" in words()


def test_a_child_that_dies_is_reported(dialog, outcome, notes):
    dialog.add_paths([notes])
    for child in multiprocessing.active_children():
        child.kill()
    assert "stopped unexpectedly" in outcome()


def test_report_and_evaluate(dialog, outcome, notes, tmp_path, monkeypatch):
    opened, page = [], tmp_path / "report.html"
    monkeypatch.setattr(file_choosing, "report_page", lambda _parent: page)
    monkeypatch.setattr(QDesktopServices, "openUrl", opened.append)
    (notes / "long.txt").write_text(
        "".join(f"Bed {n} slept well all night.\n\n" for n in range(200))
    )
    dialog.add_paths([notes])
    outcome()
    dialog.details.report.click()
    dialog.details.evaluate.click()
    answer = outcome().splitlines()[-1]
    assert answer.startswith("“Ward notes” saves ")
    assert "more keys in every 100 than English alone" in answer
    assert "rough guess" in answer
    dialog.status.show_tables.click()
    assert "With the collection" in dialog.findChild(TablesDialog).text.toPlainText()
    assert opened == [QUrl.fromLocalFile(page)]
    assert "zorvaxine" in page.read_text(encoding="utf-8")


def test_every_control_has_a_name_and_no_two_share_a_shortcut(dialog):
    ours = [dialog.indexes, *vars(dialog.details).values(), *vars(dialog.status).values()]
    for widget in ours:
        if isinstance(widget, QWidget) and widget is not dialog.details.note:
            assert widget is dialog.status.stage or widget.accessibleName() or widget.text()
    shortcuts = [button.shortcut().toString() for button in dialog.findChildren(QAbstractButton)]
    shortcuts = [*filter(None, shortcuts), "Alt+I", "Alt+N", "Alt+L", "Alt+F"]
    assert len(set(shortcuts)) == len(shortcuts)


OTHER_WINDOW = """
import sys
from pathlib import Path
from PySide6.QtCore import QCoreApplication
from fewkeys_desktop.jobs.queue import IndexJobQueue

qt = QCoreApplication([])
jobs = IndexJobQueue(qt)
jobs.told.connect(lambda succeeded, _: qt.exit(not succeeded))
jobs.add(sys.argv[1], [Path(sys.argv[2])], is_new=False)
print(flush=True)
sys.stdin.readline()
sys.exit(qt.exec())
"""


def test_two_processes_add_a_file_each_to_one_index(dialog, outcome, notes):
    key = index_registry.create("Ward", "en").key
    command = [sys.executable, "-c", OTHER_WINDOW, key, notes / "monday.txt"]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as other:
        other.stdout.readline()
        dialog.jobs.add(key, [notes / "tuesday.md"], is_new=False)
        other.stdin.close()
        assert "from 2 files" in outcome()
    assert other.returncode == 0
    assert {"zorvaxine", "quillitol"} <= words()


def test_the_command_erases_an_index_that_is_being_built(dialog, outcome, notes, home):
    dialog.add_paths([notes])
    assert main(["profile", "erase", "--yes"]) == 0
    outcome()
    assert [path for path in home.rglob("*") if path.is_file()] == []


def test_a_guessed_encoding_is_named_and_can_be_changed(dialog, outcome, tmp_path, monkeypatch):
    (path := tmp_path / "fr.txt").write_bytes("Le café est fermé à midi.".encode() + b"\xe9\n")
    drop(dialog, path)
    assert "which is a guess.\nIf letters come out wrong" in outcome()
    monkeypatch.setattr(QInputDialog, "getItem", lambda *_: ("UTF-8", True))
    dialog.details.files.setCurrentItem(dialog.details.files.topLevelItem(0))
    dialog.details.read_as.click()
    assert "a guess" not in outcome()
    assert "café" in words()


def test_a_model_is_known_under_any_name(dialog, outcome, tmp_path):
    (path := tmp_path / "model.lm").write_text("\\data\\\nngram 1=1\n\\1-grams:\n-1 cat\n\\end\\\n")
    drop(dialog, path)
    assert outcome() == "Added model.lm."


def test_a_new_index_shows_the_language_that_was_found(dialog, outcome, tmp_path):
    (path := tmp_path / "brief.txt").write_text("Ich habe heute keine Zeit, aber morgen komme ich.")
    drop(dialog, path)
    outcome()
    assert dialog.details.language.currentText() == "German"


def test_a_drop_counts_although_another_window_deleted_the_selected_index(dialog, outcome, notes):
    dialog.add_paths([notes / "monday.txt"])
    outcome()
    index_registry.erase_all()
    dialog.add_paths([notes / "tuesday.md"])
    assert outcome().startswith("Ready")
    assert "quillitol" in words()


def test_a_failure_is_still_shown_after_the_job_that_waited(dialog, outcome, notes, monkeypatch):
    monkeypatch.setattr(dialog, "parentWidget", lambda: Mock(isVisible=lambda: True))
    (empty := notes.parent / "Nothing yet").mkdir()
    dialog.add_paths([empty, notes])
    dialog.close()
    failure, *_, success = outcome().split("\n")
    assert "Nothing yet" in failure
    assert success.startswith("Ready")


def test_no_button_moves_when_the_outcome_appears(dialog, outcome, notes, qtbot):
    def place():
        qtbot.wait(10)
        return dialog.delete.mapTo(dialog, QPoint())

    before = place()
    dialog.add_paths([notes])
    assert outcome()
    assert place() == before
