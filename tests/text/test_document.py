from collections import Counter

import pytest
from hypothesis import given
from hypothesis import strategies as st

from fewkeys.text import document as documents
from fewkeys.text.document import Document
from fewkeys.text.folding import fold
from fewkeys.text.tokens import is_word, tokens
from fewkeys.text.word_weights import WordWeights


def write(document, text, private=False):
    document.private = private
    for key in text:
        document.replace(len(document.text), len(document.text), key, typed=True)
    document.private = False
    return document


def settled(document, cursor=None):
    return [p.text[p.start : p.end].strip() for p in document.take_settled(cursor)]


pieces = st.lists(st.sampled_from([*"aAbé'.@1 \n\u00a0😀", "ab ", "x" * 250]), max_size=8).map(
    "".join
)
edits = st.tuples(st.integers(0, 999), st.integers(0, 4), pieces, st.booleans(), st.booleans())


@given(pieces, st.lists(edits, max_size=12))
def test_the_words_are_those_of_the_text_after_any_edits(text, edits):
    document = Document(text)
    for place, length, inserted, typed, private in edits:
        start = place % (len(text) + 1)
        end = min(start + length, len(text))
        text = text[:start] + inserted + text[end:]
        document.private = private
        if length == 4:
            document.set_text(text)
        else:
            document.replace(start, end, inserted, typed=typed)
        document.take_settled(start)
        expected = Counter(filter(is_word, tokens(text)))
        assert document.text == text
        assert dict(document.words_starting("")) == expected


@given(st.dictionaries(st.text("abÁ", min_size=1, max_size=6), st.integers(1, 5), min_size=40))
def test_a_word_list_gives_the_heaviest_first_however_it_was_filled(weights):
    grown = WordWeights({})
    for word, weight in weights.items():
        grown.set(word, weight)
    for prefix in "", "a", "ba":
        fitting = [word for word in weights if fold(word).startswith(prefix)]
        expected = sorted(fitting, key=lambda word: (-weights[word], fold(word), word))
        assert (
            list(grown.heaviest(prefix)) == list(WordWeights(weights).heaviest(prefix)) == expected
        )


def test_words_are_found_whatever_their_case_and_accents():
    document = Document("Schön, schon schon. Other")
    assert list(document.words_starting("scho")) == [("schon", 2), ("Schön", 1)]


def test_only_typed_text_settles_and_only_once():
    document = write(Document("Opened. "), "Typed here. ")
    document.replace(20, 20, "Pasted. ", typed=False)
    assert settled(document) == ["Typed here."]
    assert settled(document) == []


def test_words_near_the_cursor_wait_until_the_keys_rest(monkeypatch):
    document = write(Document(), "first " + "word " * 12 + "unfini")
    assert settled(document, len(document.text)) == ["first word"]
    monkeypatch.setattr(documents, "SETTLING_SECONDS", 0)
    assert settled(document, len(document.text)) == [" ".join(["word"] * 11)]


def test_a_word_mended_in_two_places_settles_once_and_whole():
    document = Document("a nesesary step")
    document.replace(4, 5, "c", typed=True)
    document.replace(7, 7, "s", typed=True)
    assert settled(document) == ["necessary"]


@pytest.fixture
def secretive():
    return write(write(write(Document(), "Open "), "zorvax plan ", private=True), "again")


def test_private_text_is_in_no_draft_and_never_settles(secretive):
    assert secretive.draft_text() == "Open again"
    assert settled(secretive) == ["Open", "again"]
    assert secretive.was_private("Zorvax")
    assert not secretive.was_private("again")


def test_a_word_begun_openly_and_ended_in_private_never_settles():
    assert settled(write(write(Document(), "my zor"), "vax", private=True)) == ["my"]


@pytest.mark.parametrize("knows_marks", [False, True])
def test_private_text_stays_so_through_backspace_and_undo(secretive, knows_marks):
    marks = secretive.private_marks(2, 22) if knows_marks else b""
    for end in range(22, 2, -1):
        secretive.replace(end - 1, end, "", typed=True)
    secretive.replace(2, 2, "en zorvax plan again", typed=False, marks=marks)
    assert secretive.text == "Open zorvax plan again"
    assert secretive.draft_text() == "Open again"


@pytest.mark.parametrize("cut", [False, True])
@pytest.mark.parametrize(
    ("pasted", "kept"),
    [("zorvax", ""), ("orva", ""), ("plan ag", "ag"), ("> zorvax plan!", "> !"), ("new", "new")],
)
def test_private_text_stays_so_through_the_clipboard(secretive, cut, pasted, kept):
    if cut:
        secretive.replace(0, 22, "", typed=True)
    secretive.replace(0, 0, "\n", typed=True)
    secretive.replace(1, 1, pasted, typed=False)
    assert secretive.draft_text() == "\n" + kept + ("" if cut else "Open again")


def test_text_pasted_in_private_is_private_but_an_opened_file_is_not():
    document = Document()
    document.private = True
    document.set_text("A file. ")
    document.replace(8, 8, "A secret.", typed=False)
    assert document.draft_text() == "A file. "
