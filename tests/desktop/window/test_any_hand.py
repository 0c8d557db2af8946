import gc

import pytest
from PySide6.QtCore import QEvent, QPoint, Qt, QTimer
from PySide6.QtGui import QCursor, QKeyEvent
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QAbstractButton, QApplication, QPushButton

from fewkeys.app.settings import Settings
from fewkeys.app.starting_points import STARTING_POINTS, changes_for, chosen
from fewkeys_assets import ENGLISH_INDEX
from fewkeys_desktop.access.controls import rows_of
from fewkeys_desktop.dialogs import access_changes
from fewkeys_desktop.dialogs.settings import SettingsDialog
from fewkeys_desktop.widgets import file_choosing


def key_of(person, name):
    return next(key for key in person.window.panel.keyboard.keys if key.name == name)


def taps(person, *names):
    for name in names:
        QTest.mouseClick(key_of(person, name), Qt.MouseButton.LeftButton)


def scans_to(person, name, is_whole=False):
    """By two switches, in whatever is in front."""
    switches = person.window.application.switches
    for _ in range(100):
        lit = [each.name.replace("&", "") for each in switches.lit()]
        is_there = name in lit if is_whole else any(each.startswith(name) for each in lit)
        QTest.keyClick(person.editor, Qt.Key.Key_Return if is_there else Qt.Key.Key_Space)
        if is_there and len(lit) == 1:
            QTest.qWait(20)
            return
    pytest.fail(f"{name} was never lit")


@pytest.mark.parametrize(
    ("keys", "text"),
    [
        ("hello. so i think", "Hello. So I think"),
        ("it costs 3.5 e.g. this", "It costs 3.5 e.g. this"),
        ("ann@example.com is it", "ann@example.com is it"),
        ("www.example.com ", "www.example.com "),
        ("iPhone", "iPhone"),
        ("a) one", "a) one"),
        ('"are you in?" she asked', '"Are you in?" she asked'),
        ("nHS staff", "NHS staff"),
        ("yes i'm here", "Yes I'm here"),
    ],
)
def test_typed_letters_get_their_capitals(launch, keys, text):
    [person] = launch(indexes=[ENGLISH_INDEX], capitalises=True)
    person.types(keys)
    assert person.text == f"{text}‸"


@pytest.mark.parametrize(("keys", "text"), [("h", "h‸"), ("So i ", "So i ‸"), ("he", "H‸")])
def test_backspace_straight_afterwards_takes_a_capital_back(launch, keys, text):
    [person] = launch(indexes=[ENGLISH_INDEX], capitalises=True)
    person.types(keys)
    person.presses("Backspace")
    assert person.text == text


def test_with_the_setting_off_no_letter_changes(launch):
    [person] = launch(capitalises=True, automatic_capitals=False)
    person.types("so i see")
    assert person.text == "so i see‸"


def test_the_keyboard_writes_and_edits(launch):
    [person] = launch(keyboard=True)
    taps(person, "Shift", "z", "o", "Accents", "ë", "Space", "Digits and marks", "4", "Letters")
    taps(person, "Space", "n", "o", "Delete word", "x", "Backspace", "Left")
    assert person.text == "Zoë 4‸ "
    assert all(key.accessibleName() for key in person.window.panel.keyboard.keys)


def test_a_click_that_slides_still_counts(launch):
    [person] = launch(keyboard=True)
    key = key_of(person, "g")
    QTest.mousePress(key, Qt.MouseButton.LeftButton)
    QTest.mouseRelease(key, Qt.MouseButton.LeftButton, pos=QPoint(-10, 5))
    assert person.text == "g‸"


def test_a_near_miss_leans_except_after_backspace(launch):
    [person] = launch(indexes=[ENGLISH_INDEX], keyboard=True, leaning=True)
    QApplication.processEvents()
    person.types("a q")
    key = key_of(person, "i")
    edge = QPoint(3, key.height() // 2)
    QTest.mouseClick(key, Qt.MouseButton.LeftButton, pos=edge)
    assert person.text == "a qu‸"
    taps(person, "Backspace")
    QTest.mouseClick(key, Qt.MouseButton.LeftButton, pos=edge)
    assert person.text == "a qi‸"


def test_a_held_key_can_type_once(launch):
    [person] = launch(ignore_repeat=True)
    for repeats in False, True, True:
        plain = Qt.KeyboardModifier.NoModifier
        press = QKeyEvent(QEvent.Type.KeyPress, Qt.Key.Key_A, plain, "a", repeats)
        QApplication.sendEvent(person.editor, press)
    assert person.text == "a‸"


def test_switches_reach_the_scanning_speed_through_the_menus(launch, qtbot):
    [person] = launch(keyboard=True, scanning="two")
    for name in "File", "Settings":
        scans_to(person, name)
    qtbot.waitUntil(lambda: QApplication.activeModalWidget() is not None)
    for name in "Keyboard", "Time for each step", "2 seconds", "Close":
        scans_to(person, name)
    assert (person.window.application.settings.scan_ms, person.text) == (2000, "‸")


@pytest.mark.parametrize("name", STARTING_POINTS)
def test_a_starting_point_can_be_left_again(person, name):
    application, before = person.window.application, person.window.application.settings
    for on in True, False:
        application.change_settings(**changes_for(name, on, application.settings))
        assert chosen(application.settings) == [name] * on
        person.window.grab()
    assert application.settings == before
    person.types("see you tom\t")
    assert person.text == "see you tomorrow ‸"


@pytest.mark.parametrize("place", ["above", "cursor"])
def test_suggestions_pick_wherever_they_sit(launch, place):
    [person] = launch(bar_place=place)
    person.types("see you tom")
    QApplication.processEvents()
    button = person.button("tomorrow")
    assert button.isVisible()
    person.clicks("tomorrow")
    assert person.text == "see you tomorrow ‸"


def test_line_spacing_moves_lines_apart(person):
    def second_line():
        QApplication.processEvents()
        return person.editor.cursorRect().top()

    person.starts_with("one\ntwo‸")
    usual = second_line()
    person.window.application.change_settings(line_spacing=200)
    assert second_line() > 1.5 * usual
    person.types("!")
    assert person.text == "one\ntwo!‸"


def test_the_welcome_shows_once(person):
    person.window.welcome()
    assert person.window.notice.isVisible()
    assert person.editor.hasFocus()
    person.window.notice.dismiss()
    person.window.welcome()
    assert not person.window.notice.isVisible()


def test_switches_save_a_new_text(launch, qtbot, monkeypatch, tmp_path):
    monkeypatch.setattr(file_choosing, "documents", lambda: tmp_path)
    [person] = launch(scanning="two")
    person.types("hi")
    QTimer.singleShot(300, lambda: scans_to(person, "Save"))
    person.window.file_controller.save()
    assert [each.read_text() for each in tmp_path.glob("*.txt")] == ["hi"]


def test_resting_saves_a_new_text(launch, qtbot, monkeypatch, tmp_path):
    def rest_on_save():
        rows = rows_of(QApplication.activeModalWidget())
        [save] = [each for row in rows for each in row if each.name == "&Save"]
        QCursor.setPos(save.widget.mapToGlobal(save.area.center()))

    monkeypatch.setattr(file_choosing, "documents", lambda: tmp_path)
    [person] = launch(dwell=True, dwell_ms=200)
    person.types("hi")
    QTimer.singleShot(300, rest_on_save)
    person.window.file_controller.save()
    assert [each.read_text() for each in tmp_path.glob("*.txt")] == ["hi"]


def test_starting_points_combine(person):
    dialog = SettingsDialog(person.window.application, person.window)
    for name in "One finger", "Tremor", "Spelling help", "One finger":
        dialog.starting_points[name].click()
    settings = person.window.application.settings
    assert (settings.ignore_repeat, settings.say_words, settings.bar_place) == (True, True, "below")
    lit = [name for name, button in dialog.starting_points.items() if button.isChecked()]
    assert lit == ["Tremor", "Spelling help"]


def test_switches_name_a_new_file(launch, monkeypatch, tmp_path):
    def name_it():
        try:
            for name in "Type on the screen", "Clear", "o", "x", "Done", "Save":
                scans_to(person, name, is_whole=True)
                gc.collect()  # PySide then gives up whatever nothing refers to
        finally:
            while dialog := QApplication.activeModalWidget():  # or a failure would wait for ever
                dialog.reject()

    monkeypatch.setattr(file_choosing, "documents", lambda: tmp_path)
    [person] = launch(scanning="two", keyboard=True)
    person.types("hi")
    QTimer.singleShot(300, name_it)
    person.window.file_controller.save()
    assert [(each.stem, each.read_text()) for each in tmp_path.glob("ox*")] == [("ox", "hi")]


def test_news_that_is_too_long_for_the_footer_shows_whole(person):
    footer, news = person.window.footer, "Sent to a program with a very long name indeed. " * 3
    footer.say(news)
    assert footer.overflow.isVisible()
    assert footer.overflow.text() == news
    assert person.window.page.rect().contains(footer.overflow.geometry())


def test_a_repeat_that_qt_has_not_marked_types_nothing(launch):
    [person] = launch(ignore_repeat=True)
    down, up = QEvent.Type.KeyPress, QEvent.Type.KeyRelease
    for kind, time in (down, 1), (up, 600), (down, 600), (up, 640), (down, 900):
        event = QKeyEvent(kind, Qt.Key.Key_B, Qt.KeyboardModifier.NoModifier, "b")
        event.setTimestamp(time)
        QApplication.sendEvent(person.editor, event)
    assert person.text == "bb‸"


@pytest.mark.parametrize(("is_ignored", "clicks"), [(True, 1), (False, 2)])
def test_a_doubled_click_can_count_once_on_any_button(launch, is_ignored, clicks):
    [person] = launch(ignore_second_click=is_ignored)
    window = person.window
    [button] = [
        each for each in window.footer.findChildren(QPushButton) if each.text() == "Copy all"
    ]
    counted = []
    button.clicked.connect(lambda: counted.append(True))
    for _ in range(2):
        place = button.mapTo(window, button.rect().center())
        QTest.mouseClick(window.windowHandle(), Qt.MouseButton.LeftButton, pos=place)
    assert len(counted) == clicks


def test_a_double_click_leaves_a_starting_point_on(person):
    dialog = SettingsDialog(person.window.application, person.window)
    dialog.show()
    button = dialog.starting_points["One finger"]
    QTest.mouseDClick(
        dialog.windowHandle(), Qt.MouseButton.LeftButton, pos=button.mapTo(dialog, QPoint(9, 9))
    )
    assert chosen(person.window.application.settings) == ["One finger"]


@pytest.mark.parametrize(("keys", "text"), [(".the end", ". The end"), (".pdf is", ".pdf is")])
def test_a_small_letter_after_a_pick_and_a_stop_begins_a_sentence(launch, keys, text):
    [person] = launch(capitalises=True)
    person.types("see you tom\t" + keys)
    assert person.text == f"See you tomorrow{text}‸"


@pytest.mark.parametrize("is_kept", [False, True])
def test_a_change_of_switch_goes_back_unless_it_can_be_kept(launch, qtbot, monkeypatch, is_kept):
    monkeypatch.setattr(access_changes, "SECONDS", 0.5)
    [person] = launch(scanning="two")
    application = person.window.application
    dialog = SettingsDialog(application, person.window)
    dialog.controls["switch_keys"].setCurrentText("F7 and F8")
    assert application.settings.switch_keys == "function"
    if is_kept:
        QTimer.singleShot(100, lambda: QApplication.activeModalWidget().buttons()[0].click())
    qtbot.wait(50)
    expected = "function" if is_kept else "space"
    assert application.settings.switch_keys == Settings.load().switch_keys == expected


def test_clicks_name_a_new_file(launch, monkeypatch, tmp_path):
    def click(name):
        dialog = QApplication.activeModalWidget()
        [button] = [
            each
            for each in dialog.findChildren(QAbstractButton)
            if each.isVisible()
            and name in (each.text().replace("&", ""), each.toolTip(), each.accessibleName())
        ]
        button.click()

    def name_it():
        try:
            for name in "Type on the screen", "Clear", "o", "x", "Done", "Save":
                gc.collect()
                click(name)
                QTest.qWait(20)
        finally:
            while dialog := QApplication.activeModalWidget():
                dialog.reject()

    monkeypatch.setattr(file_choosing, "documents", lambda: tmp_path)
    [person] = launch(keyboard=True)
    person.types("hi")
    QTimer.singleShot(300, name_it)
    person.window.file_controller.save()
    assert (tmp_path / "ox.txt").read_text() == "hi"
