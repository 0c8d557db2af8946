from hypothesis import given
from hypothesis import strategies as st

from fewkeys.indexing import tokenizing
from fewkeys.indexing.tokenizing import Tokenizer, tokenize
from fewkeys.text.tokens import END, sentences

PIECES = [*" \n\t.,:!\u00a0\u2028\x1c’é", "Mr.", "don't", "US", "the", "12", "a@b.org", "e\u0301"]


def spelled(passage):
    return [passage.spellings[id_] for id_ in passage.tokens]


@given(st.lists(st.lists(st.sampled_from(PIECES) | st.text(max_size=3)).map("".join), max_size=3))
def test_the_tokens_are_those_that_typing_sees(texts):
    tokenizer = Tokenizer("en")
    for text in texts:
        expected = [token for sentence in sentences(text) for token in [*sentence, END]]
        assert spelled(tokenizer.passage(text.encode())) == expected


def test_a_long_line_is_read_whole_though_the_tokenizer_forgets(monkeypatch):
    monkeypatch.setattr(tokenizing, "_MOST_REMEMBERED", 2)
    tokenizer = Tokenizer("en")
    tokenizer.passage(b"some other words\n")
    assert spelled(tokenizer.passage(b"one three " * 20_000)) == ["one", "three"] * 20_000 + [END]


def test_only_a_word_inside_a_sentence_and_not_shouted_tells_its_case():
    passage = Tokenizer("en").passage(b"Rose saw Rose. Note: Rose left. GO AWAY in the US.\n")
    telling = dict(zip(passage.spellings, passage.telling, strict=True))
    assert [telling[word] for word in ("Rose", "AWAY", "US")] == [1, 0, 1]


def test_workers_give_the_same_passages_in_the_same_order(monkeypatch):
    monkeypatch.setattr(tokenizing, "_WORTH_WORKERS", 10)
    blocks = [(number, b"it is %s, again.\n" % (b"a" * number)) for number in range(1, 20)]
    alone, together = (
        [(tag, spelled(passage)) for tag, passage in tokenize(blocks, "en", workers)]
        for workers in (1, 2)
    )
    assert together == alone
