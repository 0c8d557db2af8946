"""Counting a corpus's n-grams within a limit on memory.

N-grams spill to disk, partitioned by their last word but one. So a partition holds all that follows
its contexts, whatever their length, and can be sorted and counted without the others.
"""

import tempfile
import threading
from collections.abc import Callable, Iterable, Iterator
from pathlib import Path
from typing import IO, Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from fewkeys.index.vocabulary import END_ID, START_ID
from fewkeys.indexing.backoff_model import AnyInts, Ints, keys_of, words_of
from fewkeys.indexing.counts import Counts, Frequencies, LevelCounts, at_least, joined, spectrum_of
from fewkeys.indexing.parallel import in_threads
from fewkeys.indexing.spellings import WordMap

PARTITION_ROWS = 400_000  # a partition or a batch this small is sorted in the CPU cache

_Packed = NDArray[Any]  # uint64: numpy's type stubs lose that in a shift


class _Counted(NamedTuple):
    levels: list[LevelCounts]
    unigrams: Ints
    min_counts: list[int]


def count_ngrams(
    streams: Iterable[AnyInts],
    word_map: WordMap,
    order: int,
    *,
    min_count: int = 1,
    most: int,
    workers: int = 1,
    scratch: Path | None = None,
    progress: Callable[[float], object] = float,
) -> Counts:
    """Count runs of word ids, each made of whole sentences that end in `END_ID`.

    At most `most` n-grams are kept: if need be the minimum count rises, for the longest first.
    """
    size = len(word_map.words)
    most_rows = most // (3 * workers)  # so that sorting takes less memory than pruning will
    unigrams = np.zeros((2, size), np.int64)
    min_counts = [min_count] * (order - 1)
    kept: list[list[LevelCounts]] = []
    with tempfile.TemporaryFile(dir=scratch) as file:
        partitions = _Partitions(file, order, word_map.counts)
        partitions.fill(streams, workers)

        def count_partition(partition: int) -> _Counted:
            floors = min_counts  # another thread may raise them meanwhile
            if partitions.can_slice(partition) and partitions.rows_in(partition) > most_rows:
                return _count_slices(partitions.slices(partition, most_rows), size, floors)
            whole = _RowCounts(partitions.read(partition), size, floors)
            return _Counted(whole.levels, whole.unigrams, floors)

        for partition in in_threads(count_partition, range(len(partitions)), workers):
            unigrams += partition.unigrams
            is_current = partition.min_counts == min_counts
            kept.append(partition.levels if is_current else at_least(partition.levels, min_counts))
            while sum(len(level.ngrams) for levels in kept for level in levels) > most:
                min_counts = [*min_counts[1:], min_counts[0] + 1]
                for levels in kept:
                    levels[:] = at_least(levels, min_counts)
            progress(len(kept) / len(partitions))
    return Counts(word_map.words, unigrams[0], unigrams[1], joined(kept), min_counts)


def _count_slices(slices: Iterator[AnyInts], size: int, min_counts: list[int]) -> _Counted:
    """Count one word's partition in slices. Only bigrams span slices, so those are summed."""
    sums, longer = np.zeros((2, size), np.int64), []
    for rows in slices:
        bigrams, *rest = _RowCounts(rows, size, [1, *min_counts[1:]]).levels
        sums[:, words_of(bigrams.ngrams)] += np.stack([bigrams.raw.counts, bigrams.adjusted.counts])
        longer.append(rest)
    followers = np.flatnonzero(sums[0])
    raw, adjusted = (
        Frequencies(counts, counts.sum(keepdims=True), spectrum_of(counts))
        for counts in sums[:, followers]
    )
    levels = [LevelCounts(bigrams.contexts, followers, raw, adjusted), *joined(longer)]
    return _Counted(at_least(levels, min_counts), np.stack([sums[0], sums[0] > 0]), min_counts)


class _Partitions:
    """A file with a row of word ids for each token: the `order - 1` before it, then its own."""

    def __init__(self, file: IO[bytes], order: int, word_counts: Ints) -> None:
        self._file, self._order = file, order
        self._lock = threading.Lock()
        self._id_type = np.min_scalar_type(len(word_counts) - 1)
        self._row_size = order * self._id_type.itemsize
        # A word as common as a whole partition gets one to itself.
        begins = np.diff(word_counts.cumsum() // PARTITION_ROWS, prepend=-1) > 0
        begins[1:] |= word_counts[:-1] >= PARTITION_ROWS
        self._count = int(begins.sum())
        self._partition_of = (begins.cumsum() - 1).astype(np.min_scalar_type(self._count))
        self._bounds: list[Ints] = []  # for each batch, each partition's offset in the file

    def __len__(self) -> int:
        return self._count

    def fill(self, streams: Iterable[AnyInts], workers: int) -> None:
        """Write out runs of whole sentences, each closed by `END_ID`."""
        for rows, bounds in in_threads(self._sort, _batches(streams), workers):
            self._bounds.append(self._file.tell() + bounds * self._row_size)
            self._file.write(rows.data)

    def rows_in(self, partition: int) -> int:
        size = sum(int(bounds[partition + 1] - bounds[partition]) for bounds in self._bounds)
        return size // self._row_size

    def read(self, partition: int) -> AnyInts:
        return np.concatenate(list(self._pieces(partition)))

    def can_slice(self, partition: int) -> bool:
        """Only a partition that holds a single word's contexts can be counted in slices."""
        return bool(np.count_nonzero(self._partition_of == partition) == 1)

    def slices(self, partition: int, rows: int) -> Iterator[AnyInts]:
        """One word's partition in parts of about so many rows, by ranges of the word before it."""
        column = -3 if self._order > 2 else -1
        counts = np.zeros(len(self._partition_of), np.int64)
        for piece in self._pieces(partition):
            counts += np.bincount(piece[:, column], minlength=len(counts))
        slice_of = counts.cumsum() // rows
        for number in np.unique(slice_of[counts > 0]):
            wanted = slice_of == number
            yield np.concatenate(
                [
                    piece.compress(wanted[piece[:, column]], axis=0)
                    for piece in self._pieces(partition)
                ]
            )

    def _pieces(self, partition: int) -> Iterator[AnyInts]:
        for bounds in self._bounds:
            start, stop = bounds[partition : partition + 2].tolist()
            with self._lock:
                self._file.seek(start)
                data = self._file.read(stop - start)
            yield np.frombuffer(data, self._id_type).reshape(-1, self._order)

    def _sort(self, streams: list[AnyInts]) -> tuple[AnyInts, Ints]:
        lead = self._order - 1
        ids = np.concatenate([np.full(lead, END_ID, self._id_type), *streams], dtype=self._id_type)
        # Seen as one item, a row moves several times quicker.
        rows = np.ndarray(len(ids) - lead, f"V{self._row_size}", ids, strides=ids.strides)
        partitions = self._partition_of.take(ids[lead - 1 : -1])
        order = partitions.argsort(kind="stable")
        bounds = partitions.take(order).searchsorted(
            np.arange(self._count + 1, dtype=partitions.dtype)
        )
        return rows.take(order), bounds


def _batches(streams: Iterable[AnyInts]) -> Iterator[list[AnyInts]]:
    batch, size = [], 0
    for stream in streams:
        batch.append(stream)
        size += len(stream)
        if size >= PARTITION_ROWS:
            yield batch
            batch, size = [], 0
    if size:
        yield batch


class _RowCounts:
    """Counts rows of word ids at every order, by sorting them as 64-bit keys.

    From its highest bits down, a key holds a context (latest word first), the word that follows,
    and the word before them all. Once sorted, runs of equal leading bits give a context's total and
    an n-gram's count, and the changes within an n-gram's run give its adjusted count.
    """

    def __init__(self, rows: AnyInts, vocabulary_size: int, min_counts: list[int]) -> None:
        self.levels: list[LevelCounts] = []
        self.unigrams = np.zeros((2, vocabulary_size), np.int64)  # raw, then adjusted
        self._bits = (vocabulary_size - 1).bit_length()
        self._last_word = np.uint64((1 << self._bits) - 1)
        self._parents: _Packed = np.zeros(1, np.uint64)  # the contexts kept in the level below
        self._unranked: _Packed | None = None
        order = rows.shape[1]
        contexts: _Packed = np.zeros(len(rows), np.uint64)
        for length, min_count in enumerate(min_counts, 2):
            earliest = rows[:, -length]
            contexts = self._narrowed(self._packed(contexts, earliest), 1 + (length < order))
            ngrams = self._packed(contexts, rows[:, -1])
            if length == order:
                ngrams.sort()
                self._add_level(ngrams, None, min_count)
            else:
                widened = self._packed(ngrams, rows[:, -length - 1])
                widened.sort()
                self._add_level(widened >> self._bits, _changes(widened).cumsum(), min_count)
                inside = np.flatnonzero(earliest != END_ID)  # no n-gram spans two sentences
                rows, contexts = rows.take(inside, axis=0), contexts.take(inside)

    def _packed(self, numbers: _Packed, words: AnyInts) -> _Packed:
        packed = numbers << np.uint64(self._bits)
        packed |= words
        return packed

    def _narrowed(self, contexts: _Packed, more_words: int) -> _Packed:
        """Replace contexts by their ranks if `more_words` would not fit beside them in 64 bits."""
        self._unranked = None
        if int(contexts.max(initial=0)).bit_length() + more_words * self._bits <= 64:
            return contexts
        self._unranked, ranks = np.unique(contexts, return_inverse=True)
        return ranks.view(np.uint64)

    def _unranked_contexts(self, contexts: _Packed) -> _Packed:
        return contexts if self._unranked is None else self._unranked[contexts]

    def _add_level(self, occurrences: _Packed, continuations: Ints | None, min_count: int) -> None:
        """`continuations` rises along the sorted occurrences as the word before them changes."""
        bounds = np.flatnonzero(_changes(occurrences))
        ngrams, counts = occurrences.take(bounds[:-1]), np.diff(bounds)
        kept = np.flatnonzero(counts >= min_count)
        owners = ngrams.take(kept) >> self._bits
        is_first = _changes(owners)[:-1]
        contexts = owners[is_first]
        starts = occurrences.searchsorted(contexts << self._bits)
        stops = occurrences.searchsorted(contexts << self._bits | self._last_word, "right")
        full_contexts = self._unranked_contexts(contexts)
        earliest: _Packed = full_contexts & self._last_word
        raw = adjusted = Frequencies(counts.take(kept), stops - starts, spectrum_of(counts))
        if not self.levels:
            words = (ngrams & self._last_word).view(np.int64)
            self.unigrams[0] = np.bincount(words, counts, self.unigrams.shape[1])
            self.unigrams[1] = np.bincount(words, minlength=self.unigrams.shape[1])
        if continuations is not None:
            opens = self._unranked_contexts(ngrams >> self._bits) & self._last_word == END_ID
            adjusted_counts = np.where(opens, counts, np.diff(continuations.take(bounds)))
            totals = np.where(
                earliest == END_ID, raw.totals, continuations[stops] - continuations[starts]
            )
            adjusted = Frequencies(adjusted_counts.take(kept), totals, spectrum_of(adjusted_counts))
        earliest[earliest == END_ID] = START_ID
        context_keys = keys_of(self._parents.searchsorted(full_contexts >> self._bits), earliest)
        ngram_keys = keys_of(is_first.cumsum() - 1, ngrams.take(kept) & self._last_word)
        self.levels.append(LevelCounts(context_keys, ngram_keys, raw, adjusted))
        self._parents = contexts


def _changes(values: _Packed) -> NDArray[np.bool_]:
    """Where a run of equal values begins, and one past the end."""
    changes = np.ones(len(values) + 1, np.bool_)
    np.not_equal(values[1:], values[:-1], out=changes[1:-1])
    return changes
