import io
import json
import sys

import pytest
from hypothesis import given
from hypothesis import strategies as st

from fewkeys import Engine
from fewkeys.cli.main import main
from fewkeys.spelling import confusions


def marks(engine, text):
    return [(text[start:end], *fixes[:1], kind) for start, end, fixes, kind in engine.check(text)]


@pytest.mark.parametrize(
    ("text", "written", "fix"),
    [
        ("I will recieve it soon.", "recieve", "receive"),
        ("Becuase it rained, we left.", "Becuase", "Because"),
        ("See you on Wensday.", "Wensday", "Wednesday"),
        ("I have alot to do.", "alot", "a lot"),
        ("We went tothe park.", "tothe", "to the"),
        ("She’s sure that I dont know.", "dont", "don't"),
        ("I HAVE NOT RECIEVED IT YET", "RECIEVED", "RECEIVED"),
    ],
)
def test_a_word_that_does_not_exist(english, text, written, fix):
    assert marks(english, text) == [(written, fix, "spelling")]


@pytest.mark.parametrize(
    ("text", "written", "fix"),
    [
        ("They sold there house last year.", "there", "their"),
        ("We went to the the shop.", "the the", "the"),
        ("I new that it was true.", "new", "knew"),
        ("You should of told me.", "of", "have"),
        ("The dog wagged it’s tail.", "it’s", "its"),
        ("Its a long way.", "Its", "It's"),
        ("It is bigger then mine.", "then", "than"),
        ("I have a head ache today.", "head ache", "headache"),
    ],
)
def test_a_real_word_in_the_wrong_place(english, text, written, fix):
    assert marks(english, text) == [(written, fix, "wrong word")]


@pytest.mark.parametrize(
    "text",
    [
        "They sold their house, and it's over there. Let's go. Here's the model's key.",
        "She had had enough, and said that that was very very rude.",
        "I met Tadhg and Oluwaseun in Llandudno. Kendi was there with McCombs.",
        "My favourite colour is grey, and his favorite color is gray.",
        "Write to tadhg@exampel.org, or see www.exampel.org/abuot and #mondaymotivaton.",
        "Run `pip instal qwzx`, then set max_lenght and call parseArgz() with --verbos.",
        "```\nfor itme in itmes:\n```",
        "Ich habe heute leider keine Zeit, weil ich noch arbeiten muss. Vielen Dank!",
        "No me gusta la comida de este restaurante. Привет, как дела?",
        "Take 10mg at 3pm on the 5th. The NHS and the DVLA agree.",
    ],
)
def test_what_is_left_alone(english, text):
    assert marks(english, text) == []


@pytest.mark.parametrize(
    "text", ["I wos verry hapy wen I sor my frend", "Thay sed ther wos no skool tuday."]
)
def test_poor_spelling_is_not_taken_for_another_language(english, text):
    assert len(english.check(text)) >= 5


def test_a_missing_space_between_sentences(english):
    text = "We came home.Then we ate. See example.com now."
    assert marks(english, text) == [("home.Then", "home. Then", "spelling")]


def test_added_words_are_left_alone_and_blocked_ones_are_no_fixes():
    with Engine() as engine:
        engine.profile.add_word("frend")
        engine.profile.block("receive")
        [(*_, fixes, _)] = engine.check("My frend's son will recieve it.")
        assert "receive" not in fixes


def test_no_fix_is_offensive(english):
    assert not any("fuck" in fix for each in english.check("What the fukc.") for fix in each.fixes)


@given(st.text("abehilnorst'’-. \n😀`A", max_size=60))
def test_marks_are_in_order_and_within_the_text(english, text):
    edges = [edge for each in english.check(text) for edge in each[:2]]
    assert edges == sorted(edges)
    assert all(0 <= edge <= len(text) for edge in edges)


def test_boost_finds_what_needs_more_context(english, boosted):
    text = "The cat was asleep, so I tried to be as quite as I could. I could not here the phone."
    assert {"quite", "here"} == {written for written, *_ in marks(boosted, text)}


def test_every_hint_is_two_words_and_has_its_word():
    hints = {word: confusions.hint(word) for word in confusions.confusion_sets()}
    assert all(len(h.split()) == 2 and word in h.split() for word, h in hints.items() if h)
    assert (hints["there"], confusions.hint("They’re")) == ("over there", "they're late")


class TestTheCommand:
    def test_it_prints_places_and_fixes_and_exits_with_1(self, tmp_path, capsys):
        (good := tmp_path / "good.txt").write_text("All is well.\n")
        (bad := tmp_path / "bad.txt").write_bytes("Fine.\r\n😀 My frend came.".encode("utf-16"))
        assert main(["check", str(good)]) == 0
        assert main(["check", str(bad), str(good)]) == 1
        [line] = capsys.readouterr().out.splitlines()
        assert line.startswith(f"{bad}:2:6: spelling: frend -> friend")

    def test_a_file_that_cannot_be_read_is_named_and_the_rest_checked(self, tmp_path, capsys):
        (bad := tmp_path / "bad.txt").write_text("My frend came.")
        assert main(["check", str(tmp_path / "missing.txt"), str(bad)]) == 2
        out, err = capsys.readouterr()
        assert ("frend" in out, "missing.txt" in err) == (True, True)

    def test_lines_of_json(self, monkeypatch, capsys):
        requests = b'{"text": "My frend came."}\n{"texts": 1}\n'
        monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(requests)))
        assert main(["check", "--jsonl"]) == 0
        good, bad = map(json.loads, capsys.readouterr().out.splitlines())
        [[start, end, fixes]] = good["marks"]
        assert (start, end, fixes[0], list(bad)) == (3, 8, "friend", ["error"])
