"""Finding equal n-grams among rows of word ids."""

from functools import reduce

import numpy as np

from fewkeys.indexing.backoff_model import AnyInts, Ints, keys_of

_IDS_IN_A_KEY = 3


def group(ngrams: AnyInts) -> tuple[Ints, Ints]:
    """A stable order that sorts the rows, and where in it each run of equal rows begins."""
    keys = [
        reduce(keys_of, ngrams.T[at : at + _IDS_IN_A_KEY])
        for at in range(0, ngrams.shape[1], _IDS_IN_A_KEY)
    ]
    order = np.lexsort(keys[::-1])
    is_first = np.any([np.diff(key[order], prepend=-1) != 0 for key in keys], axis=0)
    return order, np.flatnonzero(is_first)
