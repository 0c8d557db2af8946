"""The whole open document as a source, for the names and terms that the indexes hardly expect."""

from collections.abc import Iterator
from itertools import islice
from operator import itemgetter

from fewkeys.prediction import Lexicon
from fewkeys.text.document import Document
from fewkeys.text.folding import fold

WEIGHT = 0.02
SHORTEST_PREFIX = 2
_MOST_TERMS = 60
_EACH_TERM = 1 / 500


class DocumentVocabulary:
    """The document's words that begin as the one at the cursor does."""

    def __init__(self, document: Document, prefix: str, at_cursor: str, lexicon: Lexicon) -> None:
        counts = dict(islice(document.words_starting(prefix), _MOST_TERMS))
        if at_cursor in counts:
            counts[at_cursor] -= 1
        self._probabilities: dict[str, float] = {}
        for word, count in sorted(counts.items(), key=itemgetter(1), reverse=True):
            if count > 0:  # a second use says far less than the first
                probability = _EACH_TERM * (2 - 1 / count)
                self._probabilities.setdefault(lexicon.usual(word, True), probability)

    def probability(self, word: str) -> float:
        return self._probabilities.get(word, 0.0)

    def ranked(self, prefix: str, capitals_only: bool = False) -> Iterator[tuple[str, float]]:
        for word, probability in self._probabilities.items():
            if fold(word).startswith(prefix) and (not capitals_only or word[0].isupper()):
                yield word, probability
