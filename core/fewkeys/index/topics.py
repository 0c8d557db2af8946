"""Which words keep company: evidence from further back than an n-gram sees.

Each word is in one topic, and each pair of topics has an affinity: the logarithm of how much more
often than chance their words stand near each other.
"""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from fewkeys.index.container import Sections

NO_TOPIC = 0  # of markers and the commonest words
STEPS_PER_NAT = 40
NEUTRAL = 128  # the stored byte for an affinity of zero

WORDS_HEARD = 16
_STRENGTH, _FADING, _DOUBT = 3.0, 0.92, 2.5
_RECENCY = (_FADING ** np.arange(WORDS_HEARD)[::-1]).astype(np.float32)
_WEIGHTS = [
    _RECENCY[-heard:] * _STRENGTH / STEPS_PER_NAT / (_RECENCY[-heard:].sum() + _DOUBT)
    for heard in range(1, WORDS_HEARD + 1)
]


class Topics:
    def __init__(self, sections: Sections) -> None:
        self._of_words = sections["topics"].astype(np.intp)
        self.of_word = sections["topics"].data
        count = int(self._of_words.max()) + 1
        self._affinities = sections["affinities"].reshape(count, count)
        is_whole = sections["topics"].dtype == np.uint16 and self._affinities.dtype == np.uint8
        if not is_whole or len(self._of_words) != len(sections["unigrams"]):
            raise ValueError("the topics do not fit the words")

    def factors(self, heard: Sequence[int], start: int, stop: int) -> NDArray[np.float32]:
        """How a range of words is favoured after words of these topics, the latest last."""
        rows = np.subtract(self._affinities.take(heard, axis=0), NEUTRAL, dtype=np.float32)
        by_topic: NDArray[np.float32] = np.exp(_WEIGHTS[len(heard) - 1].dot(rows))
        return by_topic.take(self._of_words[start:stop], mode="wrap")
