"""Keystrokes saved on a model-written text that no index was built from. Never train on it.

The engine is deterministic, so each floor lies just under today's figure. Raise it with a gain.
"""

from pathlib import Path

from fewkeys import Engine
from fewkeys.analysis.typist import Score, Typist
from fewkeys_assets import ENGLISH_INDEX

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
    assert saved(english, MESSAGES) > 53.7


def test_in_one_long_document(english):
    assert saved(english, ["\n".join(MESSAGES)]) > 57.7


def test_with_learning():
    with Engine(personal=False) as engine:
        assert saved(engine, MESSAGES, learn=True) > 58.0


def test_with_an_own_index(make_index):
    with Engine([ENGLISH_INDEX, make_index("\n".join(EARLIER))], personal=False) as engine:
        assert saved(engine, LATER) > 59.2


def test_with_boost(boosted):
    assert saved(boosted, MESSAGES[:5]) > 61.7
