import threading
from types import SimpleNamespace

import pytest
from PySide6.QtCore import QEvent, Qt
from PySide6.QtGui import QCursor, QKeyEvent
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QPushButton

from fewkeys.app.settings import Settings
from fewkeys.editing import input_logic
from fewkeys.text.edits import Edit, Suggestion
from fewkeys_desktop.bar import bar as suggestion_bar
from fewkeys_desktop.bar import pick_keys


@pytest.mark.parametrize(
    ("key", "slot", "settings"),
    [
        ("Tab", 0, {}),
        ("F2", 1, {}),
        ("Alt+3", 2, {}),
        ("F9", 8, {"suggestion_count": 9}),
        ("Ctrl+2", 1, {"control_digits_pick": True}),
        ("Num+2", 1, {"keypad_picks": True}),
    ],
)
def test_keys_pick(launch, key, slot, settings):
    [person] = launch(**settings)
    word = person.offered[slot]
    person.presses(key)
    assert person.text == f"{word} ‸"
    assert person.editor.hasFocus()


def test_keys_that_are_off_or_have_no_button_pick_nothing(launch):
    [person] = launch(function_keys_pick=False, tab_picks=False)
    person.presses("F1", "Ctrl+1", "Tab")
    assert person.text == "‸"


def test_a_held_key_picks_once(person):
    for repeats in False, True, True:
        press = QKeyEvent(QEvent.Type.KeyPress, Qt.Key.Key_F1, Qt.KeyboardModifier(0), "", repeats)
        QApplication.sendEvent(person.editor, press)
    assert len(person.editor.text.split()) == 1


def test_the_keyboard_reaches_every_control_and_comes_back(person):
    person.presses("Ctrl+Tab")
    reached = []
    while not person.editor.hasFocus():
        reached.append(person.window.focusWidget())
        person.presses("Tab")
    assert set(reached) == {b for b in person.window.findChildren(QPushButton) if b.isVisible()}
    assert all(button.accessibleName() or button.text() for button in reached)
    word = person.offered[1]
    person.presses("Ctrl+Tab", "Tab", "Return")
    assert (person.text, person.editor.hasFocus()) == (f"{word} ‸", True)


@pytest.mark.parametrize("count", [1, 3, 9])
def test_buttons_never_move_and_words_stay_text(launch, count):
    [person] = launch(suggestion_count=count)
    bar = person.window.bar
    QApplication.processEvents()
    places = [button.geometry() for button in bar.buttons]
    long = "R&D <b>" + "very" * 50
    bar.offer([Suggestion(long, Edit(0, 0, long), "snippet", 3)])
    person.window.grab()
    assert [button.geometry() for button in bar.buttons] == places
    assert bar.buttons[0].accessibleName() == long
    assert "R&amp;D &lt;b&gt;" in bar.buttons[0].toolTip()


def test_a_tremors_second_click_is_ignored(launch, monkeypatch):
    [person] = launch(ignore_second_click=True)
    for now, word in (10.0, "Thank"), (10.1, "you"):
        monkeypatch.setattr(suggestion_bar, "monotonic", lambda now=now: now)
        person.clicks(word)
    assert person.text == "Thank ‸"
    monkeypatch.setattr(suggestion_bar, "monotonic", lambda: 11.0)
    person.clicks("you")
    assert person.text == "Thank you ‸"


def test_resting_the_pointer_picks_once_until_it_leaves(launch, qtbot):
    [person] = launch(dwell=True, dwell_ms=30)
    for picks in 1, 2:
        for widget in person.editor, person.window.bar.buttons[0]:
            QCursor.setPos(widget.mapToGlobal(widget.rect().center()))
            qtbot.wait(60)
        qtbot.waitUntil(lambda picks=picks: len(person.editor.text.split()) == picks)
        qtbot.wait(150)
    assert len(person.editor.text.split()) == 2


def test_suggestions_are_announced_after_a_pause(launch, qtbot, monkeypatch):
    said = []
    monkeypatch.setattr(suggestion_bar, "announce", lambda _source, text: said.append(text))
    [person] = launch(announce=True, suggestion_count=1)
    person.types("see you tom")
    qtbot.waitUntil(lambda: said == ["1 tomorrow"])


def test_the_preview_is_painted_but_is_no_text(person):
    person.types("see you tom")
    person.editor.clearFocus()
    without = person.editor.grab().toImage()
    person.window.application.change_settings(preview=True)
    assert person.editor.grab().toImage() != without
    assert person.text == "see you tom‸"


def test_a_setting_takes_effect_at_once_and_lasts(person):
    person.presses("Ctrl+,")
    dialog = QApplication.activeModalWidget()
    dialog.controls["suggestion_count"].setCurrentText("5")
    dialog.controls["automatic_space"].click()
    dialog.controls["theme"].setCurrentText("High contrast")
    dialog.close()
    person.clicks("Thank")
    assert (person.text, len(person.offered)) == ("Thank‸", 5)
    assert QApplication.palette().base().color().name() == "#000000"
    assert Settings.load().suggestion_count == 5


class TestWhileBoostWorks:
    @pytest.fixture
    def callbacks(self, launch, monkeypatch):
        """Each word's start waits, until its callback is called."""
        monkeypatch.setattr(input_logic, "BOOST_TIMEOUT", 60)
        callbacks = []

        waited = set()

        def await_boost(engine, on_answer):
            callbacks.append(on_answer)
            is_first = (text := engine._latest.text) not in waited
            waited.add(text)
            return is_first and text.endswith(" ")

        monkeypatch.setattr("fewkeys.Engine.await_boost", await_boost)
        return callbacks

    @staticmethod
    def answer(callback):
        thread = threading.Thread(target=callback)
        thread.start()
        thread.join()
        QTest.qWait(5)

    def test_the_key_shows_at_once_and_the_buttons_with_the_answer(self, callbacks, person):
        person.types("Thank")
        earlier = person.offered
        person.types(" ")
        self.answer(callbacks[-2])
        assert (person.text, person.offered) == ("Thank ‸", earlier)
        self.answer(callbacks[-1])
        assert person.offered[0] == "you"

    def test_a_word_that_came_under_the_finger_is_not_picked(self, callbacks, person):
        person.types("Tha\t")
        button = person.window.bar.buttons[0]
        QTest.mousePress(button, Qt.MouseButton.LeftButton)
        self.answer(callbacks[-1])
        QTest.mouseRelease(button, Qt.MouseButton.LeftButton)
        assert person.text == "Thank ‸"


@pytest.mark.parametrize(
    ("platform", "key", "text", "scan_code", "slot"),
    [
        ("darwin", "2", "€", 0, None),
        ("darwin", "3", "#", 0, None),
        ("darwin", "@", "@", 0, None),
        ("linux", "2", "@", 11, None),
        ("linux", "&", "&", 10, 0),
        ("linux", "É", "é", 11, 1),
        ("linux", "Š", "š", 12, 2),
        ("linux", '"', '"', 0, 2),
        ("win32", "&", "&", 2, 0),
        ("linux", "&", "&", 48, None),
    ],
)
def test_alt_types_what_it_composes_and_picks_by_the_digit_row(
    person, monkeypatch, platform, key, text, scan_code, slot
):
    monkeypatch.setattr(pick_keys, "sys", SimpleNamespace(platform=platform))
    expected = text if slot is None else f"{person.offered[slot]} "
    alt = Qt.KeyboardModifier.AltModifier
    press = QKeyEvent(QEvent.Type.KeyPress, ord(key), alt, scan_code, 0, 0, text)
    QApplication.sendEvent(person.editor, press)
    assert person.editor.text == expected


class TestALongOffer:
    SENTENCE = "Thank you for the flowers, which are on the kitchen table beside the wooden boat."

    @pytest.fixture
    def person(self, launch):
        [person] = launch(phrases=True)
        person.window.application.engine.learn(f"{self.SENTENCE} " * 3)
        person.types("Thank ")
        return person

    @pytest.mark.parametrize("font_size", [16, 40])
    def test_is_shown_whole(self, person, font_size):
        person.window.application.change_settings(font_size=font_size)
        person.pauses()
        button = person.window.bar.buttons[-1]
        layout = button._laid_out()
        assert layout.text() == self.SENTENCE.removeprefix("Thank ")
        assert layout.boundingRect().height() < button.height()

    def test_is_taken_whole_or_a_word_at_a_time(self, person):
        person.presses("F4", "F4")
        assert person.text == "Thank you for ‸"
        person.presses("F3")
        assert person.text == f"{self.SENTENCE} ‸"
        person.types("See ")
        person.presses("F4")
        assert person.text == f"{self.SENTENCE} See ‸"
