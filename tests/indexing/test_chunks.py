from unittest import mock

from hypothesis import given
from hypothesis import strategies as st

from fewkeys.indexing import chunks
from fewkeys.indexing.chunks import ChunkNumbers, SplitText
from fewkeys.indexing.tokenizing import numbering

PIECES = [b" ", b"\t", b"\r\n", b"\0", b"\xff", b"a", b"b", b"seven..", b"fifteen-letters"]


@given(st.lists(st.lists(st.sampled_from(PIECES)).map(b"".join), max_size=4))
def test_chunks_are_numbered_as_a_dictionary_would_though_slots_are_shared(texts):
    with mock.patch.object(chunks, "_SLOT_BITS", 2):
        table, plain = ChunkNumbers(numbering([]).__getitem__), numbering([])
        for text in texts:
            split = SplitText(text)
            numbers = table.of(split, split.starts, split.stops)
            assert numbers.tolist() == [plain[chunk] for chunk in text.split()]
