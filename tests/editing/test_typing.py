"""The typing rules, in a field that shows all its text and in one that shows snapshots."""

from dataclasses import replace

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from fewkeys import FewkeysError
from fewkeys.editing.input_logic import BOOST_TIMEOUT

EARLIER = "It has been a long week, and there is a great deal to tell you about all of it. "


@pytest.mark.parametrize("earlier", ["", EARLIER], ids=["short", "long"])
@pytest.mark.parametrize(
    ("start", "typed", "word", "then", "result"),
    [
        ("We shouldn'‸", "", "shouldn't", "", "We shouldn't ‸"),
        ("We shouldn‸", "’", "shouldn’t", "", "We shouldn’t ‸"),
        ('It was "close‸', "", "closed", "", 'It was "closed ‸'),
        ("A rain-soa‸", "", "soaked", "", "A rain-soaked ‸"),
        ("Are you rea‸", "", "ready", "?", "Are you ready?‸"),
        ("Are you rea‸", "", "ready", " ?", "Are you ready ?‸"),
        ("Are you rea‸", "", "ready", "…", "Are you ready…‸"),
        ("Are you rea‸", "", "ready", "\n", "Are you ready\n‸"),
        ("Are you rea‸", "", "ready", "?Go", "Are you ready? Go‸"),
        ("Are you rea‸", "", "ready", "- or", "Are you ready - or‸"),
        ('Press "ente‸', "", "enter", '"', 'Press "enter"‸'),
        ("See you tom‸", "", "tomorrow", " at", "See you tomorrow at‸"),
        ("See you tomo‸row", "", "tomorrow", "", "See you tomorrow ‸"),
        ("A ‸boat", "woode", "wooden", "", "A wooden ‸boat"),
        ("Cafe\u0301 libr‸", "", "library", "", "Cafe\u0301 library ‸"),
        ("It is decora‸", "", "decorated", "<<<ing", "It is decorating‸"),
    ],
)
def test_a_pick_and_the_keys_around_it(field, earlier, start, typed, word, then, result):
    page = field(earlier + start)
    page.types(typed)
    page.picks(word)
    page.types(then)
    assert str(page) == earlier + result


def test_a_space_is_no_longer_automatic_once_the_cursor_has_moved(field):
    page = field("Are you rea‸")
    page.picks("ready")
    page.selects(3, 3)
    page.selects(14, 14)
    page.types("?")
    assert str(page) == "Are you ready ?‸"


def test_a_pick_replaces_the_selected_word(field):
    page = field("the ‸libary is")
    page.selects(11, 4)
    page.picks("library")
    assert str(page) == "the library ‸is"


def test_keys_saved_are_counted_and_undone(field):
    page = field("See you tom‸")
    page.picks("tomorrow")
    assert page.logic.keys_saved == 5
    page.logic.undo()
    assert (str(page), page.logic.keys_saved) == ("See you tom‸", 0)
    page.picks("tomorrow")
    page.types(" ")
    assert (str(page), page.logic.keys_saved) == ("See you tomorrow ‸", 4)


def test_a_pick_is_made_on_the_text_as_it_now_is_or_not_at_all(field):
    page = field("See you tom‸")
    page.text, page.cursor, page.anchor = "See you tomo", 12, 12
    page.logic.pick("tomorrow")
    assert str(page) == "See you tomorrow ‸"
    page.text, page.cursor, page.anchor = "Good lu", 7, 7
    page.logic.pick(page.offered[0])
    assert str(page) == "Good lu‸"


def test_words_are_learned_once_the_keys_rest(field, engine):
    page = field(EARLIER + "‸")
    page.types("Ask Siobhan today")
    page.waits(2)
    assert engine.profile.words.words == []
    page.waits(10)
    assert engine.profile.words.words == ["ask", "Siobhan"]
    assert page.timers == []


def test_what_arrives_at_once_is_not_learned(field, engine):
    page = field()
    page.changes(0, 0, "Ask Siobhan today ")
    page.logic.learn_all()
    assert engine.profile.words.words == []


@pytest.mark.parametrize("how", ["private", "learning off"])
def test_what_was_not_to_be_learned_never_is(field, engine, how):
    page = field()
    for on in True, False:
        if how == "private":
            page.logic.set_private(on)
        else:
            engine.settings = replace(engine.settings, learning=not on)
        if on:
            page.types("Ask Zorvax")
            page.picks("Zorvax")
    page.types("today ")
    page.logic.learn_all()
    assert engine.profile.words.words == ["today"]


def test_a_name_is_remembered_after_it_has_left_the_snapshot(field):
    page = field()
    page.types(f"We met Quorvath. {EARLIER * 2}I told Quo")
    assert "Quorvath" in page.offered


def test_nothing_is_left_of_a_text_that_was_sent(field):
    page = field()
    page.types(f"We met Quorvath. {EARLIER * 2}")
    page.changes(0, len(page.text), "")
    page.types("I told Quo")
    assert "Quorvath" not in page.offered


steps = st.lists(st.sampled_from(["a", "ha ", "<", "<<<", ",", "\n", 0, 1, (-7,), (-70,), (30,)]))


@settings(suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(st.sampled_from(["", EARLIER * 3, "ha " * 60]), steps)
def test_snapshots_and_the_whole_text_are_edited_alike(english, open_field, start, steps):
    whole, clipped = (open_field(english, start + "‸", window) for window in (None, 60))
    for step in steps:
        shared = [word for word in whole.offered if word in clipped.offered]
        for page in whole, clipped:
            if isinstance(step, str):
                page.types(step)
            elif isinstance(step, tuple):
                page.selects(*[min(max(page.cursor + step[0], 0), len(page.text))] * 2)
            elif step < len(shared):
                page.picks(shared[step])
        assert str(clipped) == str(whole)


class TestWhileBoostWorks:
    @pytest.fixture
    def answers(self, engine, monkeypatch):
        """Each word's start waits, until its answer is called."""
        answers = []

        def await_boost(on_answer):
            is_first = not answers or answers[-1][0] != engine._latest.text
            answers.append((engine._latest.text, on_answer))
            return is_first and engine._latest.text.endswith(" ")

        monkeypatch.setattr(engine, "await_boost", await_boost)
        return answers

    def test_the_key_shows_at_once_and_the_suggestions_with_the_answer(self, answers, field):
        page = field("Thank‸")
        earlier = page.offered
        page.types(" ")
        answers[-2][1]()
        page.waits(0)
        assert (str(page), page.offered) == ("Thank ‸", earlier)
        answers[-1][1]()
        page.waits(0)
        assert page.offered[0] == "you"

    def test_a_late_answer_changes_nothing(self, answers, field):
        page = field("Thank‸")
        page.types(" ")
        page.waits(BOOST_TIMEOUT)
        assert page.offered[0] == "you"
        page.offered = None
        answers[-1][1]()
        page.waits(0)
        assert page.offered is None

    def test_a_pick_never_applies_a_stale_edit(self, answers, field):
        page = field("Thank you very mu‸")
        page.picks("much")
        page.picks("much")
        assert str(page) == "Thank you very much ‸"


def test_boost_reads_each_word_about_once_from_snapshots(boosted, open_field, monkeypatch):
    from fewkeys.boost.network import Network
    from tests.accuracy.test_floors import MESSAGES

    text, read, run = " ".join(MESSAGES)[:2400], [], Network.run
    page = open_field(boosted, text[:500] + "‸", window=400)

    def counting(network, memory, tokens, *rest, **options):
        read.extend(tokens)
        return run(network, memory, tokens, *rest, **options)

    monkeypatch.setattr(Network, "run", counting)
    page.types(text[500:])
    assert len(read) <= 5 * len(text[500:].split())


@pytest.mark.parametrize(
    ("start", "typed", "word", "result"),
    [
        ("We can ‸at plan B", "loo", "look", "We can look ‸at plan B"),
        ("I said ‸at noon", "th", "that", "I said that ‸at noon"),
        ("Please ‸zorvax it", "jus", "just", "Please just ‸zorvax it"),
        ("We can ‸at it", "loox<", "look", "We can look ‸at it"),
        ("We can see ‸at it", "<<<<loo", "look", "We can look ‸at it"),
        ("Can you ‸elp", "h", "help", "Can you help ‸"),
        ("We go to ‸gether", "<", "together", "We go together ‸"),
        ("A free sos‸iety", "", "society", "A free society ‸"),
        ("Come earli‸ar, please", "", "earlier", "Come earlier‸, please"),
        ("It is n‸esesary to", "", "necessary", "It is necessary ‸to"),
        ("My freind‸'s car", "", "friend", "My friend‸'s car"),
        ("My fr‸eind’s car", "", "friend", "My friend‸’s car"),
        ("My ‸", "freind's", "friend's", "My friend's ‸"),
    ],
)
def test_a_pick_takes_its_own_word_whole_and_no_other(field, start, typed, word, result):
    page = field(start)
    page.types(typed)
    page.picks(word)
    assert str(page) == result


def test_letters_typed_before_a_word_stay_apart_from_it_under_a_click(field):
    page = field("We can ‸at it")
    page.types("lokk")
    page.selects(9, 9)
    page.picks("look")
    assert str(page) == "We can look ‸at it"


@pytest.mark.parametrize("typed", ["my parents'", "the plumber's", "my mother's", "ask Tadhg's"])
def test_the_first_suggestion_keeps_an_apostrophe(field, engine, typed):
    engine.profile.add_word("Tadhg")
    page = field()
    page.types(typed)
    page.picks(page.offered[0])
    assert page.text.startswith(typed + " ")


def test_an_added_name_gets_its_possessive(field, engine):
    engine.profile.add_word("Tadhg")
    page = field("This is Tadhg‸")
    page.types("'")
    assert page.offered[0] == "Tadhg's"


words = st.sampled_from(["at", "he", "is", "the", "Ann", "teh", "zorvax", "café", "don't", "it's"])


@settings(suppress_health_check=[HealthCheck.function_scoped_fixture], max_examples=300)
@given(st.lists(words, min_size=2, max_size=5), st.data(), st.text("athw", max_size=3))
def test_a_pick_changes_nothing_outside_its_own_word(english, open_field, text, data, typed):
    at = data.draw(st.integers(0, len(text) - 1))
    depth = 0 if typed else data.draw(st.integers(0, len(text[at])))
    before, after = text[:at], text[at + bool(depth) :]
    page = open_field(
        english, " ".join([*before, f"{text[at][:depth]}‸{text[at][depth:]}", *text[at + 1 :]])
    )
    page.types(typed)
    word = data.draw(st.sampled_from(page.offered))
    page.picks(word)
    if (
        word.lower() != (typed + text[at]).lower() or depth
    ):  # else it supplied a missing first letter
        assert page.text.split()[: len(before)] == before
        assert page.text.split()[::-1][: len(after)] == after[::-1]
        assert len(page.text.split()) == len(before) + len(word.split()) + len(after)


def test_a_misspelling_is_kept_only_when_the_person_says_so(field, engine):
    page = field()
    page.types("We had enuf")
    assert page.offered[0] == "enough"
    assert ("enuf" in page.offered) != (page.logic.spelling_to_keep() == "enuf")
    page.types(". ")
    page.logic.learn_all()
    assert page.logic.spelling_to_keep() == "enuf"
    assert page.logic.keep_spelling() == "enuf"
    assert page.logic.spelling_to_keep() == ""
    page.types("It is enu")
    assert "enuf" in page.offered


def test_a_password_is_not_kept_even_when_asked(field, engine):
    page = field()
    page.types("my password is zorvaxine")
    with pytest.raises(FewkeysError, match="password"):
        page.logic.keep_spelling()
    page.picks("zorvaxine")
    page.logic.learn_all()
    assert (page.text, engine.profile.words.words) == ("my password is zorvaxine ", [])


def test_an_unfinished_word_is_not_learned_when_my_words_is_opened(field, engine):
    page = field()
    page.types("I am physioth")
    page.logic.learn_finished()
    assert engine.profile.words.words == ["am", "I"]


def test_private_text_feeds_no_source_afterwards(field):
    page, fresh = field(), field("I was diagnosed with ‸")
    page.logic.set_private(True)
    page.types("I was diagnosed with chlamydia. ")
    page.logic.set_private(False)
    page.types("I was diagnosed with ")
    assert page.offered == fresh.offered
    page.types("ch")
    assert "chlamydia" not in page.offered


def test_the_next_word_outlasts_a_mend_inside_the_inserted_one(field):
    page = field("We can ‸at plan B")
    page.types("lok")
    page.selects(9, 9)
    page.types("o")
    page.selects(11, 11)
    page.picks("look")
    assert str(page) == "We can look ‸at plan B"
