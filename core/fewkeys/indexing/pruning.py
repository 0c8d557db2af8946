"""Pruning a model to a size, keeping the n-grams that are worth most for their bytes.

An n-gram's worth is the relative entropy that its loss would cost (Stolcke). Its grade is its worth
per byte, quantized so that a histogram finds the threshold without a sort.
"""

from dataclasses import replace

import numpy as np
from numpy.typing import NDArray

from fewkeys.indexing.backoff_model import BackoffModel, Floats, Level, leftover_mass, rows_of
from fewkeys.indexing.parallel import in_threads

GRADES = 1 << 15
_TINY = 1e-30
_BATCH = 1 << 15  # n-grams. Whole levels at once would set the peak of memory.


class Pruner:
    """Grades a model's n-grams once, and can then cut it to any size."""

    def __init__(
        self, model: BackoffModel, ngram_bytes: float, context_bytes: float, workers: int
    ) -> None:
        self._model, self._ngram_bytes, self._context_bytes = model, ngram_bytes, context_bytes
        graded = list(in_threads(self._grade, range(model.order, 1, -1), workers))[::-1]
        self._grades = [ngram_grades for ngram_grades, _ in graded]
        self._bytes_from = np.sum([sizes for _, sizes in graded], axis=0)[::-1].cumsum()[::-1]

    def within(self, room: float) -> BackoffModel:
        """The best of the model that fits in so many bytes, its back-off weights set anew."""
        lowest = np.count_nonzero(self._bytes_from > room)
        if lowest == 0:
            return self._model
        pruned = self._model.up_to(1)
        for level, ngram_grades in zip(self._model.levels, self._grades, strict=True):
            kept = np.flatnonzero(ngram_grades >= lowest)
            ngrams, probabilities = level.ngrams[kept], level.probabilities[kept]
            pruned = pruned.with_level(replace(level, ngrams=ngrams, probabilities=probabilities))
        return pruned

    def _grade(self, order: int) -> tuple[NDArray[np.uint16], Floats]:
        """The grade of each n-gram of an order, and the bytes that each grade takes."""
        level = self._model.levels[order - 2]
        contexts, size = rows_of(level.ngrams), len(level.contexts)
        worth = _worth(self._model.up_to(order - 1), level)
        # A context takes bytes too, so it is kept only if its best n-gram, or all of them
        # together, are worth those as well.
        best = np.zeros(size)
        np.maximum.at(best, contexts, worth)
        followers = np.bincount(contexts, minlength=size)
        together = np.bincount(contexts, worth, size)
        context_grades = grades(
            np.maximum(
                best / (self._context_bytes + self._ngram_bytes),
                together / (self._context_bytes + self._ngram_bytes * followers),
            )
        )
        ngram_grades = np.minimum(grades(worth / self._ngram_bytes), context_grades[contexts])
        sizes = np.bincount(ngram_grades, minlength=GRADES).astype(float) * self._ngram_bytes
        sizes += np.bincount(context_grades[followers > 0], minlength=GRADES) * self._context_bytes
        return ngram_grades, sizes


def _worth(shorter: BackoffModel, level: Level) -> Floats:
    contexts = rows_of(level.ngrams)
    own, below = np.maximum(level.probabilities, _TINY), shorter.lower_order(level) + _TINY
    if shorter.normalised:
        spare, spare_below = leftover_mass(level, own), leftover_mass(level, below)
        loss = np.empty(len(own))
        for start in range(0, len(own), _BATCH):
            at = slice(start, start + _BATCH)
            loss[at] = _loss(own[at], below[at], spare[contexts[at]], spare_below[contexts[at]])
    else:
        loss = own * np.log(own / (level.backoffs[contexts] * below))
    return abs(loss) * level.shares[contexts]


def _loss(own: Floats, below: Floats, spare: Floats, spare_below: Floats) -> Floats:
    backoff_without = (spare + own) / (spare_below + below)
    loss: Floats = own * np.log(own / (backoff_without * below))
    return loss + spare * np.log(spare / (spare_below * backoff_without))


def grades(values: Floats) -> NDArray[np.uint16]:
    """The top bits of non-negative floats: a logarithmic scale with 128 steps to a doubling."""
    return (values.astype(np.float32).view(np.uint32) >> 16).astype(np.uint16)
