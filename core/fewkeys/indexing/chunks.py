"""Splitting bytes at white space and numbering the chunks, without an object for each."""

from collections.abc import Callable

import numpy as np
from numpy.typing import NDArray

Places = NDArray[np.intp]

WIDEST = 64
"""The most bytes that `SplitText.padded` gives of each."""

_WIDTH = 16  # bytes of a chunk that the table holds. Longer ones are few.
_SLOT_BITS = 19
_MULTIPLIERS = np.uint64(0x9E3779B97F4A7C15), np.uint64(0xC2B2AE3D27D4EB4F)


class SplitText:
    """The runs between ASCII white space, as `bytes.split` has them."""

    def __init__(self, text: bytes) -> None:
        self.text = b"".join([b" ", text, b" " * WIDEST])
        self.octets = np.frombuffer(self.text, np.uint8)
        is_space = (self.octets == ord(" ")) | (self.octets - np.uint8(9) < 5)
        edges = (is_space[:-1] != is_space[1:]).nonzero()[0] + 1
        self.starts: Places = edges[::2]
        self.stops: Places = edges[1::2]

    def padded(self, starts: Places, stops: Places, width: int) -> NDArray[np.uint8]:
        """A row for each of some chunks: its first `width` bytes, and then spaces."""
        # Seen as one item, a row moves several times quicker.
        windows = np.ndarray(len(self.text) - width + 1, f"V{width}", self.text, strides=(1,))
        rows = windows[starts].view(np.uint8).reshape(-1, width)
        masks = np.tri(width + 1, width, -1, np.uint8) * np.uint8(0xFF)
        rows ^= np.uint8(ord(" "))
        rows &= masks.take(stops - starts, axis=0, mode="clip")
        rows ^= np.uint8(ord(" "))
        return rows


class ChunkNumbers:
    """A hash table in numpy, in front of a slower function that gives a chunk its number."""

    def __init__(self, number: Callable[[bytes], int]) -> None:
        self._number = number
        self._slots = np.zeros((1 << _SLOT_BITS, 3), np.uint64)  # two words of a chunk; its number

    def of(self, chunks: SplitText, starts: Places, stops: Places) -> NDArray[np.int64]:
        """New chunks reach the function in their order."""
        first, second = chunks.padded(starts, stops, _WIDTH).view(np.uint64).T
        hashes = first * _MULTIPLIERS[0] + second * _MULTIPLIERS[1]
        slots = (hashes >> np.uint64(64 - _SLOT_BITS)).view(np.int64)
        found = self._slots.take(slots, axis=0)
        is_long = stops - starts >= _WIDTH
        missed = ((found[:, 0] != first) | (found[:, 1] != second) | is_long).nonzero()[0]
        numbers: NDArray[np.int64] = found[:, 2].astype(np.int64)
        text, number = chunks.text, self._number
        places = zip(starts.take(missed).tolist(), stops.take(missed).tolist(), strict=True)
        numbers[missed] = [number(text[start:stop]) for start, stop in places]
        new = missed[~is_long.take(missed)]
        self._slots[slots[new]] = np.column_stack(
            [first[new], second[new], numbers[new].view(np.uint64)]
        )
        return numbers
