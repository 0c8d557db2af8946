import random
import struct

import marisa_trie
import numpy as np
import pytest

from fewkeys.errors import FewkeysError
from fewkeys.index.model import Index
from fewkeys.indexing.arpa import export_arpa
from fewkeys.storage import container

TEXT = "The cat sat on the mat.\nThe dog sat on the rug.\n"


@pytest.mark.parametrize(
    ("spoil", "complaint"),
    [
        (lambda data: b"", "is empty"),
        (lambda data: data[:5], "is cut short"),
        (lambda data: data[:-1], "is cut short"),
        (lambda data: data + b"\0", "is damaged"),
        (lambda data: TEXT.encode(), "is not a Fewkeys index"),
        (lambda data: data[:8] + struct.pack("<I", 99) + data[12:], "newer format"),
    ],
)
def test_a_bad_file_is_named_with_its_fault(make_index, spoil, complaint):
    path = make_index(TEXT)
    path.write_bytes(spoil(path.read_bytes()))
    with pytest.raises(FewkeysError, match=complaint) as caught:
        Index(path)
    assert str(path) in str(caught.value)


def test_a_missing_file(tmp_path):
    with pytest.raises(FewkeysError, match=r"gone\.fkx cannot be opened"):
        Index(tmp_path / "gone.fkx")


def test_no_flipped_bit_goes_unnoticed(make_index, tmp_path):
    data = make_index(TEXT).read_bytes()
    for bit in [*range(32 * 8), *random.Random(1).sample(range(len(data) * 8), 200)]:
        flipped = bytearray(data)
        flipped[bit // 8] ^= 1 << bit % 8
        path = tmp_path / f"{bit}.fkx"
        path.write_bytes(flipped)
        with pytest.raises(FewkeysError):
            Index(path)


@pytest.mark.parametrize("name", ["words", "unigrams", "runs", "followers", "scores", "backoffs"])
def test_sections_that_disagree_are_refused_despite_a_right_checksum(make_index, tmp_path, name):
    header, sections = container.read(make_index(TEXT))
    forged = tmp_path / "forged.fkx"
    container.write(forged, header, {**sections, name: sections[name][:-5]})
    with pytest.raises(FewkeysError, match="is damaged"):
        Index(forged)


@pytest.mark.parametrize(
    "word", [b"", b"dog", b"cat\x1b[2J", b"two words", b"cat" * 400], ids=range(5)
)
def test_a_word_that_no_text_could_give_is_refused(make_index, tmp_path, word):
    header, sections = container.read(make_index(TEXT))
    words = np.frombuffer(sections["words"].tobytes().replace(b"cat", word), np.uint8)
    container.write(forged := tmp_path / "forged.fkx", header, {**sections, "words": words})
    with pytest.raises(FewkeysError, match="is damaged"):
        Index(forged)


@pytest.mark.parametrize("key", [b"a", "\uf000".encode(), b"\xff"])
def test_a_context_of_no_words_is_not_exported(make_index, tmp_path, key):
    index = Index(make_index(TEXT))
    trie = marisa_trie.BinaryTrie([key, *map(str.encode, index.contexts.keys()[1:])])
    sections = {**index.sections, "contexts": np.frombuffer(trie.tobytes(), np.uint8)}
    container.write(forged := tmp_path / "forged.fkx", index.header, sections)
    with pytest.raises(FewkeysError, match="is damaged"):
        export_arpa(forged, tmp_path / "out.arpa")


def test_an_open_index_can_be_replaced_and_deleted(make_index):
    path = make_index(TEXT)
    index = Index(path)
    before = index.distribution([]).tolist()
    make_index("Quite other words.").replace(path)
    path.unlink()
    assert index.distribution([]).tolist() == before


def test_one_probability_is_an_item_of_the_distribution(make_index):
    index = Index(make_index(TEXT))
    history = index.encode(["<s>", "The", "dog", "sat"])
    singly = [index.probability(history, word) for word in range(len(index.vocabulary))]
    assert index.distribution(history).tolist() == pytest.approx(singly)
