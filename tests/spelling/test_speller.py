import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from fewkeys.index.vocabulary import Vocabulary
from fewkeys.parameters import Parameters
from fewkeys.spelling.speller import Speller
from fewkeys.text.folding import fold
from fewkeys.text.tokens import MARKERS

ENGLISH = """
    a able because beat boat borax can't cant couldn't definitely don't donate done enough fiscal
    font i'm image kitchen knowledge library lot necessary occur occurred physical podcast
    psychology question receive recent run running s station stop stopped thank the their thy try
    tried until you young
"""


class Words:
    """A speller over a few words, all as likely as each other unless a test says otherwise."""

    def __init__(self, words, english=True, **odds):
        self.keys = [*MARKERS, *sorted(fold(words).split())]
        self.odds = np.array([odds.get(key, 1e-4) for key in self.keys], np.float32)
        self.speller = Speller(Vocabulary(self.keys, self.odds), english, Parameters())

    def near(self, typed, floor=0.0):
        found = self.speller.near(fold(typed), self.odds, floor)
        return {self.keys[id_]: chance for id_, chance in found}

    def best(self, typed):
        return next(iter(self.near(typed)), None)

    def splits(self, typed):
        return [f"{self.keys[a]} {self.keys[b]}" for a, b, _ in self.speller.splits(typed)]


@pytest.fixture(scope="module")
def words():
    return Words(ENGLISH, a=0.02, the=0.05, their=1e-3, thy=1e-6)


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        pytest.param("becausr", "because", id="a neighbouring key"),
        pytest.param("vecause", "because", id="the wrong first letter"),
        pytest.param("ecause", "because", id="no first letter"),
        pytest.param("teh", "the", id="swapped"),
        pytest.param("libary", "library", id="dropped"),
        pytest.param("untill", "until", id="doubled"),
        pytest.param("kittttchen", "kitchen", id="a key held down"),
        pytest.param("dont", "don't", id="no apostrophe"),
        pytest.param("im", "i'm", id="no apostrophe in two letters"),
        pytest.param("could'nt", "couldn't", id="a misplaced apostrophe"),
        pytest.param("recie", "receive", id="unfinished"),
        ("nesesary", "necessary"),
        ("neses", "necessary"),
        ("fizical", "physical"),
        ("kwestion", "question"),
        ("sikolojy", "psychology"),
        ("nolij", "knowledge"),
        ("stashun", "station"),
        ("enuf", "enough"),
    ],
)
def test_the_word_that_was_meant_comes_first(words, typed, meant):
    assert words.best(typed) == meant


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("спаисбо", "спасибо"),
        ("пожалуст", "пожалуиста"),
        ("καλημρα", "καλημερα"),
        ("kitos", "kiitos"),
    ],
)
def test_any_alphabet_is_searched(typed, meant):
    words = Words("спасибо спать пожалуйста καλημέρα καληνύχτα kiitos kissa", english=False)
    assert words.best(typed) == meant


def test_english_sounds_are_not_assumed_of_other_languages():
    assert Words("physical", english=False).near("fizikl") == {}


def test_words_that_begin_with_the_letters_are_left_to_completion(words):
    assert words.near("don").keys().isdisjoint({"don't", "donate", "done"})


def test_common_mistakes_are_likelier_than_rare_ones(words):
    chances = [words.near(typed)["couldn't"] for typed in ("couldnt", "couldn'r", "couldn'p")]
    assert 1 >= chances[0] > 0.1 > chances[1] > chances[2]


def test_a_whole_word_is_likelier_than_a_beginning_with_the_same_mistake(words):
    assert words.near("recieve")["receive"] > words.near("reciev")["receive"]


def test_the_context_decides_between_near_words():
    assert Words("beat boat", beat=0.1).best("biat") == "beat"
    assert Words("beat boat", boat=0.1).best("biat") == "boat"


def test_a_floor_leaves_out_only_what_is_under_it(words):
    scores = {word: chance * 1e-4 for word, chance in words.near("dont").items()}
    assert scores["font"] < 1e-6 < scores["don't"]
    assert words.near("dont", 1e-6).keys() == {word for word in scores if scores[word] > 1e-6}


@pytest.mark.parametrize(
    ("typed", "pairs"),
    [("alot", ["a lot"]), ("thankyou", ["thank you"]), ("thanks", []), ("", [])],
)
def test_words_run_together_are_parted(words, typed, pairs):
    assert words.splits(typed) == pairs


def test_the_second_word_may_be_unfinished(words):
    assert words.splits("thelib") == ["the library"]


@pytest.mark.parametrize(
    "key", ["kitchne", "recieve", "definately", "thier", "occured", "runing", "tryed", "nesesary"]
)
def test_near_misses_are_misspellings(words, key):
    assert words.speller.misspelling_odds(key) > 1


@pytest.mark.parametrize("key", ["kitchen", "siobhan", "zorvax", "kubernetes", ""])
def test_known_words_and_new_words_are_not(words, key):
    assert words.speller.misspelling_odds(key) < 1


@given(st.lists(st.text("abcehikpst'я😀\ud800", max_size=9) | st.text(max_size=60), max_size=4))
def test_an_answer_is_sound_and_owes_nothing_to_earlier_ones(words, texts):
    for text in texts:
        typed = "".join(text.split())
        found = words.near(typed)
        assert found == Words(ENGLISH, a=0.02, the=0.05, their=1e-3, thy=1e-6).near(typed)
        assert "<marker>" not in found
        assert all(0 <= chance < 1 for chance in found.values())


def test_no_words_at_all():
    nothing = Words("")
    assert (nothing.near("word"), nothing.splits("word")) == ({}, [])
    assert nothing.speller.misspelling_odds("word") < 1
