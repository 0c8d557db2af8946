"""Storing numbers in a byte each."""

import numpy as np
from numpy.typing import NDArray

from fewkeys.indexing.backoff_model import Floats

GRADES = 1 << 15
_CODES = 256


def grades(values: Floats) -> NDArray[np.uint16]:
    """Numbers of zero or more on a logarithmic scale, 128 steps to a doubling: their top bits."""
    return (values.astype(np.float32).view(np.uint32) >> 16).astype(np.uint16)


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
