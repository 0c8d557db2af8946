import pytest

from fewkeys import Engine
from fewkeys_assets import ENGLISH_INDEX

GERMAN = """Ich habe heute keine Zeit, weil ich noch arbeiten muss.
Wir gehen morgen mit den Kindern in den Park.
Ich habe heute keine Lust, aber morgen vielleicht.
Kannst du mir bitte sagen, wann der Zug kommt?
"""
WARD = """The patient was given a nebuliser at noon.
The patient was reviewed by the registrar.
Observations were stable overnight.
"""


def offered(indexes, text):
    with Engine(indexes) as engine:
        return [suggestion.text for suggestion in engine.suggest(text)]


@pytest.mark.parametrize("language", ["de", "en"])
def test_another_language_takes_over_within_a_few_words(make_index, language):
    both = [make_index(GERMAN, language=language), ENGLISH_INDEX]
    german = offered(both, "Thanks for that. Ich habe heute keine ")
    assert {"Zeit", "Lust"} <= set(german)
    assert offered(both, "Ich habe heute keine Zeit. Thank you very ")[0] == "much"


def test_a_small_index_sharpens_english_and_does_not_replace_it(make_index):
    both = [ENGLISH_INDEX, make_index(WARD)]
    assert "nebuliser" in offered(both, "She was given a n")
    assert offered(both, "Thank you very ")[0] == "much"


def test_a_small_index_alone_fills_every_slot(make_index):
    words = offered([make_index(WARD)], "The patient ")
    assert (words[0], len(words)) == ("was", 3)
