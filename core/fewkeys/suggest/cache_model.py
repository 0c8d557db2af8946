"""The open document as a source, since people repeat their words and phrases.

A cache model counts the n-grams of its last pages. Its vocabulary reaches all the rest.
"""

from collections.abc import Mapping
from itertools import islice
from operator import itemgetter

from fewkeys.parameters import Parameters
from fewkeys.prediction import Ranked, fits
from fewkeys.spelling.lexicon import Lexicon
from fewkeys.text.cursor import Cursor
from fewkeys.text.document import Document
from fewkeys.text.folding import spelling
from fewkeys.text.languages import Language
from fewkeys.text.tokens import END, START, is_word, tokens
from fewkeys.text.word_weights import WordWeights

_BLOCK = 3000  # characters. The counted text's start moves a block at a time, so typing extends it.
_MOST_DOCUMENT_WORDS = 60


def cache_start(position: int) -> int:
    """Where the text that the cache model counts at `position` begins."""
    return (position // _BLOCK - 1) * _BLOCK if position >= _BLOCK else 0


class CacheModel:
    """N-gram counts of a stretch of text, which are extended rather than redone as it grows."""

    def __init__(self, lexicon: Lexicon, language: Language, parameters: Parameters) -> None:
        self.lexicon, self._language, self._parameters = lexicon, language, parameters
        self._orders = (
            (parameters.cache_bigram_weight, parameters.cache_bigram_half),
            (parameters.cache_trigram_weight, parameters.cache_trigram_half),
        )
        self._start_again()

    def _start_again(self) -> None:
        self.words: list[str] = []
        self._text = ""
        self._history: tuple[str, ...] = (START,)
        self._uses = WordWeights({})
        self._followers: dict[tuple[str, ...], dict[str, int]] = {}
        self._totals: dict[tuple[str, ...], int] = {}
        self._predictions: dict[tuple[str, ...], CachePrediction] = {}

    @property
    def counts(self) -> Mapping[str, float]:
        return self._uses.weights

    def read(self, text: str) -> None:
        """Hold the counts of just this text, which ends between chunks."""
        if text == self._text:
            return
        if not text.startswith(self._text):
            self._start_again()
        for token in tokens(text[len(self._text) :], self._language):
            self._count(token)
        self._text, self._predictions = text, {}

    def _count(self, token: str) -> None:
        history, contexts = self._history, _endings(self._history)
        for context in contexts:
            self._totals[context] = self._totals.get(context, 0) + 1
        if is_word(token):
            token = self.lexicon.usual(token, history[-1] == START)
            self.words.append(token)
            self._uses.set(token, self._uses.weights.get(token, 0) + 1)
            for context in contexts:
                counts = self._followers.setdefault(context, {})
                counts[token] = counts.get(token, 0) + 1
        self._history = (START,) if token == END else (history[-1], token.lower())

    def predict(self, history: tuple[str, ...]) -> "CachePrediction | None":
        if not self.words:
            return None
        if history not in self._predictions:
            self._predictions[history] = self._predict(history)
        return self._predictions[history]

    def _predict(self, history: tuple[str, ...]) -> "CachePrediction":
        parameters = self._parameters
        per_use = parameters.cache_unigram_weight / (
            len(self.words) + parameters.cache_unigram_half
        )
        weight = per_use * len(self.words)
        in_context: dict[str, float] = {}
        latest = history[-1].lower()
        if (latest,) in self._followers:  # or else no longer context has any
            contexts = _endings((history[-2].lower(), latest) if history[1:] else (latest,))
            for context, (most, half) in zip(contexts, self._orders, strict=False):
                if counts := self._followers.get(context):
                    each = most / (self._totals[context] + half)
                    weight += each * self._totals[context]
                    for word, count in counts.items():
                        in_context[word] = in_context.get(word, 0.0) + each * count
        return CachePrediction(weight, self._uses, per_use, in_context)


def _endings(history: tuple[str, ...]) -> tuple[tuple[str, ...], ...]:
    return (history[1:], history) if len(history) > 1 else (history,)


class CachePrediction:
    """A word's part of the blend is `per_use` for each use anywhere, plus its `in_context`."""

    def __init__(
        self, weight: float, uses: WordWeights, per_use: float, in_context: dict[str, float]
    ) -> None:
        self.weight = weight
        """Its share of the blend."""
        self._uses, self._per_use, self._in_context = uses, per_use, in_context

    def probability(self, word: str) -> float:
        if uses := self._uses.weights.get(word):
            return (uses * self._per_use + self._in_context.get(word, 0.0)) / self.weight
        return 0.0

    def ranked(self, prefix: str, capitals_only: bool = False) -> Ranked:
        followers = [
            (self.probability(word), word)
            for word in self._in_context
            if fits(word, prefix, capitals_only)
        ]
        followers.sort()
        for word in self._uses.heaviest(prefix):
            if word not in self._in_context and (not capitals_only or word[0].isupper()):
                probability = self.probability(word)
                while followers and followers[-1][0] >= probability:
                    yield followers.pop()[::-1]
                yield word, probability
        for probability, word in reversed(followers):
            yield word, probability


class DocumentVocabulary:
    """The whole document's words that begin as the one at the cursor does."""

    def __init__(
        self, document: Document, cursor: Cursor, lexicon: Lexicon, parameters: Parameters
    ) -> None:
        counts = dict(islice(document.words_starting(cursor.key), _MOST_DOCUMENT_WORDS))
        if (at_cursor := spelling(cursor.typed + cursor.rest)) in counts:
            counts[at_cursor] -= 1
        self._document, self._position, self._lexicon = document, cursor.start, lexicon
        self._written: dict[str, float] = {}
        self._spellings: dict[str, list[str]] = {}
        for word, count in sorted(counts.items(), key=itemgetter(1), reverse=True):
            if count > 0 and not document.was_private(word):  # later uses add little
                self._written[word] = parameters.document_word_probability * (2 - 1 / count)
                self._spellings.setdefault(word.lower(), []).append(word)

    def probability(self, word: str) -> float:
        for written in self._spellings.get(word.lower(), ()):
            if self._usual(written) == word:
                return self._written[written]
        return 0.0

    def ranked(self, prefix: str, capitals_only: bool = False) -> Ranked:
        seen = set()
        for written, probability in self._written.items():
            word = self._usual(written)
            if word not in seen and fits(word, prefix, capitals_only):
                seen.add(word)
                yield word, probability

    def _usual(self, written: str) -> str:
        """Asked only when needed, as it takes a typo search for a name."""
        word = self._lexicon.usual(written, True)
        if word == written or self._lexicon.knows(word):
            return word
        before = self._document.lead_up_to(written, self._position).removesuffix(written)
        is_name = before.endswith(" ") and (before[-2:-1].isalpha() or before[-2:-1] == ",")
        return written if is_name else word
