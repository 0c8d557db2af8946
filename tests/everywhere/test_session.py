from collections import deque
from dataclasses import replace

import pytest

from fewkeys import Engine, FewkeysError
from fewkeys.app.settings import Settings
from fewkeys.everywhere.backend import Role
from fewkeys.everywhere.hotkeys import pick_keys
from fewkeys.everywhere.session import Session


class Person:
    """Types in the other program. It is the view, and a worker whose jobs run when told to."""

    def __init__(self, engine, other):
        self.engine, self.other = engine, other
        self.offered, self.told, self.heard, self.on_change = [], [], [], None
        self.waiting = deque()
        self.post = self.waiting.append
        self.session = Session(engine, self, other, self)
        self.session.start(self.told.append)
        self.waits()

    def submit(self, job, done=lambda result: None, failed=None):
        def run():
            try:
                result = job(self.other)
                self.post(lambda: done(result))
            except FewkeysError as error:
                failed(str(error))

        self.post(run)

    def show_suggestions(self, suggestions, caret):
        self.offered = [each.text for each in suggestions]

    def show_focus(self, focus):
        pass

    def press(self, slot):
        self.session.pick(self.offered[slot])

    def say_suggestions(self):
        self.heard.append(self.offered)

    def echo(self, word, sentence):
        self.heard.append(sentence or word)

    def tell(self, problem):
        self.told.append(problem)

    def call_later(self, seconds, action):
        pass

    def waits(self):
        if self.on_change:
            self.post(self.on_change)
        while self.waiting:
            self.waiting.popleft()()

    def sees(self, marked):
        self.other.shows(marked)
        self.waits()

    def types(self, keys):
        for key in keys:
            self.other.before += key
            self.waits()

    def picks(self, word, meanwhile=lambda: None, steps_first=0):
        assert word in self.offered
        self.session.pick(word)
        for _ in range(steps_first):
            self.waiting.popleft()()
        meanwhile()
        self.waits()

    def sets(self, **changes):
        self.engine.settings = replace(self.engine.settings, **changes)
        self.session.refresh()
        self.waits()


@pytest.fixture
def person(other):
    with Engine() as engine:
        yield Person(engine, other)


@pytest.mark.parametrize(
    ("text", "word", "result", "sent"),
    [
        ("See you tomor‸", "tomorrow", "See you tomorrow ‸", ["row "]),
        ("I recieve‸", "receive", "I receive ‸", [(4, 0), "eive "]),
        ("I rec‸ieve, too", "receive", "I receive‸, too", [(0, 4), "eive"]),
        ("Go 😀 tomor‸ then", "tomorrow", "Go 😀 tomorrow ‸then", [(0, 1), "row "]),
    ],
)
def test_a_pick_changes_no_more_than_it_must(person, other, text, word, result, sent):
    person.sees(text)
    person.picks(word)
    assert (str(other), other.sent, person.told) == (result, sent, [])


@pytest.mark.parametrize(
    ("keys", "result"), [(",w", ", w"), (", w", ", w"), (" w", " w"), ("\nW", " \nW")]
)
def test_punctuation_takes_the_automatic_space_but_enter_is_never_sent(person, other, keys, result):
    person.types("See you tomor")
    person.picks("tomorrow")
    person.types(keys)
    assert other.before == "See you tomorrow" + result
    assert not any("\n" in each for each in other.sent)


def test_a_letter_that_was_late_to_show_gets_the_words_present_edit(person, other):
    person.types("See you tomo")
    person.picks("tomorrow", lambda: other.shows("See you tomor‸"))
    assert str(other) == "See you tomorrow ‸"


@pytest.mark.parametrize("steps_first", [0, 2], ids=["before the reading", "before the edit"])
@pytest.mark.parametrize(
    "change",
    [
        {"before": "Something else "},
        {"field": 2},
        {"role": Role.PASSWORD},
        {"is_frozen": True},
        {"is_held": True},
        {"on_the_way": "x"},
    ],
)
def test_no_key_is_sent_unless_all_is_as_it_was_seen(person, other, change, steps_first):
    person.types("See you tomor")
    person.picks("tomorrow", lambda: vars(other).update(change), steps_first)
    assert other.sent == []


def test_a_wrong_result_is_told_and_never_tried_again(person, other, monkeypatch):
    monkeypatch.setattr(other, "write", other.sent.append)
    person.types("See you tomor")
    person.picks("tomorrow")
    assert other.sent == ["row "]
    assert person.told == ["Mail did not take that as expected: check your last word"]
    assert person.offered[0] == "tomorrow"


def test_a_word_processors_own_capital_is_no_wrong_result(person, other, monkeypatch):
    monkeypatch.setattr(other, "write", lambda text: other.shows("Well—Tomorrow ‸"))
    person.types("well--tomor")
    person.picks("tomorrow")
    assert person.told == []


def test_letters_with_combining_accents_are_not_erased(person, other):
    person.types("I re\u0301cieve")
    person.picks("receive")
    assert other.sent == []
    assert "cannot be changed safely" in person.told[0]


def test_a_snippet_of_several_lines_is_pasted(person, other):
    person.engine.profile.set_snippet("sg", "Love,\nSam")
    person.types("sg")
    person.picks("Love,\nSam")
    assert (other.before, other.sent, other.copied) == ("Love,\nSam ", [(2, 0)], "copied before")


def test_the_pick_keys_are_held_only_while_the_bar_shows(person, other):
    assert other.keys == ["F1", "F2", "F3", "Ctrl+Alt+Space"]
    person.sets(everywhere_keys="Ctrl+1", suggestion_count=2, pause_key="")
    assert other.keys == ["Ctrl+1", "Ctrl+2"]
    other.role = Role.LINE
    person.waits()
    assert (other.keys, person.offered) == ([], [])


def test_a_paused_or_excluded_program_is_not_read(person, other):
    other.pressed("Ctrl+Alt+Space")
    person.waits()
    assert not other.is_watched
    person.sets(everywhere_excluded=("Mail",))
    other.texts_read = 0
    other.pressed("Ctrl+Alt+Space")
    person.types("Hello")
    assert (other.is_watched, other.texts_read, person.offered) == (True, 0, [])
    person.sets(everywhere_excluded=())
    assert person.offered


@pytest.mark.parametrize("learns", [False, True])
def test_it_learns_only_where_it_was_told_to(person, learns):
    person.sets(everywhere_learning=("Mail",) if learns else ("Chat",))
    person.types("We met Zorblax and Quendrith")
    person.picks("Quendrith")
    person.sees("‸")  # the message has been sent
    assert person.engine.knows("Zorblax") == person.engine.knows("Quendrith") == learns


def test_nor_while_a_window_is_private(person):
    person.session.is_private = True
    person.sets(everywhere_learning=("Mail",))
    person.types("We met Zorblax today")
    person.sees("‸")
    assert not person.engine.knows("Zorblax")


def test_earlier_messages_are_context_in_the_same_program_alone(person, other):
    person.types("We met Zorblax today. My password is Zumbrota")
    person.sees("‸")
    person.types("And Z")
    assert "Zorblax" in person.offered
    assert "Zumbrota" not in person.offered
    other.program, other.field = "Chat", 2
    person.sees("And Z‸")
    assert "Zorblax" not in person.offered


def test_words_sentences_and_suggestions_can_be_heard(person, other):
    person.sets(say_suggestions=True)
    person.types("See tomor")
    person.picks("tomorrow")
    person.types(".")
    other.pressed("Ctrl+Shift+R")
    person.waits()
    assert person.heard == ["See", "tomorrow", "See tomorrow.", person.offered]


def test_closing_lets_go_of_everything(person, other):
    person.session.close()
    person.waits()
    assert (other.keys, other.is_watched, person.offered) == ([], False, [])


def test_f5_never_picks_as_it_would_reload_a_page():
    assert pick_keys(Settings(suggestion_count=6), with_next_word=True) == ["F1", "F2", "F3", "F4"]
    assert len(pick_keys(Settings(suggestion_count=6, everywhere_keys="F6"))) == 6
