"""Quantizing a model, and laying it out as the sections of an index file within a size."""

import json
from pathlib import Path
from typing import Any

import marisa_trie
import numpy as np
from numpy.typing import NDArray

from fewkeys.errors import FewkeysError
from fewkeys.index.model import KEY_OFFSET
from fewkeys.indexing.backoff_model import BackoffModel, Floats, Ints, rows_of, words_of
from fewkeys.indexing.pruning import GRADES, Pruner, grades
from fewkeys.indexing.tokenizing import spans
from fewkeys.storage import container
from fewkeys.storage.container import Header, Sections

_CONTEXT_BYTES = 9.0  # its run, its back-off weight, and about four in the trie
_FRAME_BYTES = 2048  # the preamble, the table of sections and their padding, at most
_BARE_BYTES = 2 * 1024 + 4200  # two codebooks and an empty trie
_HIGHEST_BACKOFF = 1e5

_CODES = 256


def write_index(
    model: BackoffModel, out: Path, header: Header, size: int, workers: int = 1
) -> Header:
    """Prune, pack and write a model. `header` names its language; the whole one is returned."""
    header, sections = pack_within(model, header, size, {}, workers)
    container.write(out, header, sections)
    return header


def pack_within(
    model: BackoffModel, header: Header, size: int, extras: Sections, workers: int = 1
) -> tuple[Header, Sections]:
    """The header and sections of as much of a model as fits in `size` bytes beside `extras`."""
    available = size - _FRAME_BYTES - len(json.dumps(header))
    available -= sum(section.nbytes for section in extras.values())
    room = available - _BARE_BYTES - len("\n".join(model.words).encode()) - 4 * len(model.words)
    if room < 0:
        raise FewkeysError(
            f"{len(model.words):,} words alone take more than {size:,} bytes: allow a larger size"
        )
    pruner = Pruner(model, _follower_type(model).itemsize + 1, _CONTEXT_BYTES, workers)
    while True:  # only building a trie tells its size
        pruned = pruner.within(room)
        sections = pack(pruned)
        excess = sum(section.nbytes for section in sections.values()) - available
        if excess <= 0:
            ngrams = [len(pruned.words), *(len(level.ngrams) for level in pruned.levels)]
            facts = {"order": model.order, "ngrams": ngrams, "normalised": model.normalised}
            return header | facts, {**sections, **extras}
        room -= excess + size // 200


def pack(model: BackoffModel) -> Sections:
    """The sections that `fewkeys.index.model.Index` reads."""
    keys, lengths, backoffs = _contexts(model)
    trie = marisa_trie.Trie(keys)
    by_id = np.empty(len(keys), np.int64)
    by_id[np.fromiter(map(trie.key_id, keys), np.int64, len(keys))] = np.arange(len(keys))
    places = spans((lengths.cumsum() - lengths)[by_id], lengths[by_id])
    followers = np.concatenate([words_of(level.ngrams) for level in model.levels])
    probabilities = np.concatenate([level.probabilities for level in model.levels])
    scores, score_levels = quantize(probabilities, favour_high=True)
    weights, backoff_levels = quantize(np.minimum(backoffs, _HIGHEST_BACKOFF), favour_high=False)
    return {
        "words": np.frombuffer("\n".join(model.words).encode(), np.uint8),
        "unigrams": model.unigrams.astype("<f4"),
        "contexts": np.frombuffer(trie.tobytes(), np.uint8),
        "backoffs": weights[by_id],
        "runs": np.append(0, lengths[by_id].cumsum()).astype("<u4"),
        "followers": followers.astype(_follower_type(model))[places],
        "scores": scores[places],
        "score_levels": score_levels,
        "backoff_levels": backoff_levels,
    }


def _follower_type(model: BackoffModel) -> np.dtype[Any]:
    return np.dtype("<u2" if len(model.words) <= 1 << 16 else "<u4")


def _contexts(model: BackoffModel) -> tuple[list[str], Ints, Floats]:
    """The trie key, number of followers and back-off weight of each context that matters."""
    keys: list[str] = []
    lengths, backoffs = [], []
    for order, level in enumerate(model.levels, 2):
        followers = np.bincount(rows_of(level.ngrams), minlength=len(level.contexts))
        matters = followers > 0
        if model.normalised:
            matters |= level.backoffs != 1.0
        rows = np.flatnonzero(matters)
        letters = model.context_words(order, rows)[:, ::-1] + KEY_OFFSET
        keys += letters.astype(np.uint32, order="C").view(f"U{order - 1}").ravel().tolist()
        lengths.append(followers[rows])
        backoffs.append(level.backoffs[rows])
    return keys, np.concatenate(lengths), np.concatenate(backoffs)


def quantize(values: Floats, *, favour_high: bool) -> tuple[NDArray[np.uint8], NDArray[np.float32]]:
    """A code for each value, and the ascending values that the codes stand for.

    Codes lie closest where values are many, as the cube root of their density, which gives the
    least squared error. To `favour_high` is to weigh each value by its size as well.
    """
    graded = grades(values)
    counts, sums = np.bincount(graded, minlength=GRADES), np.bincount(graded, values, GRADES)
    used = np.flatnonzero(counts)
    codes = np.arange(len(used))
    if len(used) > _CODES:
        need = np.cbrt((sums if favour_high else counts)[used])
        places = (need.cumsum() - need) * ((_CODES - 1) / need.sum())
        codes = np.unique(places.astype(np.int64), return_inverse=True)[1]
    code_of = np.zeros(GRADES, np.uint8)
    code_of[used] = codes
    means = np.bincount(codes, sums[used]) / np.bincount(codes, counts[used])
    levels = np.full(_CODES, means.max(initial=0), np.float32)
    levels[: len(means)] = means
    return code_of[graded], levels
