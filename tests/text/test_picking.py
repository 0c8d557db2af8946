import pytest

from fewkeys.text.cursor import read_cursor
from fewkeys.text.languages import ENGLISH
from fewkeys.text.picking import pick_edit, typing_edit


def marked(text, edit):
    result = edit.apply(text)
    return result[: edit.cursor] + "|" + result[edit.cursor :]


def at_mark(scene):
    text = scene.replace("|", "")
    return text, read_cursor(text, scene.index("|"), ENGLISH)


@pytest.mark.parametrize(
    ("scene", "pick", "expected"),
    [
        ("|", "The", "The |"),
        ('It read "clo|', "closed", 'It read "closed |'),
        ('It read "|', "closed", 'It read "closed |'),
        ('It read "closed"|', "and", 'It read "closed" and |'),
        ("It read 'closed'|", "and", "It read 'closed' and |"),
        ("It read 'clo|", "closed", "It read 'closed |"),
        ("a rain-soa|", "soaked", "a rain-soaked |"),
        ("a rain-|", "soaked", "a rain-soaked |"),
        ("so -|", "then", "so - then |"),
        ("we shouldn'|", "shouldn't", "we shouldn't |"),
        ("Ready?|", "Yes", "Ready? Yes |"),
        ("(see ab|)", "above", "(see above|)"),
        ('"go ho|"', "home", '"go home|"'),
        ("a wo| boat", "wooden", "a wooden |boat"),
        ("a wo|\u00a0boat", "wooden", "a wooden\u00a0|boat"),
        ("a |boat", "wooden", "a wooden |boat"),
        ("the en|\nNext", "end", "the end |\nNext"),
        ("😀 cafe\u0301 no|", "now", "😀 cafe\u0301 now |"),
        ("a cafe\u0301|", "café", "a café |"),
    ],
)
def test_a_pick(scene, pick, expected):
    text, cursor = at_mark(scene)
    edit = pick_edit(text, cursor, pick, replaces_rest=False, automatic_space=True)
    assert marked(text, edit) == expected
    assert edit.automatic_space == expected.partition("\n")[0].endswith(" |")


@pytest.mark.parametrize(("scene", "expected"), [("a wo|", "a wooden|"), ("a |x", "a wooden |x")])
def test_without_the_automatic_space_words_still_stay_apart(scene, expected):
    text, cursor = at_mark(scene)
    edit = pick_edit(text, cursor, "wooden", replaces_rest=False, automatic_space=False)
    assert marked(text, edit) == expected


@pytest.mark.parametrize(
    ("text", "key", "expected"),
    [
        ("Are you ready ", "?", "Are you ready?|"),
        ("ready ", " ", "ready |"),
        ("ready ", "\n", "ready\n|"),
        ("rain ", "-", "rain-|"),
        ("on Friday, please. ", ".", "on Friday, please.|"),
        ("on Friday, please. ", "?", "on Friday, please?|"),
        ("in the U.S. ", "?", "in the U.S.?|"),
        ("the dog ", "'", "the dog'|"),
        ('Press "enter ', '"', 'Press "enter"|'),
        ("Sag „ja ", "“", "Sag „ja“|"),
    ],
)
def test_a_key_takes_back_the_automatic_space(text, key, expected):
    assert marked(text, typing_edit(text, len(text), key)) == expected


@pytest.mark.parametrize(
    ("text", "keys", "expected"),
    [
        ("ready ", ",but", "ready, but"),
        ("ready ", ", but", "ready, but"),
        ("ready ", ".Now", "ready. Now"),
        ("ready ", "?!no", "ready?! no"),
        ("ready ", ".\nNow", "ready.\nNow"),
        ("said ", ',"No', 'said, "No'),
        ('"ready ', ',"she', '"ready," she'),
        ("ready ", "- or", "ready - or"),
        ("rain ", "-soaked", "rain-soaked"),
        ("report ", ".pdf", "report.pdf"),
        ("example ", ".co.uk", "example.co.uk"),
        ("ready ", ".come in", "ready. come in"),
        ("ready ", ".i am", "ready. i am"),
        ("dog ", "’s", "dog’s"),
        ("ready ", ":D", "ready :D"),
        ("Re ", ":Dinner", "Re: Dinner"),
        ("note ", ":this", "note: this"),
        ("thanks ", ":)", "thanks :)"),
        ("thanks ", ";-)", "thanks ;-)"),
        ("said ", "'Hello'", "said 'Hello'"),
        ("said ", "'so what'", "said 'so what'"),
        ("the ", "'90s", "the '90s"),
        ("dog ", "'s tail", "dog's tail"),
        ("we ", "'ll go", "we'll go"),
        ("parents ", "' house", "parents' house"),
        ("around ", "-5", "around -5"),
        ("COVID ", "-19", "COVID-19"),
        ("**ready ", "** now", "**ready** now"),
        ("*ready* or ", "*not", "*ready* or *not"),
    ],
)
def test_a_space_that_a_mark_took_comes_back_where_it_belongs(text, keys, expected):
    is_automatic = True
    for key in keys:
        edit = typing_edit(text, len(text), key) if is_automatic else None
        text, is_automatic = (
            (edit.apply(text), edit.automatic_space) if edit else (text + key, False)
        )
    assert text == expected


@pytest.mark.parametrize("key", ['"', "“", "(", "*", "a", "5"])
def test_what_begins_a_word_leaves_the_space(key):
    assert typing_edit("Press ", 6, key) is None


@pytest.mark.parametrize(
    "scene",
    [
        "www.|",
        "http://exa|",
        "ht|tps://a.org",
        "me@|",
        "jo|@a.org",
        "a.co|",
        "3|",
        "1,|000",
        "#ta|",
    ],
)
def test_addresses_and_numbers_are_not_prose(scene):
    assert not at_mark(f"see {scene}")[1].is_prose


def test_the_history_stops_at_the_sentence():
    assert at_mark("Go. Now we, to|")[1].history == ("<s>", "Now", "we", ",")
    assert at_mark("a b c d e :) :) |")[1].history[-3:] == ("c", "d", "e")
