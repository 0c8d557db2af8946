"""Keystrokes saved on a model-written text that no index was built from. Never train on it.

The engine is deterministic, so each floor lies just under today's figure. Raise it with a gain.
"""

from dataclasses import replace
from math import log
from pathlib import Path

import pytest

from fewkeys import Engine
from fewkeys.analysis.typist import Score, Typist
from fewkeys.parameters import Parameters
from fewkeys_assets import ENGLISH_INDEX
from fewkeys_assets.recipe.refit import refit

MESSAGES = Path(__file__).with_name("messages.txt").read_text("utf-8").strip().split("\n\n")
EARLIER, LATER = MESSAGES[:11], MESSAGES[11:]


def saved(engine, documents, learn=False):
    score = Score()
    for document in documents:
        score += Typist(engine, document).type()
        if learn:
            engine.learn(document)
    return 100 * score.keys_saved / score.characters


def test_the_index_alone(english):
    assert saved(english, MESSAGES) > 55.4


def test_in_one_long_document(english):
    assert saved(english, ["\n".join(MESSAGES)]) > 58.7


def test_with_learning():
    with Engine(personal=False) as engine:
        assert saved(engine, MESSAGES, learn=True) > 59.2


def test_with_an_own_index(make_index):
    with Engine([ENGLISH_INDEX, make_index("\n".join(EARLIER))], personal=False) as engine:
        assert saved(engine, LATER) > 59.0


def test_with_boost(boosted):
    assert saved(boosted, MESSAGES[:5]) > 61.7


@pytest.mark.parametrize(
    "off",
    [
        {"cache_bigram_weight": 0, "cache_trigram_weight": 0},
        {"phrase_likely_step": 0},
        {"typed_in_full": 1},
        {"profile_rescaling_exponent": 0},
        dict.fromkeys([f"profile_{n}gram_weight" for n in ("bi", "tri", "four")], 1e-9),
    ],
    ids=lambda off: next(iter(off)),
)
def test_each_mechanism_earns_its_place(off):
    learn = next(iter(off)).startswith("profile")
    documents = MESSAGES if learn else ["\n".join(MESSAGES)]
    figures = []
    for parameters in Parameters(), Parameters(**off):
        with Engine(personal=False, parameters=parameters) as engine:
            figures.append(saved(engine, documents, learn))
    assert figures[0] > figures[1]


def test_refitting_finds_the_best_value_and_ignores_noise():
    def measure(parameters):
        return -abs(log(parameters.topic_half / 10)) + parameters.topic_exponent / 1000

    fitted = refit(Parameters(), ["topic_half", "topic_exponent"], lambda name: measure)
    assert fitted.topic_half == pytest.approx(10, rel=0.3)
    assert fitted.topic_exponent == Parameters().topic_exponent


def test_the_topic_of_earlier_words_favours_its_own():
    """The messages are too few to show this in keystrokes."""
    text, ranks = "The flour, butter and sugar go in the oven. Then I need the va", []
    for parameters in Parameters(), Parameters(topic_exponent=0):
        with Engine(personal=False, parameters=parameters) as engine:
            engine.settings = replace(engine.settings, suggestion_count=9)
            ranks.append(
                [*(each.text for each in engine.suggest(text)), "vanilla"].index("vanilla")
            )
    assert ranks[0] < ranks[1]
