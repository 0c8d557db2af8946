"""The last pages of the open document as a source: people repeat their words and phrases."""

from collections.abc import Iterator

from fewkeys.prediction import Lexicon
from fewkeys.text.folding import fold
from fewkeys.text.languages import Language
from fewkeys.text.tokens import END, START, is_word, tokens
from fewkeys.text.word_weights import WordWeights

_BLOCK = 3000  # characters. The stretch that is read moves a block at a time, so typing extends it.

# The most weight that counts can have, and how many of them earn half of it.
_TRUST_ANYWHERE = 0.11, 60.0
_TRUST_AFTER = (0.12, 1.5), (0.25, 1.0)  # one token, and two

Counts = dict[str, int]


def recent_start(position: int) -> int:
    """Where the text that counts as recent at `position` begins."""
    return max(0, position // _BLOCK - 1) * _BLOCK


class CacheModel:
    """N-gram counts of a stretch of text, which are extended rather than redone as it grows."""

    def __init__(self, lexicon: Lexicon, language: Language) -> None:
        self.lexicon, self._language = lexicon, language
        self._start_again()

    def _start_again(self) -> None:
        self.words: list[str] = []
        self._text = ""
        self._history: tuple[str, ...] = (START,)
        self._tally = WordWeights({})
        self._followers: dict[tuple[str, ...], Counts] = {}
        self._totals: dict[tuple[str, ...], int] = {}
        self._latest: tuple[tuple[str, ...], CachePrediction] | None = None

    def read(self, text: str) -> None:
        """Hold the counts of just this text, which ends between chunks."""
        if text == self._text:
            return
        if not text.startswith(self._text):
            self._start_again()
        for token in tokens(text[len(self._text) :], self._language):
            self._count(token)
        self._text, self._latest = text, None

    def _count(self, token: str) -> None:
        history, contexts = self._history, _endings(self._history)
        for context in contexts:
            self._totals[context] = self._totals.get(context, 0) + 1
        if is_word(token):
            token = self.lexicon.usual(token, history[-1] == START)
            self.words.append(token)
            self._tally.set(token, self._tally.weights.get(token, 0) + 1)
            for context in contexts:
                counts = self._followers.setdefault(context, {})
                counts[token] = counts.get(token, 0) + 1
        self._history = (START,) if token == END else (history[-1], token.lower())

    def predict(self, history: tuple[str, ...]) -> "CachePrediction | None":
        if not self.words:
            return None
        if self._latest is None or self._latest[0] != history:
            self._latest = history, self._predict(history)
        return self._latest[1]

    def _predict(self, history: tuple[str, ...]) -> "CachePrediction":
        most, half = _TRUST_ANYWHERE
        worth = most / (len(self.words) + half)
        weight = worth * len(self.words)
        lifts: dict[str, float] = {}
        contexts = _endings(tuple([token.lower() for token in history[-2:]]))
        for context, (most, half) in zip(contexts, _TRUST_AFTER, strict=False):
            if counts := self._followers.get(context):
                each = most / (self._totals[context] + half)
                weight += each * self._totals[context]
                for word, count in counts.items():
                    lifts[word] = lifts.get(word, 0.0) + each * count
        return CachePrediction(weight, self._tally, worth, lifts)


def _endings(history: tuple[str, ...]) -> tuple[tuple[str, ...], ...]:
    return (history[1:], history) if len(history) > 1 else (history,)


class CachePrediction:
    """A word earns `worth` for each use anywhere, and a lift for its uses in this context."""

    def __init__(
        self, weight: float, tally: WordWeights, worth: float, lifts: dict[str, float]
    ) -> None:
        self.weight = weight
        """Its share of the blend."""
        self._tally, self._worth, self._lifts = tally, worth, lifts

    def probability(self, word: str) -> float:
        if uses := self._tally.weights.get(word):
            return (uses * self._worth + self._lifts.get(word, 0.0)) / self.weight
        return 0.0

    def ranked(self, prefix: str, capitals_only: bool = False) -> Iterator[tuple[str, float]]:
        lifted = sorted(
            [
                (self.probability(word), word)
                for word in self._lifts
                if fold(word).startswith(prefix) and (not capitals_only or word[0].isupper())
            ]
        )
        for word in self._tally.heaviest(prefix):
            if word not in self._lifts and (not capitals_only or word[0].isupper()):
                probability = self.probability(word)
                while lifted and lifted[-1][0] >= probability:
                    yield lifted.pop()[::-1]
                yield word, probability
        for probability, word in reversed(lifted):
            yield word, probability
