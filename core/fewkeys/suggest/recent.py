"""The last pages of the open document as a source: people repeat their words and phrases."""

from bisect import insort
from collections.abc import Iterator
from operator import itemgetter

from fewkeys.text.folding import fold, prefix_range
from fewkeys.text.languages import Language
from fewkeys.text.sources import Lexicon
from fewkeys.text.tokens import END, START, is_word, tokens

_BLOCK = 3000  # characters. The stretch that is read moves a block at a time, so typing extends it.

# For no context, the last token and the last two: the most weight that such counts can have, and
# how many of them earn half of it.
_TRUST = ((0.06, 30.0), (0.12, 1.5), (0.25, 1.0))

Counts = dict[str, int]


def recent_start(position: int) -> int:
    """Where the text that counts as recent at `position` begins."""
    return max(0, position // _BLOCK - 1) * _BLOCK


class RecentWords:
    """N-gram counts of a stretch of text, which are extended rather than redone as it grows."""

    def __init__(self, lexicon: Lexicon, language: Language) -> None:
        self._lexicon, self._language = lexicon, language
        self._start_again()

    def _start_again(self) -> None:
        self._text = ""
        self._history: tuple[str, ...] = (START,)
        self.words: list[str] = []
        self.followers: dict[tuple[str, ...], Counts] = {(): {}}
        self.totals: dict[tuple[str, ...], int] = {}
        self.keys: list[str] = []
        self.spellings: dict[str, list[str]] = {}

    def read(self, text: str) -> None:
        """Hold the counts of just this text, which ends between chunks."""
        if not text.startswith(self._text):
            self._start_again()
        for token in tokens(text[len(self._text) :], self._language):
            self._count(token)
        self._text = text

    def _count(self, token: str) -> None:
        history = self._history
        if is_word(token):
            token = self._lexicon.usual(token, history[-1] == START)
            self.words.append(token)
            if token not in self.followers[()]:
                self._list(token)
        for context in (), history[-1:], history[-2:] if len(history) > 1 else None:
            if context is not None:
                self.totals[context] = self.totals.get(context, 0) + 1
                if is_word(token):
                    counts = self.followers.setdefault(context, {})
                    counts[token] = counts.get(token, 0) + 1
        self._history = (START,) if token == END else (history[-1], token.lower())

    def _list(self, word: str) -> None:
        key = fold(word)
        if key not in self.spellings:
            insort(self.keys, key)
        self.spellings.setdefault(key, []).append(word)

    def predict(self, history: tuple[str, ...]) -> "tuple[float, RecentPrediction] | None":
        """This source's weight in the blend, and its prediction."""
        if not self.words:
            return None
        lowered = tuple([token.lower() for token in history[-2:]])
        weighted = []
        for length in range(len(lowered) + 1):
            context = lowered[len(lowered) - length :]
            if context in self.followers:
                most, half = _TRUST[length]
                weighted.append((most / (self.totals[context] + half), context))
        weight = sum([each * self.totals[context] for each, context in weighted])
        tables = [(each / weight, self.followers[context]) for each, context in weighted]
        return weight, RecentPrediction(self, tables)


class RecentPrediction:
    def __init__(self, recent: RecentWords, tables: list[tuple[float, Counts]]) -> None:
        self._recent = recent
        self._tables = tables
        """What one occurrence is worth, and the counts, for each context from the empty one up."""

    def probability(self, word: str) -> float:
        total = 0.0
        for worth, counts in self._tables:
            if word not in counts:
                break
            total += worth * counts[word]
        return total

    def ranked(self, prefix: str, capitals_only: bool = False) -> Iterator[tuple[str, float]]:
        if prefix:
            start, stop = prefix_range(self._recent.keys, prefix)
            spellings = self._recent.spellings
            words = [word for key in self._recent.keys[start:stop] for word in spellings[key]]
        else:
            words = list(self._tables[0][1])
        scored = [(w, self.probability(w)) for w in words if not capitals_only or w[0].isupper()]
        return iter(sorted(scored, key=itemgetter(1), reverse=True))
