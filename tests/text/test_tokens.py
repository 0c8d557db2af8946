import pytest
from hypothesis import given
from hypothesis import strategies as st

from fewkeys.errors import FewkeysError
from fewkeys.text.folding import fold, prefix_range
from fewkeys.text.languages import language
from fewkeys.text.tokens import chunk_tokens, scan, sentences, tokens


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("don't, don’t", "don't , don't"),
        ("Ask Mr. Hall. He knows!", "Ask Mr Hall </s> He knows </s>"),
        ("fruit, e.g. pears", "fruit , e.g. pears"),
        ("by J. Hall, as do I. Yes", "by J Hall , as do I </s> Yes"),
        ('"Stop." She did', "Stop </s> She did"),
        ("it was done.Then", "it was done </s> Then"),
        ("wait... what", "wait — what"),
        ("1,200 at 3.5 on the 21st", "<num> at <num> on the <num>"),
        ("see https://example.org/a?b=c, then", "see <unk> , then"),
        ("to a.b@example.org. Or @me #now", "to <unk> </s> Or <unk> <unk>"),
        ("hunter2 snake_case", "<unk> <unk>"),
        ("well-known", "well - known"),
        ("nice :) ok", "nice ok"),
        ("one\ntwo", "one </s> two"),
        ("cafe\u0301 co\u00adoperate", "café cooperate"),
        ("Привет, мир. Γειά σου", "Привет , мир </s> Γειά σου"),
        ("नमस्ते दुनिया।", "नमस्ते दुनिया </s>"),
        ("a" * 60, "<unk>"),
    ],
)
def test_tokens(text, expected):
    assert tokens(text) == expected.split()


def test_a_language_has_its_own_full_stops():
    text = "Am 3. Mai bzw. später. Gut"
    assert list(sentences(text, language("de-AT"))) == [
        ["Am", "<num>", "Mai", "bzw", "später"],
        ["Gut"],
    ]
    assert len(list(sentences(text))) == 4


def test_turkish_keeps_its_dots():
    turkish = language("tr")
    assert (turkish.capitalise("iyi"), turkish.lower("IŞIK")) == ("İyi", "ışık")


def test_a_language_is_named_by_its_code():
    with pytest.raises(FewkeysError, match="not a language code"):
        language("German")


@given(st.text(), st.text())
def test_a_space_keeps_texts_apart(first, second):
    assert tokens(f"{first} {second}") == tokens(first) + tokens(second)


def test_keys_ignore_case_and_accents():
    assert fold("Schön") == fold("SCHO\u0308N") == "schon"
    assert fold("Straße’s") == "strasse's"


def test_a_prefix_is_one_range():
    assert prefix_range(["a", "the", "then", "to"], "the") == (1, 3)


MARKS = st.text("\"'“”‘’()[]{«¿,.;:!?*", max_size=3)


@given(MARKS, st.sampled_from(["Dog", "word", "www", "Mr", "J", "I", "US", "a" * 47]), MARKS)
def test_a_word_between_marks_has_the_tokens_of_a_full_scan(before, word, after):
    chunk = before + word + after
    assert list(chunk_tokens(chunk)) == [token for token, _, _ in scan(chunk)]
