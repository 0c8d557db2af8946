"""Typing scenarios against the bundled index. `|` is the cursor."""

from dataclasses import replace

import pytest

from fewkeys import Engine


def offered(engine, scene):
    return [suggestion.text for suggestion in engine.suggest(*scene.split("|"))]


def after_picking(engine, scene, text):
    (edit,) = [each.edit for each in engine.suggest(*scene.split("|")) if each.text == text]
    result = edit.apply(scene.replace("|", ""))
    return result[: edit.cursor] + "|" + result[edit.cursor :]


@pytest.mark.parametrize(
    ("scene", "word"),
    [
        ("Wind|", "Window"),
        ("WIND|", "WINDOW"),
        ("the wind|", "window"),
        ("PLEASE LET ME |", "KNOW"),
        ("I live in lond|", "London"),
        ("and then i|", "I"),
        ("I will recie|", "receive"),
        ("it is nesesary|", "necessary"),
        ("a fizical|", "physical"),
        ("thanks alot|", "a lot"),
        ("thank you for helping u|", "us"),
        ("They live in the U|", "UK"),
        ("my favourite colou|", "colour"),
        ("a cockt|", "cocktail"),
        ("we need assi|", "assistance"),
        ("her fianc|", "fiancé"),
        ("Zorblax|", "Zorblax"),
        ("Today I opened the brood|", "brood"),
    ],
)
def test_is_offered(english, scene, word):
    assert word in offered(english, scene)


@pytest.mark.parametrize(
    ("scene", "word"),
    [("she couldnt|", "couldn't"), ("I dont|", "don't"), ("for the mee|", "meeting")],
)
def test_comes_first(english, scene, word):
    assert offered(english, scene)[0] == word


@pytest.mark.parametrize(
    ("scene", "word"),
    [
        ("I did not reci|", "recieve"),
        ("I defin|", "definately"),
        ("it is soo|", "sooo"),
        ("what the f|", "fuck"),
        ("what the fukc|", "fuck"),
        ("what the fuck|", "fuck"),
        ("oh shit, oh shit, oh |", "shit"),
        ("in the kitchne and in the kitc|", "kitchne"),
    ],
)
def test_is_never_offered(english, scene, word):
    assert word not in " ".join(offered(english, scene)).lower().split()


def test_one_setting_allows_offensive_words():
    with Engine() as engine:
        engine.settings = replace(engine.settings, allow_offensive=True)
        assert "fuck" in offered(engine, "what the fu|")


@pytest.mark.parametrize(
    "scene", ["|", "thank you for |", "xqzt |", "xqzt|", "tomor|", "Tomorrow, tomorrow, tomor|"]
)
def test_there_are_three_different_suggestions(english, scene):
    assert len({text.lower() for text in offered(english, scene)}) == 3


def test_only_a_sentence_begins_with_a_capital(english):
    assert any(text.islower() for text in offered(english, "Pack fruit, e.g. |"))
    assert all(text[0].isupper() for text in offered(english, "Pack fruit. |"))


@pytest.mark.parametrize(
    ("scene", "pick", "expected"),
    [
        ("we shouldn'|", "shouldn't", "we shouldn't |"),
        ("we shouldn’|", "shouldn’t", "we shouldn’t |"),
        ("It’s so, I dont|", "don’t", "It’s so, I don’t |"),
        ("see you tomo|row", "tomorrow", "see you tomorrow |"),
        ("see you to|day.", "tomorrow", "see you tomorrow |day."),
        ("we can loo|at plan B", "look", "we can look |at plan B"),
        ("a free sos|iety", "society", "a free society |"),
        ("my freind|'s car", "friend", "my friend|'s car"),
        ("a woode|boat", "wooden", "a wooden |boat"),
        ("a woode|Zorblax", "wooden", "a wooden |Zorblax"),
        ("the libary|", "library", "the library |"),
    ],
)
def test_picking(english, scene, pick, expected):
    assert after_picking(english, scene, pick) == expected


@pytest.mark.parametrize("scene", ["see https://exa|", "to jo|@example.org", "pay 1,2|00"])
def test_nothing_damages_an_address_or_number(english, scene):
    assert offered(english, scene) == []


def test_an_unknown_word_comes_after_likely_corrections(english):
    texts = offered(english, "the kitchne|")
    assert texts[0] == "kitchen"
    assert "kitchne" not in texts[:1]


def test_a_likely_phrase_earns_a_slot(english):
    assert any(text.startswith("let me know") for text in offered(english, "If so, please le|"))


@pytest.mark.parametrize(
    "scene",
    [
        "We met Quorvath there. I told Quo|",
        "We met Quorvath there. " + "It rained all day. " * 2000 + "I told Quo|",
        "I told Quo|\nWe met Quorvath there.",
    ],
    ids=["just before", "pages before", "after"],
)
def test_a_name_used_once_is_offered(english, scene):
    assert "Quorvath" in offered(english, scene)
