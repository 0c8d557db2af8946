"""From a corpus's tokens to its model: vocabulary, counts, smoothing and interpolation."""

from collections.abc import Callable, Container, Iterable, Iterator
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from fewkeys.errors import FewkeysError
from fewkeys.index.vocabulary import FIRST_WORD
from fewkeys.indexing.backoff_model import AnyInts, BackoffModel, rows_of
from fewkeys.indexing.corpus import Corpus
from fewkeys.indexing.counting import count_ngrams
from fewkeys.indexing.counts import Counts
from fewkeys.indexing.options import LEAST_MEMORY
from fewkeys.indexing.parallel import workers_within
from fewkeys.indexing.smoothing import estimator
from fewkeys.indexing.spellings import CaseGuesser, SpellingCounts, WordMap, choose_words
from fewkeys.indexing.word_classes import class_sections
from fewkeys.indexing.wordlists import WordSet
from fewkeys.storage.container import Sections
from fewkeys.text.languages import language

Stages = Callable[[str], Callable[[float], object]]
"""Called as a stage begins. It returns a callback for the share of that stage that is done."""

_LARGE_CORPUS = 10_000_000  # tokens: from this size on, the default minimum count is 2
_SIZE_PER_WORD = 32  # leaves the n-grams about half of the file
_SIZE_BESIDES = 9000
_MEMORY_PER_NGRAM = 150  # at the peak, in pruning
_MEMORY_BESIDES = 350_000_000  # the program, and the spellings of 100 million words
_ENOUGH_NGRAMS = 10_000_000  # n-grams for pruning to choose from: over twice what fills 20 MB
_CONTEXT_EXPONENT = 0.4  # tempers how much a context says of which part the text is like
_TINY = 1e-100


class Modelled(NamedTuple):
    model: BackoffModel
    extras: Sections
    min_counts: list[int]


class Modeller:
    """Chooses a corpus's vocabulary when it is made, and counts or estimates on demand."""

    def __init__(self, corpus: Corpus, stage: Stages) -> None:
        stage("Choosing words")
        self._corpus, self._options, self._stage = corpus, corpus.options, stage
        seen = SpellingCounts()
        self._numbers = [seen.add(block) for block in corpus.token_blocks()]
        is_large = seen.counts.sum() >= _LARGE_CORPUS
        self._min_count = self._options.min_count or (2 if is_large else 1)
        self._word_map = self._choose_words(seen)
        if len(self._word_map.words) == FIRST_WORD:
            raise FewkeysError(
                "no words are left: lower the minimum count, or check the word lists"
            )

    def count(self) -> Counts:
        report = self._stage("Counting")
        return self._count(self._streams(), self._min_count, self._options.memory, report)

    def model(self) -> Modelled:
        options = self._options
        classes = (
            class_sections(self._streams, self._word_map.counts) if options.word_classes else {}
        )
        counts = self.count()
        self._stage("Smoothing")
        estimate = estimator(options.smoothing)
        model, min_counts = estimate(counts), counts.min_counts
        overall = counts.unigrams / counts.unigrams.sum()
        frequencies = overall.copy()
        del counts

        def parts() -> Iterator[tuple[float, BackoffModel]]:
            for share, part in self._favoured():
                frequencies[:] += share * (part.unigrams / part.unigrams.sum() - overall)
                yield share, estimate(part)

        if options.favour:
            model = _interpolated(model, parts())
        return Modelled(
            model, {"frequencies": frequencies.astype(np.float32), **classes}, min_counts
        )

    def _choose_words(self, seen: SpellingCounts) -> WordMap:
        options, rules = self._options, language(self._options.language)
        block = self._corpus.word_lists("block")
        dictionaries = self._corpus.word_lists("dictionaries")
        blocked = WordSet(block, rules)
        allowed = WordSet(dictionaries, rules) if dictionaries else None
        return choose_words(
            seen,
            rules,
            most=min(options.vocabulary, (options.size - _SIZE_BESIDES) // _SIZE_PER_WORD),
            min_count=self._min_count,
            accepts=lambda word: (
                not (block and word in blocked) and (allowed is None or word in allowed)
            ),
            guess_case=CaseGuesser(rules, allowed),
        )

    def _count(
        self,
        streams: Iterable[AnyInts],
        min_count: int,
        memory: int,
        progress: Callable[[float], object] = float,
    ) -> Counts:
        affordable = (memory - _MEMORY_BESIDES) // _MEMORY_PER_NGRAM
        return count_ngrams(
            streams,
            self._word_map,
            self._options.order,
            min_count=min_count,
            most=min(max(_ENOUGH_NGRAMS, self._options.size // 2), affordable),
            workers=workers_within(memory),
            scratch=self._corpus.index.parent,  # the system's temporary folder may be in memory
            progress=progress,
        )

    def _favoured(self) -> Iterator[tuple[float, Counts]]:
        # The whole corpus's model holds the other half of the memory meanwhile.
        memory = max(LEAST_MEMORY, self._options.memory // 2)
        for share, patterns in self._options.favour:
            if texts := self._corpus.texts_named(patterns):  # they may have been removed since
                yield share, self._count(self._streams(texts), min_count=1, memory=memory)

    def _streams(self, texts: Container[int] | None = None) -> Iterator[AnyInts]:
        for (text, tokens), numbers in zip(self._corpus.token_runs(), self._numbers, strict=True):
            if texts is None or text in texts:
                yield self._word_map.encode(tokens, numbers)


def _interpolated(whole: BackoffModel, parts: Iterable[tuple[float, BackoffModel]]) -> BackoffModel:
    """Bayesian interpolation of each part's model with the model of the whole corpus.

    A part's weight is its share, raised after a context that it expects more than the others do.
    The result lists only the n-grams of `whole`, so the minimum count still holds.
    """
    orders, levels = range(2, whole.order + 1), whole.levels
    ngrams = [whole.ngram_words(order) for order in orders]
    contexts = [whole.context_words(n, np.arange(len(levels[n - 2].contexts))) for n in orders]
    unigrams, rest = np.zeros_like(whole.unigrams), 1.0
    sums = [np.zeros(len(level.ngrams)) for level in levels]
    totals = [np.zeros(len(level.contexts)) for level in levels]
    shares = [np.zeros(len(level.contexts)) for level in levels]

    def add(share: float, part: BackoffModel) -> None:
        unigrams[:] += share * part.unigrams
        for at, level in enumerate(levels):
            weights = share * part.joint_probabilities(contexts[at]) ** _CONTEXT_EXPONENT + _TINY
            totals[at] += weights
            shares[at] += share * part.shares(contexts[at])
            sums[at] += weights[rows_of(level.ngrams)] * part.probabilities(ngrams[at])

    for share, part in parts:  # one at a time, so that only one need be in memory
        add(share, part)
        rest -= share
    add(rest, whole)
    model = replace(whole, unigrams=unigrams, levels=[])
    for at, level in enumerate(levels):
        probabilities = sums[at] / totals[at][rows_of(level.ngrams)]
        model = model.with_level(replace(level, probabilities=probabilities, shares=shares[at]))
    return model
