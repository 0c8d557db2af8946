import pytest
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QMenu

ESSAY = "My frend said that we should of gone. We will go tomorow with Tadhg."


@pytest.fixture
def person(launch):
    return launch(indexes=None)[0]


@pytest.fixture
def marked(person, qtbot):
    def marked():
        qtbot.waitUntil(lambda: not person.window.marks.is_busy)
        return [person.editor.text[each.start : each.end] for each in person.window.marks.shown]

    return marked


@pytest.fixture
def selected(person, qtbot):
    def selected():
        qtbot.waitUntil(lambda: not person.window.marks.is_busy)
        return person.editor.textCursor().selectedText()

    return selected


def menu_at(person, position):
    person.window.mender.fill(menu := QMenu(person.window), position)
    return menu


def test_a_word_is_marked_once_it_is_finished_and_nothing_changes(person, marked):
    person.types("My frend")
    assert marked() == []
    person.types(" should of ")
    assert marked() == ["frend"]
    person.types("gone.")
    assert (marked(), person.text) == (["frend", "of"], "My frend should of gone.‸")


def test_marks_move_with_their_words_and_go_when_those_change(person, marked):
    person.starts_with(f"‸{ESSAY}")
    assert marked() == ["frend", "of", "tomorow"]
    person.types("😀 ")
    assert [each.start for each in person.window.marks.shown][:1] == [5]
    person.editor.select(7, 7)
    person.types("i")
    assert len(person.window.marks.shown) == 2
    assert marked() == ["of", "tomorow"]


def test_each_pick_mends_one_and_moves_on_and_the_cursor_comes_back(person, selected):
    person.starts_with(f"{ESSAY}‸")
    person.presses("Ctrl+;")
    for written, fix in ("frend", "friend"), ("of", "have"), ("tomorow", "tomorrow"):
        assert (selected(), person.offered[0]) == (written, fix)
        person.presses("F1")
    assert selected() == ""
    assert (
        person.text == "My friend said that we should have gone. We will go tomorrow with Tadhg.‸"
    )
    person.presses("Ctrl+Z")
    assert "tomorow" in person.text


def test_picks_too_many_or_too_soon_write_nothing(person, selected):
    person.starts_with("‸My frend is nice.")
    person.presses("Ctrl+;")
    assert selected() == "frend"
    person.presses("F1", "F1")
    assert selected() == ""
    person.presses("F1")
    assert person.text == "‸My friend is nice."
    person.types("So ")
    person.presses("F1")
    assert len(person.text.split()) == 6


def test_one_can_be_skipped_ignored_or_kept(person, selected, marked):
    person.starts_with(f"‸{ESSAY}")
    for key, then in (
        ("Ctrl+;", "frend"),
        ("Ctrl+;", "of"),
        ("Ctrl+I", "tomorow"),
        ("Ctrl+Shift+D", "frend"),
    ):
        person.presses(key)
        assert selected() == then
    person.presses("Esc")
    assert (person.text, marked()) == (f"‸{ESSAY}", ["frend"])
    assert person.window.application.engine.profile.keeps("tomorow")


def test_a_right_click_has_the_same(person, marked):
    person.starts_with(f"{ESSAY}‸")
    marked()
    entries = [each.text() for each in menu_at(person, 5).actions() if each.text()]
    assert (entries[0], entries[-2:]) == ("friend", ["&Ignore", "Add to &My words"])
    person.chooses(menu_at(person, 5), "friend")
    assert person.text == f"{ESSAY.replace('frend', 'friend')}‸"
    person.chooses(menu_at(person, ESSAY.index("tomorow") + 2), "Ignore")
    assert marked() == ["of"]


def test_marks_can_be_switched_off_and_the_next_mistake_is_still_found(person, marked, selected):
    person.starts_with(f"‸{ESSAY}")
    person.window.application.change_settings(marks=False)
    assert marked() == []
    person.presses("Ctrl+;")
    assert selected() == "frend"


def test_only_what_is_in_view_is_checked_and_the_rest_can_be_reached(person, marked, selected):
    person.starts_with("‸" + "It was a fine day.\n" * 900 + "My frend came.")
    assert marked() == []
    person.presses("Ctrl+;")
    assert (selected(), marked()) == ("frend", ["frend"])


def test_a_word_that_sounds_like_another_has_a_hint(person):
    person.types("We went to thei")
    assert "As in their house" in person.button("their").accessibleDescription()


class TestSpeech:
    TEXT = "It rained 😀 all day. We stayed in. Then we ate."

    def highlighted(self, person):
        return [each.cursor.selectedText() for each in person.editor.extraSelections()]

    def test_it_reads_on_from_the_cursors_sentence_and_shows_the_word(self, person, voice):
        person.starts_with(self.TEXT.replace("stay", "st‸ay"))
        person.presses("Ctrl+R")
        voice.reaches(1)
        assert self.highlighted(person) == ["stayed"]
        voice.goes_on()
        voice.goes_on()
        assert (voice.said, self.highlighted(person)) == (["We stayed in.", "Then we ate."], [])
        assert not person.window.menus.actions["read aloud"].isChecked()

    @pytest.mark.parametrize("end", ["", " ", "\n\n"])
    def test_at_the_end_it_reads_the_last_sentence(self, person, voice, end):
        person.starts_with(f"{self.TEXT}{end}‸")
        person.presses("Ctrl+R")
        assert voice.said == ["Then we ate."]

    @pytest.mark.parametrize("key", ["Ctrl+R", "Esc", "x"])
    def test_it_reads_the_selection_until_it_is_stopped(self, person, voice, key):
        person.starts_with(f"‸{self.TEXT}")
        person.editor.select(3, 15)
        person.presses("Ctrl+R")
        voice.reaches(2)
        assert (voice.said, self.highlighted(person)) == (["rained 😀 all"], ["all"])
        person.presses(key)
        assert (voice.utterance, self.highlighted(person)) == (None, [])

    @pytest.mark.parametrize(
        ("settings", "said"),
        [
            ({}, []),
            ({"say_words": True}, ["Ask", "Dr", "Lee", "tomorrow", "It's", "3", "5"]),
            ({"say_sentences": True}, ["Ask Dr. Lee tomorrow?", "It's 3.5"]),
        ],
    )
    def test_words_and_sentences_are_said_only_if_asked_for(self, person, voice, settings, said):
        person.window.application.change_settings(**settings)
        person.types("Ask Dr. Lee tomorr\t? It's 3.5\n")
        assert voice.said == said

    def test_a_suggestion_is_said_when_pointed_at_or_asked_for(self, person, voice, qtbot):
        person.window.application.change_settings(say_suggestions=True, suggestion_count=1)
        person.types("We went to thei")
        person.presses("Ctrl+Shift+R")
        QTest.mouseMove(person.editor)
        QTest.mouseMove(person.button("their"))
        qtbot.waitUntil(lambda: voice.said == ["their, as in their house"] * 2)

    def test_a_voice_is_chosen_in_settings(self, person, voice, qtbot):
        from fewkeys_desktop.dialogs.settings import SettingsDialog

        dialog = SettingsDialog(person.window.application, person.window)
        dialog._tabs.setCurrentIndex(5)
        qtbot.waitUntil(lambda: dialog.controls["voice"].count() == 2)
        dialog.controls["voice"].setCurrentIndex(1)
        person.window.application.speaker.say("Hello")
        assert voice.utterance.voice == "Ada"
