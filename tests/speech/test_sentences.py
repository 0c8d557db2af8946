import pytest
from hypothesis import given
from hypothesis import strategies as st

from fewkeys_desktop.speech.sentences import sentences


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Ask Dr. Lee. “Why?” Pay 3.50", ["Ask Dr. Lee.", "“Why?”", "Pay 3.50"]),
        ("one\r\n.\r\ntwo\u2029three", ["one", ".", "two", "three"]),
        ("a\0b\ud83dc\x1b", ["a b c"]),
        (" \n\0", []),
    ],
)
def test_a_text_is_cut_at_sentences_and_lines(text, expected):
    assert [" ".join(word.text for word in words) for words in sentences(text)] == expected


@pytest.mark.parametrize("text", ["word " * 200_000, "x" * 1_000_000], ids=["words", "letters"])
def test_an_endless_sentence_is_cut_short(text):
    assert next(sentences(text))[-1].end <= 600


@given(st.text(st.characters(exclude_categories=())))
def test_every_letter_is_said_and_keeps_its_place(text):
    words = [word for words in sentences(text) for word in words]
    assert all(text[word.start : word.end] == word.text for word in words)
    said = "".join(word.text for word in words).encode().decode()
    assert list(filter(str.isalnum, said)) == list(filter(str.isalnum, text))
