"""A back-off n-gram model, read in place from a mapped index file."""

import re
from bisect import bisect_left
from collections.abc import Callable, Sequence
from functools import cached_property, lru_cache
from pathlib import Path

import marisa_trie
import numpy as np
from numpy.typing import NDArray

from fewkeys.errors import FewkeysError
from fewkeys.index.rare_words import RareWords
from fewkeys.index.vocabulary import FIRST_WORD, MOST_WORDS, Vocabulary, line_ends
from fewkeys.index.word_classes import WordClasses
from fewkeys.storage import container
from fewkeys.text.languages import language
from fewkeys.text.tokens import MARKERS, START

ORDERS = range(2, 6)
KEY_OFFSET = 0xE000
"""In a trie key, a word is the code point `KEY_OFFSET + id`: past NUL and the surrogates."""

_LONG_RUN, _KEPT_DISTRIBUTIONS = 3000, 32
_KEPT_RUNS = 4096
Run = tuple[int, int, float]
_SHORT_RUN = 24  # under so many followers, a Python loop is quicker than numpy

_VARIANT = re.compile("[a-z']{2,48} [a-z']{2,48}( =)?")

Ids = Sequence[int]


def context_key(history: Ids) -> str:
    """The trie key of some word ids. The latest comes first, so shorter contexts are prefixes."""
    key = ""
    for id_ in history:
        key = chr(KEY_OFFSET + id_) + key
    return key


class Index:
    """P(word | history) is stored for the longest context that has it, or else backed off.

    docs/reference/architecture.md describes the sections.
    """

    def __init__(self, path: Path) -> None:
        self.path = path
        self.header, sections = container.read(path)
        try:
            self._adopt(sections)
            self._check()
        except (
            ValueError,
            LookupError,
            TypeError,
            ArithmeticError,
            RuntimeError,
            FewkeysError,
        ) as error:
            raise container.BadIndexError(path, "is damaged") from error

    def _adopt(self, sections: container.Sections) -> None:
        self.order: int = self.header["order"]
        self.language = language(self.header["language"])
        self.sections = sections  # also keeps alive the buffer that the trie points into
        self.unigrams: NDArray[np.float32] = sections["unigrams"]
        self.frequencies: NDArray[np.float32] = sections.get("frequencies", self.unigrams)
        self.words_read = float(self.header.get("words") or 0)
        """Zero if it is not known, as of an imported model."""
        self.vocabulary = Vocabulary(
            str(sections["words"].data, "utf-8").split("\n"), self.unigrams
        )
        self.classes = WordClasses(sections) if "topics" in sections else None
        self.rare = RareWords(sections) if "rare_words" in sections else None
        self.contexts = marisa_trie.Trie().map(sections["contexts"].data)
        self._followers, self._scores = sections["followers"], sections["scores"]
        self._score_levels = sections["score_levels"]
        # Single items come several times quicker from memoryviews and lists than from numpy.
        self._runs, self._backoffs = sections["runs"].data, sections["backoffs"].data
        self._follower_at, self._score_at = self._followers.data, self._scores.data
        self._backoff_level: list[float] = sections["backoff_levels"].tolist()
        self._score_level: list[float] = self._score_levels.tolist()
        self._best_of_run = lru_cache(_KEPT_RUNS)(self._find_best)

    def _check(self) -> None:
        """A right checksum shows only that the file is as it was written."""
        sections, words, runs = self.sections, self.vocabulary.words, self.sections["runs"]
        weights = self.unigrams, self.frequencies, self._score_levels, sections["backoff_levels"]
        if not (
            type(self.order) is int
            and self.order in ORDERS
            and tuple(words[:FIRST_WORD]) == MARKERS
            and len(line_ends(sections["words"])) == len(words) - 1
            and len(self.vocabulary.ids) == len(words)
            and len(self.unigrams) == len(self.frequencies) == len(words) <= MOST_WORDS
            and 0 <= self.words_read < 1e15
            and all(w.dtype == np.float32 and ((w >= 0) & (w < 1e6)).all() for w in weights)
            and len(self._score_level) == len(self._backoff_level) == 256
            and all(sections[name].dtype == np.uint8 for name in ("words", "scores", "backoffs"))
            and self._followers.dtype.kind == runs.dtype.kind == "u"
            and len(self.contexts) == len(self._backoffs) == len(runs) - 1
            and runs[-1] == len(self._followers) == len(self._scores)
            and (runs[:-1] <= runs[1:]).all()
            and self._followers.max(initial=0) < len(words)
        ):
            raise ValueError("the sections disagree")

    def variants(self) -> list[str]:
        """The lines that pair British spellings with American ones, if it has any."""
        text = self.sections["variants"].tobytes() if "variants" in self.sections else b""
        return [
            line for line in text.decode(errors="replace").split("\n") if _VARIANT.fullmatch(line)
        ]

    @cached_property
    def _after_common_word(self) -> Callable[[Run], NDArray[np.float32]]:
        """A word such as "the" has thousands of followers, and comes again and again."""
        return lru_cache(_KEPT_DISTRIBUTIONS)(lambda run: self._backing_off([run], self.unigrams))

    def encode(self, tokens: Sequence[str]) -> list[int]:
        """The ids of consecutive tokens, in which `START` marks where a sentence begins."""
        exact, find = self.vocabulary.ids.get, self.vocabulary.find
        ids, is_first = [], False
        for token in tokens:
            ids.append(find(token, True) if is_first else exact(token) or find(token))
            is_first = token == START
        return ids

    def distribution(
        self, history: Ids, unigrams: NDArray[np.float32] | None = None
    ) -> NDArray[np.float32]:
        """The probability of every word id after `history`, perhaps over other `unigrams`."""
        runs = self.runs_after(history)
        if unigrams is None and runs and runs[-1][1] - runs[-1][0] > _LONG_RUN:
            runs, unigrams = runs[:-1], self._after_common_word(runs[-1])
        return self._backing_off(runs, self.unigrams if unigrams is None else unigrams)

    def _backing_off(self, runs: Sequence[Run], base: NDArray[np.float32]) -> NDArray[np.float32]:
        weight = 1.0
        weighted_runs = []
        for start, stop, backoff in runs:
            weighted_runs.append((start, stop, weight))
            weight *= backoff
        probabilities = base * weight
        for start, stop, weight in reversed(weighted_runs):  # longer contexts overwrite shorter
            if stop - start < _SHORT_RUN:
                for at in range(start, stop):
                    score = self._score_level[self._score_at[at]]
                    probabilities[self._follower_at[at]] = score * weight
            else:
                scores = (self._score_levels * weight).take(self._scores[start:stop])
                probabilities.put(self._followers[start:stop], scores)
        return probabilities

    def probability(self, history: Ids, word: int) -> float:
        """One item of `distribution`, without the cost of the rest."""
        return self.probability_in(self.runs_after(history), word)

    def probability_in(self, runs: Sequence[Run], word: int) -> float:
        weight = 1.0
        for start, stop, backoff in runs:
            at = bisect_left(self._follower_at, word, start, stop)
            if at < stop and self._follower_at[at] == word:
                return weight * self._score_level[self._score_at[at]]
            weight *= backoff
        return weight * self.unigrams.item(word)

    def likeliest_follower(self, runs: Sequence[Run]) -> tuple[int, float] | None:
        """The best of the tokens stored for the longest known context, and its probability."""
        for start, stop, _ in runs:
            if start < stop:
                return self._best_of_run(start, stop)
        return None

    def _find_best(self, start: int, stop: int) -> tuple[int, float]:
        at = start + int(self._scores[start:stop].argmax())
        return self._follower_at[at], self._score_level[self._score_at[at]]

    def runs_after(self, history: Ids) -> Sequence[Run]:
        """The span of followers and the back-off weight of each known context, longest first."""
        runs, levels, backoffs = self._runs, self._backoff_level, self._backoffs
        found = self.contexts.iter_prefixes_with_ids(context_key(history[1 - self.order :]))
        return [(runs[at], runs[at + 1], levels[backoffs[at]]) for _, at in found][::-1]
