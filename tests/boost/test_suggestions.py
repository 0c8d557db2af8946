"""The real model, through the engine."""

from dataclasses import replace

import pytest

from fewkeys import Engine, FewkeysError
from fewkeys.text.document import Document

CAT = "Our cat is called Zorblax. Zorblax sleeps all day. When I got home I went to feed "


def offered(engine, text):
    return [suggestion.text for suggestion in engine.suggest(text)]


@pytest.fixture
def personal(real_model):
    """An engine whose profile and settings may be changed."""
    with Engine(boost=True, personal=False) as engine:
        yield engine


@pytest.mark.parametrize(
    ("text", "word"),
    [
        ("My tooth has hurt all week, so tomorrow I am going to see the ", "dentist"),
        ("It had started to rain hard, and I wished that I had brought my ", "umbrella"),
        (CAT, "Zorblax"),
    ],
)
def test_it_reads_further_back_than_the_ngrams(boosted, text, word):
    assert word in offered(boosted, text)
    with Engine(personal=False) as plain:
        assert word not in offered(plain, text)


def test_case_follows_the_sentence_and_then_the_typist(boosted):
    lead = "I renewed my licence at the Department of Motor "
    assert offered(boosted, lead)[0] == "Vehicles"
    assert offered(boosted, lead + "veh")[0] == "vehicles"


def test_it_offers_phrases_unless_they_are_off(personal):
    text = "Thank you for your help. I look "
    assert any(each.startswith("forward to") for each in offered(personal, text))
    personal.settings = replace(personal.settings, phrases=False)
    assert all(" " not in each for each in offered(personal, text))


def test_typo_search_and_the_filter_still_apply(boosted):
    assert "receive" in offered(boosted, "I hope that you will recie")
    assert not any("fuck" in each.lower() for each in offered(boosted, "oh shit, what the f"))


def test_the_profile_still_applies(personal):
    for _ in range(3):
        personal.learn("Purple turnips grow.")
    assert "turnips" in offered(personal, "I like purple ")
    assert "tea" in offered(personal, "She put the kettle on and made a cup of ")
    personal.profile.block("tea")
    assert "tea" not in offered(personal, "She put the kettle on and made a cup of ")


def test_it_steps_back_from_other_languages(boosted):
    text = "Ich habe heute leider keine Zeit, weil ich noch arbeiten muss und "
    with Engine(personal=False) as plain:
        assert boosted.suggest(text) == plain.suggest(text)


@pytest.mark.parametrize("text", ["", " \n", "a \ud800\0\x04 very ", "🙂" * 400 + " so ", "(caf"])
def test_any_text_gets_suggestions(boosted, text):
    assert len(offered(boosted, text)) == 3


def test_asking_for_boost_without_the_model_says_how_to_get_it(cache):
    with pytest.raises(FewkeysError, match="fewkeys boost install"):
        Engine(boost=True)


def test_a_word_of_several_tokens_is_scored_whole(boosted):
    text = "The brakes failed, so we took the car to a "
    assert "mechanic" in offered(boosted, text + "m")
    assert offered(boosted, "My knee was so stiff that the doctor sent me to a ph")[0] != "phone"


def test_when_it_is_sure_it_offers_the_rest_of_the_sentence_last(boosted):
    text = "Please write soon. I look forward to "
    *words, rest = boosted.suggest(text)
    assert rest.text.startswith("hearing from you")
    assert rest.is_long
    assert all(" " not in word.text for word in words)


def test_it_reads_the_last_messages(personal):
    document = Document("Tomorrow I am going to see the ")
    at = len(document.text)
    assert "dentist" not in [each.text for each in personal.suggest_in(document, at)]
    document.earlier = "My tooth has hurt all week.\n"
    assert "dentist" in [each.text for each in personal.suggest_in(document, at)]
