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
            self._bounds.append(self._file.tell() + bounds * rows.itemsize)
            self._file.write(rows.data)

    def read(self, pile: int) -> AnyInts:
        extents = [bounds[pile : pile + 2].tolist() for bounds in self._bounds]
        data = np.empty(sum(stop - start for start, stop in extents), np.uint8)
        unfilled = data.data
        with self._lock:
            for start, stop in extents:
                self._file.seek(start)
                unfilled[: stop - start] = self._file.read(stop - start)
                unfilled = unfilled[stop - start :]
        return data.view(self._id_type).reshape(-1, self._order)

    def _sort(self, streams: list[AnyInts]) -> tuple[AnyInts, Ints]:
        lead = self._order - 1
        ids = np.concatenate([np.full(lead, END_ID, self._id_type), *streams], dtype=self._id_type)
        # Seen as one item, a row moves several times quicker.
        row_type = f"V{self._order * ids.itemsize}"
        rows = np.ndarray(len(ids) - lead, row_type, ids, strides=ids.strides)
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
