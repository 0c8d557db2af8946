import pytest
from PySide6.QtCore import QMimeData, QPoint, Qt, QUrl
from PySide6.QtGui import QDragEnterEvent, QDropEvent
from PySide6.QtWidgets import QApplication, QFileDialog, QInputDialog

from fewkeys_desktop.dialogs.sources.dialog import SourcesDialog


@pytest.fixture
def note(tmp_path):
    path = tmp_path / "R&D.txt"
    path.write_bytes("\ufeffone\u00a0two\r\nthree\u2029\ufeff\nsee you ".encode())
    return path


@pytest.fixture
def names_file(monkeypatch):
    def name(path):
        for dialog in "getOpenFileName", "getSaveFileName":
            monkeypatch.setattr(QFileDialog, dialog, lambda *_: (str(path), ""))

    return name


def test_saving_changes_only_what_was_written(launch, note):
    before = note.read_bytes()
    [person] = launch(note)
    person.presses("Ctrl+End")
    person.types("tom\t.")
    assert person.window.isWindowModified()
    person.presses("Ctrl+S")
    assert note.read_bytes() == before + b"tomorrow."
    assert not person.window.isWindowModified()


def test_a_new_text_is_saved_and_found_among_the_recent(person, tmp_path, names_file):
    names_file(tmp_path / "new.txt")
    person.types("hello")
    person.presses("Ctrl+S", "Ctrl+N")
    assert person.text == "‸"
    person.window.menus.recent.aboutToShow.emit()
    person.window.menus.recent.actions()[0].trigger()
    assert person.text == "‸hello"


def test_a_file_that_is_not_there_yet_is_made_by_saving(launch, tmp_path):
    [person] = launch(tmp_path / "new.txt")
    person.types("hello")
    person.presses("Ctrl+S")
    assert (tmp_path / "new.txt").read_text() == "hello"


@pytest.mark.parametrize("key", ["Ctrl+N", "Ctrl+O", "Ctrl+Q"])
def test_changes_are_never_dropped_unasked(launch, boxes, note, names_file, key):
    [person] = launch(note)
    names_file(note)
    person.types("mine")
    person.presses(key)
    assert boxes.said == ["Save the changes to R&D.txt?"]
    assert person.text.startswith("mine‸")
    assert person.window.isVisible()


def test_a_failed_save_keeps_the_text(person, boxes, tmp_path, names_file):
    names_file(tmp_path / "gone/new.txt")
    person.types("hello")
    boxes.answers = ["Save"]
    person.presses("Ctrl+N")
    assert "cannot save" in boxes.said[-1]
    assert person.text == "hello‸"


def test_a_file_that_is_no_text_is_refused(person, boxes, small_index, names_file):
    names_file(small_index)
    person.types("hello")
    person.presses("Ctrl+O")
    assert [str(small_index) in line for line in boxes.said] == [True]
    assert person.text == "hello‸"


def test_another_programs_change_is_replaced_only_if_asked(launch, boxes, note):
    [person] = launch(note)
    note.write_text("theirs")
    person.presses("Ctrl+S")
    assert note.read_text() == "theirs"
    boxes.answers = ["Replace it"]
    person.presses("Ctrl+S")
    assert b"three" in note.read_bytes()


@pytest.fixture
def reopen_as(monkeypatch):
    def reopen(person, title):
        monkeypatch.setattr(QInputDialog, "getItem", lambda *_: (title, True))
        person.window.menus.actions["reopen as"].trigger()

    return reopen


def test_a_chosen_encoding_gives_way_when_the_person_agrees(launch, boxes, note, reopen_as):
    note.write_bytes("Le café est fermé à midi".encode("cp1252"))
    [person] = launch(note)
    reopen_as(person, "Windows-1252 (Western)")
    person.types("😀")
    boxes.answers = ["Save as UTF-8"]
    person.presses("Ctrl+S")
    assert note.read_bytes() == "😀Le café est fermé à midi".encode()


def test_a_guessed_encoding_gives_way_only_in_a_copy(launch, boxes, note, names_file):
    note.write_bytes(original := "Le café est fermé à midi".encode("cp1252"))
    [person] = launch(note)
    person.types("😀")
    for path in note, note.with_name("copy.txt"):
        names_file(path)
        boxes.answers = ["Save a copy as UTF-8"]
        person.presses("Ctrl+S")
    assert note.read_bytes() == original
    assert path.read_bytes() == "😀Le café est fermé à midi".encode()


def test_the_draft_of_a_reopened_file_is_saved_in_the_chosen_encoding(launch, note, reopen_as):
    note.write_bytes(original := "Le café est fermé à midi".encode() + b"\xe9\n")
    [person] = launch(note)
    assert "a guess. If letters look wrong, use File > Reopen as" in person.window.notice.text()
    reopen_as(person, "UTF-8")
    person.types("é ")
    person.window.autosaver.save_draft()
    person.window.autosaver.finish(keep_draft=True)
    person.window.hide()
    [person] = launch()
    assert person.text.startswith("é ‸Le café")
    person.presses("Ctrl+S")
    assert note.read_bytes() == "é ".encode() + original


def test_copy_and_clear_can_be_undone_and_spares_the_file(launch, note):
    note.write_text("see you")
    [person] = launch(note)
    person.presses("Ctrl+Return", "Ctrl+Return")
    assert (person.text, QApplication.clipboard().text()) == ("‸", "see you")
    assert person.window.file_controller.file is None
    person.presses("Ctrl+Z")
    assert person.editor.text == "see you"


def test_find_goes_round_in_both_directions(person):
    person.starts_with("‸😀 Cat, cat (a)")
    person.presses("Ctrl+F", "C", "A", "T")
    found = [person.editor.logic.selection]
    for key in "Return", "Return", "Shift+Return":
        person.presses(key)
        found.append(person.editor.logic.selection)
    assert found == [(2, 5), (7, 10), (2, 5), (7, 10)]
    person.presses("(")
    assert person.window.find_bar.outcome.text() == "Not found"
    person.presses("Esc")
    assert person.editor.hasFocus()
    assert person.editor.text == "😀 Cat, cat (a)"


def test_compact_mode_stays_on_top_and_gives_the_size_back(person):
    window = person.window
    window.resize(700, 500)
    window.toggle_compact()
    assert window.windowFlags() & Qt.WindowType.WindowStaysOnTopHint
    assert window.isVisible()
    assert window.height() < 300
    window.toggle_compact()
    assert (window.width(), window.height()) == (700, 500)


@pytest.mark.filterwarnings("ignore:.*QDragEnterEvent")  # its successor needs a later Qt
def test_dropped_files_go_to_sources(person, note, monkeypatch):
    added = []
    monkeypatch.setattr(SourcesDialog, "add_paths", lambda _dialog, paths: added.extend(paths))
    data = QMimeData()
    data.setUrls([QUrl.fromLocalFile(note)])
    how = Qt.DropAction.CopyAction, data, Qt.MouseButton.LeftButton, Qt.KeyboardModifier(0)
    for kind in QDragEnterEvent, QDropEvent:
        QApplication.sendEvent(person.window.windowHandle(), kind(QPoint(200, 200), *how))
    assert (added, person.text) == ([note], "‸")


def test_the_notice_of_a_guess_goes_with_its_file(launch, note):
    note.write_bytes("Le café est fermé à midi, déjà.".encode("cp1252"))
    window = launch(note)[0].window
    assert "a guess" in window.notice.text()
    window.file_controller.new()
    assert not window.notice.isVisible()


@pytest.mark.parametrize(
    ("typed", "saved"), [("Visit 9.12", "Visit 9.12.txt"), ("a.md", "a.md"), ("taken", "taken")]
)
def test_a_new_name_gets_an_ending_unless_that_is_in_use(
    person, tmp_path, names_file, typed, saved
):
    (tmp_path / "taken.txt").write_text("earlier")
    person.types("hi")
    names_file(tmp_path / typed)
    person.presses("Ctrl+S")
    assert (tmp_path / saved).read_text() == "hi"
    assert (tmp_path / "taken.txt").read_text() == "earlier"
