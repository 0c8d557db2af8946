"""An index in the same language as the general one: it sharpens that, and does not replace it.

A small index knows little of most words, so plain interpolation costs nearly what it gains. This
takes only what it does know: which words its writer favours, their n-grams, and new words.
"""

from collections.abc import Sequence
from functools import cached_property
from math import exp, log

import numpy as np

from fewkeys.index.model import Index
from fewkeys.index.rescaling import Floats, Rescaler
from fewkeys.index.vocabulary import FIRST_WORD, UNKNOWN_ID

_MOST_FOREIGN = 0.35  # with more of its text unknown to the general index, it is another language
_NEW_WORD_STANDING = 0.5
_WORDS_TO_STAND_ALONE = 2_000_000  # an index of so many is half trusted where it has no context
_WORDS_IF_UNTOLD = 100_000  # for an imported model

_LEAST_SHARE, _MOST_SHARE = 0.03, 0.3
_PRIOR, _CREDENCE, _OWN_WORD = -0.8, 0.35, 2.0  # log odds that the text is of this index's kind
_DEGREES = 3


class Sharpener:
    def __init__(self, general: Index, own: Index) -> None:
        self._general, self._own = general, own
        known = general.vocabulary.ids.get
        self._ids = np.array([known(word, UNKNOWN_ID) for word in own.vocabulary.words], np.intp)
        self._shares = own.frequencies.copy()
        self._shares[:FIRST_WORD] = 0
        self._shares /= self._shares.sum() or 1
        is_new = self._ids == UNKNOWN_ID
        is_foreign = self._shares[is_new].sum() > _MOST_FOREIGN
        self.applies = own.language is general.language and not is_foreign
        self._size = own.words_read or _WORDS_IF_UNTOLD
        standing = self._size / (self._size + _WORDS_TO_STAND_ALONE)
        self.unigrams: Floats = own.unigrams * np.float32(standing)
        """For the own index to back off to."""
        self.unigrams[is_new] = own.unigrams[is_new] * max(standing, _NEW_WORD_STANDING)

    def after(self, words: Sequence[str]) -> tuple[float, Floats | None]:
        """The own index's share, and factors for the general one, by how alike the words are."""
        ids, own_ids = self._general.vocabulary.ids, self._own.vocabulary.ids
        factor = self._by_degree[-1].item
        evidence = sum(
            [log(factor(ids[w])) if w in ids else _OWN_WORD * (w in own_ids) for w in words]
        )
        likeness = 1 / (1 + exp(-_PRIOR - _CREDENCE * evidence))
        degree = round(likeness * _DEGREES)
        share = _LEAST_SHARE + (_MOST_SHARE - _LEAST_SHARE) * likeness
        return share, self._by_degree[degree - 1] if degree else None

    @cached_property
    def _by_degree(self) -> list[Floats]:
        """Ever stronger factors."""
        counts = self._shares * self._size
        uses = np.bincount(self._ids, counts, len(self._general.vocabulary)).astype(np.float32)
        uses[:FIRST_WORD] = 0
        factors = Rescaler(self._general).factors(uses, np.zeros_like(uses))
        return [factors ** np.float32(degree / _DEGREES) for degree in range(1, _DEGREES + 1)]
