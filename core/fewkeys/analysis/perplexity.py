"""How surprised an index alone is by a text."""

import math
from dataclasses import dataclass

from fewkeys.index.model import Index
from fewkeys.index.vocabulary import UNKNOWN_ID
from fewkeys.text.tokens import END, START, is_word, sentences


@dataclass
class Surprise:
    """Over words, punctuation and sentence ends. What the index does not know is left out."""

    tokens: int = 0
    log_probability: float = 0.0
    words: int = 0
    unknown_words: int = 0

    def __add__(self, other: "Surprise") -> "Surprise":
        return Surprise(**{name: sum_ + getattr(other, name) for name, sum_ in vars(self).items()})

    @property
    def perplexity(self) -> float:
        return math.exp(-self.log_probability / max(self.tokens, 1))


def surprise(index: Index, text: str) -> Surprise:
    found = Surprise()
    for sentence in sentences(text, index.language):
        tokens = [START, *sentence, END]
        ids = index.encode(tokens)
        for at, token in enumerate(tokens[1:], 1):
            history = ids[max(0, at + 1 - index.order) : at]
            probability = 0.0 if ids[at] == UNKNOWN_ID else index.probability(history, ids[at])
            if probability:
                found.tokens += 1
                found.log_probability += math.log(probability)
            if is_word(token):
                found.words += 1
                found.unknown_words += not probability
    return found
