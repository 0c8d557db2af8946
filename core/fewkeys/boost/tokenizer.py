"""The model's tokenizer. Throughout `boost`, a token is one of its, and not a word or a marker."""

from collections.abc import Sequence

import numpy as np
import tokenizers
from numpy.typing import NDArray
from tokenizers import models, pre_tokenizers

Tokens = tuple[int, ...]

END_OF_TEXT = 0
"""No text is ever split into it."""

# Byte-level BPE writes each byte as a visible character: its own, or else the next from U+0100.
_VISIBLE = [*range(33, 127), *range(161, 173), *range(174, 256)]
BYTE_OF = dict(enumerate((byte for byte in range(256) if byte not in _VISIBLE), 0x100))
_CHARACTER_OF = {byte: character for character, byte in BYTE_OF.items()}
_PIECE = r"'(?:[stmd]|re|ve|ll)| ?\p{L}+| ?\p{N}+| ?[^\s\p{L}\p{N}]+|\s+(?!\S)|\s+"
_BATCH = 2000  # words: other threads get their turn between batches


class Tokenizer:
    def __init__(self, texts: list[bytes], merges: NDArray[np.uint32]) -> None:
        """A row of `merges` begins with the two tokens that it joins."""
        self.texts = texts
        names = [text.decode("latin-1").translate(_CHARACTER_OF) for text in texts]
        pairs = [(names[left], names[right]) for left, right, _ in merges.tolist()]
        vocabulary = {name: token for token, name in enumerate(names)}
        tokenizer = tokenizers.Tokenizer(models.BPE(vocabulary, pairs, byte_level=True))
        tokenizer.pre_tokenizer = pre_tokenizers.Sequence(
            [pre_tokenizers.Digits(True), pre_tokenizers.Split(tokenizers.Regex(_PIECE))]
        )
        tokenizers.set_max_threads(1)
        self._compiled = tokenizer.compile()

    def split(self, text: str) -> Tokens:
        return tuple(self._compiled.encode(text.encode(errors="replace").decode()).ids)

    def first_tokens(self, words: Sequence[str]) -> NDArray[np.intp]:
        batches = (words[at : at + _BATCH] for at in range(0, len(words), _BATCH))
        firsts = [each.ids[0] for batch in batches for each in self._compiled.encode_batch(batch)]
        return np.array(firsts, np.intp)
