"""How much say each of several indexes has, judged by the last few words."""

from collections.abc import Sequence
from functools import lru_cache

import numpy as np
from numpy.typing import NDArray

from fewkeys.index.model import Index
from fewkeys.index.vocabulary import UNKNOWN_ID

WORDS_HEARD = 8
_FADING = 0.85 ** np.arange(WORDS_HEARD)[::-1]

# Beside the first index, another may be of no use here, sharpen it, or have taken over.
_SHARES = np.array([0.001, 0.15, 0.35, 0.999])
_PRIOR_IN_SAME_LANGUAGE = np.log([0.3, 0.4, 0.29, 0.01])
_PRIOR_IN_OTHER_LANGUAGE = np.log([0.97, 0.001, 0.001, 0.028])
_UNKNOWN_WORD = 2e-7


class IndexWeights:
    """Each other index's share beside the first is the posterior mean over `_SHARES`."""

    def __init__(self, indexes: Sequence[Index]) -> None:
        self._indexes = indexes
        self._prior = np.array(
            [
                _PRIOR_IN_SAME_LANGUAGE
                if other.language is indexes[0].language
                else _PRIOR_IN_OTHER_LANGUAGE
                for other in indexes[1:]
            ]
        )
        self._evidence = lru_cache(maxsize=4096)(self._log_likelihoods)
        self.after = lru_cache(maxsize=2)(self._after)

    def _after(self, words: tuple[str, ...]) -> list[float]:
        """The weights, which sum to one, after up to `WORDS_HEARD` words."""
        if len(self._indexes) == 1:
            return [1.0]
        log_posterior = self._prior
        if words:
            evidence = _FADING[-len(words) :].dot([self._evidence(word) for word in words])
            log_posterior = log_posterior + evidence.reshape(log_posterior.shape)
        posterior = np.exp(log_posterior)
        odds = [1.0, *(posterior.dot(_SHARES) / posterior.dot(1 - _SHARES)).tolist()]
        total = sum(odds)
        return [each / total for each in odds]

    def _log_likelihoods(self, word: str) -> NDArray[np.float64]:
        first, *others = (_popularity(index, word) for index in self._indexes)
        ratios = np.array(others)[:, np.newaxis] / first
        return np.log(1 - _SHARES + _SHARES * ratios, dtype=np.float64).ravel()


def _popularity(index: Index, word: str) -> float:
    id_ = index.vocabulary.find(word, opens_sentence=True)
    return _UNKNOWN_WORD + (0.0 if id_ == UNKNOWN_ID else index.unigrams.item(id_))
