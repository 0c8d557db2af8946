"""Sorting a corpus's n-grams into piles on disk, each small enough to count in memory.

An n-gram's pile is set by its last word but one. So a pile holds all that follows its contexts,
whatever their length, and piles are counted apart from each other.
"""

import threading
from collections.abc import Iterable, Iterator
from typing import IO

import numpy as np

from fewkeys.index.vocabulary import END_ID
from fewkeys.indexing.backoff_model import AnyInts, Ints
from fewkeys.indexing.parallel import in_threads

_ROWS = 400_000  # in a pile or a batch: few enough to be sorted in the processor's cache


class Piles:
    """Each token as a row of word ids: the `order - 1` before it, and then itself."""

    def __init__(self, file: IO[bytes], order: int, word_counts: Ints) -> None:
        self._file, self._order = file, order
        self._lock = threading.Lock()
        self._id_type = np.min_scalar_type(len(word_counts) - 1)
        self._row_size = order * self._id_type.itemsize
        # A word as common as a whole pile gets one to itself.
        begins = np.diff(word_counts.cumsum() // _ROWS, prepend=-1) > 0
        begins[1:] |= word_counts[:-1] >= _ROWS
        self._count = int(begins.sum())
        self._pile_of = (begins.cumsum() - 1).astype(np.min_scalar_type(self._count))
        self._bounds: list[Ints] = []  # for each batch, where in the file each pile's rows begin

    def __len__(self) -> int:
        return self._count

    def fill(self, streams: Iterable[AnyInts], workers: int) -> None:
        """Take in runs of whole sentences, each closed by `END_ID`."""
        for rows, bounds in in_threads(self._sort, _batches(streams), workers):
            self._bounds.append(self._file.tell() + bounds * self._row_size)
            self._file.write(rows.data)

    def rows_in(self, pile: int) -> int:
        size = sum(int(bounds[pile + 1] - bounds[pile]) for bounds in self._bounds)
        return size // self._row_size

    def read(self, pile: int) -> AnyInts:
        return np.concatenate(list(self._pieces(pile)))

    def can_slice(self, pile: int) -> bool:
        """Whether it is one word's."""
        return bool(np.count_nonzero(self._pile_of == pile) == 1)

    def slices(self, pile: int, rows: int) -> Iterator[AnyInts]:
        """One word's pile in parts of about so many rows, by ranges of the word before it."""
        column = -3 if self._order > 2 else -1
        counts = np.zeros(len(self._pile_of), np.int64)
        for piece in self._pieces(pile):
            counts += np.bincount(piece[:, column], minlength=len(counts))
        slice_of = counts.cumsum() // rows
        for number in np.unique(slice_of[counts > 0]):
            wanted = slice_of == number
            yield np.concatenate(
                [piece.compress(wanted[piece[:, column]], axis=0) for piece in self._pieces(pile)]
            )

    def _pieces(self, pile: int) -> Iterator[AnyInts]:
        for bounds in self._bounds:
            start, stop = bounds[pile : pile + 2].tolist()
            with self._lock:
                self._file.seek(start)
                data = self._file.read(stop - start)
            yield np.frombuffer(data, self._id_type).reshape(-1, self._order)

    def _sort(self, streams: list[AnyInts]) -> tuple[AnyInts, Ints]:
        lead = self._order - 1
        ids = np.concatenate([np.full(lead, END_ID, self._id_type), *streams], dtype=self._id_type)
        # Seen as one item, a row moves several times quicker.
        rows = np.ndarray(len(ids) - lead, f"V{self._row_size}", ids, strides=ids.strides)
        piles = self._pile_of.take(ids[lead - 1 : -1])
        order = piles.argsort(kind="stable")
        bounds = piles.take(order).searchsorted(np.arange(self._count + 1, dtype=piles.dtype))
        return rows.take(order), bounds


def _batches(streams: Iterable[AnyInts]) -> Iterator[list[AnyInts]]:
    batch, size = [], 0
    for stream in streams:
        batch.append(stream)
        size += len(stream)
        if size >= _ROWS:
            yield batch
            batch, size = [], 0
    if size:
        yield batch
