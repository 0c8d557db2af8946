import pytest

from fewkeys import Engine


def offered(engine, before):
    return [suggestion.text for suggestion in engine.suggest(before)]


@pytest.mark.parametrize(
    ("before", "first"),
    [
        ("it is nesesary", "necessary"),
        ("my fizical", "physical"),
        ("fizical", "Physical"),
        ("approcosimately", "Approximately"),
        ("see you tomorow", "tomorrow"),
        ("I think im", "I'm"),
        ("thanks alot", "a lot"),
        ("a peice", "piece"),
        ("rest in peice", "peace"),
        ("we wer", "were"),
    ],
)
def test_corrections_are_ranked_with_the_context(english, before, first):
    assert offered(english, before)[0] == first


@pytest.mark.parametrize("typed", ["Siobahn", "Sioba"])
def test_a_name_that_only_the_document_knows_is_found_despite_a_typo(english, typed):
    assert offered(english, f"Dear Siobhan, welcome. I told {typed}")[0] == "Siobhan"


def test_so_is_a_word_that_the_person_added():
    with Engine() as engine:
        engine.profile.add_word("zorvaxine")
        assert "zorvaxine" in offered(engine, "I take zorvaxxin")


def test_a_misspelling_in_the_document_is_not_offered_as_a_correction(english):
    assert "kitchne" not in offered(english, "It is in the kitchne. Go to the kitcn")


def test_an_index_in_another_alphabet_is_searched(make_index):
    index = make_index("Большое спасибо за помощь. Пора спать.\n", language="ru")
    with Engine([index], personal=False) as engine:
        assert offered(engine, "Большое спаисб")[0] == "спасибо"
