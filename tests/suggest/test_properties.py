from hypothesis import given, settings
from hypothesis import strategies as st

from fewkeys import Engine

PIECES = ["the", "Wind", "don", "'", "’", " ", " ", "\n", ".", '"', "-", "@", "3", "é", "\u0301"]
texts = st.one_of(
    st.text(st.characters()), st.lists(st.sampled_from([*PIECES, "😀", "\ud800"])).map("".join)
)


@settings(max_examples=400)
@given(texts, texts)
def test_a_pick_touches_only_the_word_at_the_cursor_and_its_space(english, before, after):
    for suggestion in english.suggest(before, after):
        start, end, written, _ = suggestion.edit
        assert start <= len(before) <= end
        assert written.strip(" \u00a0") == suggestion.text
        replaced = (before + after)[start:end]
        if written[-1].isspace():
            replaced = replaced.removesuffix(written[-1])
        assert not any(each.isspace() or each.isdecimal() or each in '.,"-@😀' for each in replaced)


def test_an_answer_owes_nothing_to_earlier_requests(english):
    text = "We met Quorvath by the old mill. Quorvath said that the old mill was his.\n" * 90
    positions = [*range(60, 130), *range(len(text), 5990, -31), 20]
    in_turn = [english.suggest(text[:at]) for at in positions]
    for at, expected in list(zip(positions, in_turn, strict=True))[::12]:
        with Engine(personal=False) as fresh:
            assert fresh.suggest(text[:at]) == expected
