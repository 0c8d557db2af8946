"""What is learned and what is not, through the engine and its English index."""

from dataclasses import replace
from pathlib import Path

import pytest

from fewkeys import Engine
from fewkeys.profile.extraction import Observation, Observations
from fewkeys.text.document import Document
from fewkeys.text.edits import Edit, Suggestion


def offers(engine, before):
    return [suggestion.text for suggestion in engine.suggest(before)]


def learned(engine):
    return set(engine.profile.words.words)


def write(document, keys):
    """Type at the end of a document; `<` is Backspace."""
    for key in keys:
        end = len(document.text)
        document.replace(end - (key == "<"), end, key.strip("<"), typed=True)
    return document


def test_a_phrase_is_learned_across_case(engine):
    for _ in range(3):
        engine.learn("Purple turnips grow.")
    assert "turnips" in offers(engine, "I like purple ")
    assert learned(engine) == {"purple", "turnips", "grow"}


@pytest.mark.parametrize("name", ["Siobhan", "Oisín", "Tadhg", "Kesa", "McIlwraith", "O'Tuama"])
def test_a_name_is_learned_from_one_use_and_kept(engine, name):
    engine.learn_from(write(Document(), f"Dear {name},"))
    engine.close()
    with Engine() as later:
        assert name in offers(later, f"I spoke to {name[:3]}")


def test_a_few_learned_words_do_not_turn_up_everywhere(engine):
    before = offers(engine, "We went to ")
    engine.learn("Dear Siobhan,")
    assert offers(engine, "We went to ") == before


@pytest.mark.parametrize("had_settled", [False, True])
def test_a_mended_word_is_learned_in_place_of_the_first(engine, had_settled):
    document = write(Document(), "I enjoy pai")
    document.replace(8, 11, "painters ", typed=True)
    if had_settled:
        engine.learn_from(document)
    engine.learn_from(write(document, "<<<<ing."))
    assert learned(engine) == {"I", "enjoy", "painting"}
    assert "painters" not in offers(engine, "I enjoy ")


def test_a_word_counts_once_however_often_it_is_saved_or_retyped(engine):
    document = Document()
    for keys in "We met Siob", "han", ",", "<<n today", "":
        engine.learn_from(write(document, keys))
    words = engine.profile.data.words
    assert {word: words.use_of(word).times for word in words.rows} == dict.fromkeys(
        ["we", "met", "Siobhan", "today"], 1
    )


def test_clearing_the_text_takes_nothing_back(engine):
    document = write(Document(), "Siobhan came")
    engine.learn_from(document)
    document.replace(0, 12, "", typed=True)
    engine.learn_from(write(document, "Nobody came"))
    assert "Siobhan" in learned(engine)


def test_opened_and_pasted_words_are_not_stored_even_as_context(engine, stored):
    document = write(Document("Zorblax "), "likes ")
    document.replace(14, 14, "Quuxian", typed=False)
    engine.learn_from(write(document, ", apples"))
    engine.close()
    assert learned(engine) == {"likes", "apples"}
    assert b"zorblax" not in stored()
    assert b"quuxian" not in stored()


def test_one_misspelling_is_not_learned(engine):
    engine.learn("the kitchne")
    assert offers(engine, "the kitc")[0] == "kitchen"
    assert learned(engine) == {"the"}


def test_a_habitual_misspelling_is_offered_only_once_added(engine, stored):
    for _ in range(5):
        engine.learn("I will recieve it. Recieve this.")
    engine.profile.save()
    assert "receive" in offers(engine, "I will rec")
    assert "recieve" not in offers(engine, "I will reci")
    assert b"recieve" not in stored()
    engine.profile.add_word("recieve")
    assert "recieve" in offers(engine, "I will recie")


def test_picking_a_word_as_typed_teaches_it(engine):
    engine.picked(Suggestion("kitchne", Edit(4, 11, "kitchne "), "as typed", 7))
    engine.learn("my kitchne")
    assert "kitchne" in offers(engine, "my kitc")


def test_private_writing_is_never_stored_or_offered(engine, stored):
    document = write(Document(), "My friend ")
    document.private = True
    engine.learn_from(write(document, "zorvax "))
    document.private = False
    engine.learn_from(write(document, "is here. I saw "))
    offered = engine.suggest_in(write(document, "zor"), len(document.text))
    engine.profile.save()
    assert "zorvax" not in [suggestion.text for suggestion in offered]
    assert b"zorvax" not in stored() + document.draft_text().encode()


def test_a_recent_habit_outweighs_an_old_one(engine):
    for name in ["Bartholomew"] * 12 + ["Anastasia"] * 5:
        engine.learn(f"Warm wishes from {name}")
    assert offers(engine, "Warm wishes from ")[:2] == ["Anastasia", "Bartholomew"]


@pytest.mark.parametrize(
    ("text", "usual"),
    [
        ("Turnips grow. Turnips rot. Eat TURNIPS now.", "turnips"),
        ("Why Purple Turnips Grow Best Here", "turnips"),
        ('She said "Turnips are good"', "turnips"),
        ("I like zorblats. Zorblats grow. Zorblats rot. Eat ZORBLATS now.", "zorblats"),
        ("Zorblats grow. Zorblats rot. I like zorblats.", "zorblats"),
        ("WE ALL LIKE ZORBLATS", "zorblats"),
        ("I met Zorblats. CALL ZORBLATS NOW", "Zorblats"),
        ("I work at ZQL now", "ZQL"),
    ],
)
def test_sentence_starts_and_shouting_do_not_change_a_words_case(engine, text, usual):
    engine.learn(text)
    assert [word for word in learned(engine) if word.lower() == usual.lower()] == [usual]


@pytest.mark.parametrize(
    ("text", "secret"),
    [
        ("use hunter2 there", "hunter"),
        ("use Tr0ub4dor&horse there", "horse"),
        ("use blue$Falcon!sky there", "falcon"),
        ("use Falcon#sky there", "falcon"),
        ("use Falcon-2024! there", "falcon"),
        ("use xKqPzLmWv there", "xkqpz"),
        ("use qwrtzpsdfg there", "qwrtz"),
        ("use correct-horse-battery-staple there", "battery"),
        ("use XKCD-QWER-ZXAV there", "qwer"),
        ("use sk_live_abcdefGHIJ there", "abcdef"),
        ("use aGVsbGhello/worldQ== there", "world"),
        ("my password is marmalade, keep it", "marmalade"),
        ("the password for the bank is purple marmalade", "marmalade"),
        ("Password:\nmarmalade", "marmalade"),
        ("wifi key = marmalade", "marmalade"),
        ("password zorvax", "zorvax"),
        ("card 4111 1111 1111 1111 there", "4111"),
        ("write to zorvax.quux@example.org now", "zorvax"),
        ("see https://example.org/zorvax now", "zorvax"),
        ("I live at 221b Zorvax Street now", "zorvax"),
    ],
)
def test_secrets_are_never_stored(engine, stored, text, secret):
    engine.learn(f"Hello there.\n{text}")
    engine.close()
    assert b"hello" in stored()
    assert secret.encode() not in stored()


def test_ordinary_writing_is_not_taken_for_secrets(engine):
    engine.learn(
        "(Really?) My mother-in-law's “well-known” iPhone, and/or a 10-year plan—it's fine... "
        "Ask McAllister about JavaScriptCore; I forgot my passport again."
    )
    assert learned(engine) >= {
        *["really", "mother", "known", "iPhone", "or", "year", "plan", "fine"],
        *["McAllister", "JavaScriptCore", "passport", "again"],
    }


def test_a_blocked_word_is_offered_by_no_source_until_unblocked(engine):
    engine.learn("see you tomorrow")
    engine.profile.block("Tomorrow")
    assert not {"tomorrow", "tomorrow's"} & set(offers(engine, "Come tomorrow. See you tomo"))
    engine.profile.unblock("tomorrow")
    assert "tomorrow" in offers(engine, "See you tomo")


def test_a_forgotten_word_is_not_relearned_from_the_open_text(engine):
    document = write(Document(), "We met Zorblax today")
    engine.profile.forget("Zorblax")
    engine.learn_from(document)
    assert learned(engine) == {"we", "met", "today"}


def test_the_exact_abbreviations_snippet_comes_first(engine):
    for abbreviation, text in ("sg1", "Regards"), ("sg22", "Yours"), ("sg2", "Love,\nSam"):
        engine.profile.set_snippet(abbreviation, text)
    assert offers(engine, "sg2")[:2] == ["Love,\nSam", "Yours"]
    assert engine.suggest("Bye. sg2")[0].edit.apply("Bye. sg2").startswith("Bye. Love,\nSam")
    assert "Regards" not in offers(engine, "s")


@pytest.mark.parametrize(
    "text",
    [
        "the password will be X",
        "X is my password",
        "pasword: X",
        "wifi: X",
        "the wifi is zorvaxine",
        "login: anna / X",
        "I have changed the PIN. It is now X.",
        "Your memorable word?\n\nX",
        "recovery phrase\n1. apple\n2. pear\n3. X",
        "PurpleMarmaladeTeapot",
    ],
)
@pytest.mark.parametrize("secret", ["marmalade", "Zorvaxine"])
def test_no_path_stores_a_secret_however_slowly_it_is_typed(engine, stored, text, secret):
    text = f"Hello there.\n{text.replace('X', secret)}\n"
    engine.learn(text)
    document = Document()
    for key in text:
        write(document, key).settle()
        engine.learn_from(document, len(document.text))
        for suggestion in engine.suggest_in(document, len(document.text)):
            if suggestion.text.lower() == "zorvaxine":
                engine.picked(suggestion)
        if key == " ":
            engine.profile.save()
    engine.learn_from(document)
    engine.close()
    assert b"hello" in stored()
    assert b"marmalade" not in stored()
    assert b"zorvaxine" not in stored()


def test_a_password_that_is_picked_as_typed_is_not_stored(engine):
    (as_typed,) = [each for each in engine.suggest("my password is xKqPzLmWv") if each.typed == 9]
    engine.picked(as_typed)
    assert (as_typed.kind, learned(engine)) == ("as typed", set())


def test_with_learning_off_no_call_learns(engine):
    engine.settings = replace(engine.settings, learning=False)
    document = write(Document(), "Dear Siobhan, ")
    engine.learn(document.text)
    engine.learn_from(document)
    engine.settings = replace(engine.settings, learning=True)
    engine.learn_from(document)
    assert learned(engine) == set()


@pytest.mark.parametrize(
    "word", ["enuf", "furnicher", "informations", "goed", "eventhough", "thank's", "HOSPITLE"]
)
def test_a_word_with_a_plausible_correction_is_not_learned(engine, word):
    engine.learn(f"We had {word} there.")
    assert learned(engine) == {"we", "had", "there"}


def test_a_misspelling_that_an_earlier_version_stored_is_listed_but_not_offered(engine):
    engine.profile.observe(Observations([Observation(("not",), "enuf")] * 5))
    assert "enuf" in learned(engine)
    assert offers(engine, "It was not en")[0] == "enough"
    assert "enuf" not in offers(engine, "It was not enu")


@pytest.mark.parametrize("typed", ["enuf", "recieve", "teh", "furnicher", "kitchne"])
def test_a_word_as_typed_never_comes_before_a_correction(engine, typed):
    kinds = [suggestion.kind for suggestion in engine.suggest(f"We had {typed}")]
    assert kinds[0] == "correction"
    assert "as typed" not in kinds[:-1]


@pytest.mark.parametrize("text", ["Dear Tadhg", "and Priyasha", "Hi Niamh", "I take ramipril"])
def test_a_new_name_that_is_typed_in_full_is_not_replaced_by_the_first_suggestion(engine, text):
    assert offers(engine, text)[0] == text.split()[-1]


def test_rare_names_and_terms_are_learned_from_one_use(engine):
    """The list is model-written."""
    words = Path(__file__).with_name("rare_words.txt").read_text("utf-8").split()
    for word in words:
        engine.learn(f"We spoke about {word} today.")
    assert len(learned(engine).intersection(words)) >= 0.9 * len(words)


def test_an_unknown_word_later_in_a_passwords_paragraph_is_not_learned(engine):
    engine.learn("I forget my password. I have tried. Anyway it is zorvaxfarm.\nWe met Quorvath.")
    assert learned(engine) & {"zorvaxfarm", "Quorvath"} == {"Quorvath"}


@pytest.mark.parametrize("word", ["dimensha", "fizio", "langwidge", "naybor"])
def test_a_word_that_is_spelt_by_its_sound_is_not_learned(engine, word):
    engine.learn(f"We spoke about {word} today.")
    assert word not in learned(engine)


def test_warming_up_learns_nothing(engine):
    engine.warm_up()
    assert not learned(engine)
