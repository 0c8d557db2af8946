"""The model's tokenizer: byte-level byte-pair encoding.

Throughout `boost`, a token is one of these, and not a word or marker of `text.tokens`.
"""

from collections.abc import Sequence
from functools import lru_cache

import numpy as np
import regex
from numpy.typing import NDArray

NO_TOKEN = 0
"""Pads a spelling. It is the model's end-of-text mark, which no text is ever split into."""

_STRETCH = regex.compile(
    r"'(?:[stmd]|re|ve|ll)| ?\p{L}{1,64}|\p{N}| ?[^\s\p{L}\p{N}]{1,64}"
    r"|\s{1,64}(?![^\s\p{N}])|\s"
)
_NO_MERGE = np.iinfo(np.int32).max

Tokens = tuple[int, ...]


class Tokenizer:
    def __init__(self, texts: list[bytes], merges: NDArray[np.uint32]) -> None:
        """`merges` holds (left, right, both) token ids; a lower `both` is merged sooner."""
        self.texts = texts
        self._ids = dict(zip(texts, range(len(texts)), strict=True))
        self._of_byte = np.array([self._ids.get(bytes([byte]), NO_TOKEN) for byte in range(256)])
        pairs = merges[:, 0].astype(np.int64) * len(texts) + merges[:, 1]
        order = pairs.argsort()
        self._pairs, self._merged = pairs[order], merges[order, 2].astype(np.int64)
        self._split_stretch = lru_cache(maxsize=8192)(self._split_one)

    def split(self, text: str) -> Tokens:
        stretches = _STRETCH.findall(text)
        return tuple([token for stretch in stretches for token in self._split_stretch(stretch)])

    def first_tokens(self, stretches: Sequence[str], count: int) -> NDArray[np.int32]:
        """A row for each run of letters: its first tokens. Many thousands take under a second."""
        encoded = [stretch.encode(errors="replace") for stretch in stretches]
        lengths = np.fromiter(map(len, encoded), np.int64, len(encoded))
        starts = lengths.cumsum() - lengths
        letters = self._of_byte[np.frombuffer(b"".join(encoded), np.uint8)]
        found = np.full((len(encoded), count), NO_TOKEN, np.int32)
        # Each round makes one merge in every row, so rows of equal length travel together.
        longest = int(lengths.max())
        owners, rows = np.empty(0, np.int64), np.empty((0, longest), np.int64)
        for length in range(longest, 0, -1):
            joining = np.flatnonzero(lengths == length)
            owners = np.concatenate([owners, joining])
            rows = np.concatenate([rows, letters[starts[joining, None] + np.arange(length)]])
            found[owners, :length] = rows[:, :count]
            found[owners, length:] = NO_TOKEN
            if length > 1:
                merging, rows = self._merge_once(rows)
                owners = owners[merging]
        return found

    def _merge_once(self, rows: NDArray[np.int64]) -> tuple[NDArray[np.bool_], NDArray[np.int64]]:
        """Which rows have a pair to merge, and what those become."""
        pairs = rows[:, :-1] * len(self.texts) + rows[:, 1:]
        at = self._pairs[:-1].searchsorted(pairs)
        merged = np.where(self._pairs[at] == pairs, self._merged[at], _NO_MERGE)
        token, place = merged.min(axis=1, keepdims=True), merged.argmin(axis=1, keepdims=True)
        columns = np.arange(pairs.shape[1])
        closed_up = np.where(columns < place, rows[:, :-1], rows[:, 1:])
        merging = token[:, 0] != _NO_MERGE
        return merging, np.where(columns == place, token, closed_up)[merging]

    def _split_one(self, stretch: str) -> list[int]:
        if whole := self._ids.get(stretch.encode(errors="replace")):
            return [whole]
        row = self.first_tokens([stretch], 4 * len(stretch))[0]
        return [token for token in row.tolist() if token != NO_TOKEN]
