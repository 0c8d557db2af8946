from hypothesis import given
from hypothesis import strategies as st

from fewkeys.indexing import tokenizing
from fewkeys.indexing.tokenizing import Tokenizer, tokenize
from fewkeys.text.tokens import END, sentences

PIECES = [*" \n\t.,:!\u00a0\u2028\x1c’é", "Mr.", "don't", "US", "the", "12", "a@b.org", "e\u0301"]


def spelled(block):
    return [block.spellings[id_] for id_ in block.tokens]


@given(st.lists(st.lists(st.sampled_from(PIECES) | st.text(max_size=3)).map("".join), max_size=3))
def test_the_tokens_are_those_that_typing_sees(texts):
    tokenizer = Tokenizer("en", keep_secrets=True)
    for text in texts:
        expected = [token for sentence in sentences(text) for token in [*sentence, END]]
        assert spelled(tokenizer.tokenize(text.encode())) == expected


def test_a_long_line_is_read_whole_though_the_cache_is_cleared():
    tokenizer = Tokenizer("en", most_cached=2)
    tokenizer.tokenize(b"some other words\n")
    assert spelled(tokenizer.tokenize(b"one three " * 20_000)) == ["one", "three"] * 20_000 + [END]


def test_only_a_word_inside_a_sentence_and_not_shouted_is_evidence_of_its_case():
    block = Tokenizer("en").tokenize(b"Rose saw Rose. Note: Rose left. GO AWAY in the US.\n")
    evidence = dict(zip(block.spellings, block.case_evidence, strict=True))
    assert [evidence[word] for word in ("Rose", "AWAY", "US")] == [1, 0, 1]


def test_workers_give_the_same_blocks_in_the_same_order(monkeypatch):
    monkeypatch.setattr(tokenizing, "LEAST_BYTES_FOR_WORKERS", 10)
    blocks = [(number, b"it is %s, again.\n" % (b"a" * number)) for number in range(1, 20)]
    alone, together = (
        [(tag, spelled(block)) for tag, block in tokenize(blocks, "en", workers)]
        for workers in (1, 2)
    )
    assert together == alone
