"""Whether the text has turned to another index's language, judged by its last few words."""

from collections.abc import Sequence
from math import exp, log

from fewkeys.index.model import Index
from fewkeys.index.vocabulary import UNKNOWN_ID

WORDS_HEARD = 8
_PRIOR = -4.0  # log odds before any word
_FADING = 0.8
_UNKNOWN_WORD = 2e-7
_MOST_TELLING = 5.0  # one word may be a name or a quotation
_LEAST_WEIGHT = 0.002  # so that typed letters can always find the other language


def weights(indexes: Sequence[Index], words: Sequence[str]) -> list[float]:
    """How likely each index is to have the text's language. The first has it until shown not to."""
    odds = [1.0]
    for other in indexes[1:]:
        evidence = 0.0
        for word in words[-WORDS_HEARD:]:
            ratio = _log_frequency(other, word) - _log_frequency(indexes[0], word)
            evidence = evidence * _FADING + max(-_MOST_TELLING, min(_MOST_TELLING, ratio))
        odds.append(exp(_PRIOR + evidence))
    total = sum(odds)
    return [max(each / total, _LEAST_WEIGHT) for each in odds]


def _log_frequency(index: Index, word: str) -> float:
    id_ = index.vocabulary.find(word, opens_sentence=True)
    return log(_UNKNOWN_WORD + (0.0 if id_ == UNKNOWN_ID else index.frequencies.item(id_)))
