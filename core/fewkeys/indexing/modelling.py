"""From a corpus's tokens to its model, and what an index stores beside that."""

from collections.abc import Callable, Container, Iterator
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from fewkeys.errors import FewkeysError
from fewkeys.index.vocabulary import FIRST_WORD
from fewkeys.indexing.backoff_model import AnyInts, BackoffModel
from fewkeys.indexing.corpus import Corpus
from fewkeys.indexing.counts import Counts
from fewkeys.indexing.mixing import mixed
from fewkeys.indexing.options import LEAST_MEMORY
from fewkeys.indexing.smoothing import estimator
from fewkeys.indexing.spellings import SpellingCounts
from fewkeys.indexing.stages import counts_for, min_count_for, words_for
from fewkeys.indexing.word_classes import class_sections
from fewkeys.storage.container import Sections

Stages = Callable[[str], Callable[[float], object]]
"""Told that a stage begins, it gives a way to report how much of that is done."""


class Modelled(NamedTuple):
    model: BackoffModel
    extras: Sections
    min_counts: list[int]


class Modeller:
    """Chooses a corpus's words at once, and counts or models it when asked."""

    def __init__(self, corpus: Corpus, stage: Stages) -> None:
        stage("Choosing words")
        self._corpus, self._options, self._stage = corpus, corpus.options, stage
        self._scratch = corpus.index.parent  # the folder for temporary files may be in memory
        tally = SpellingCounts()
        self._numbers = [tally.add(passage) for passage in corpus.passages()]
        lists = corpus.word_lists("block"), corpus.word_lists("dictionaries")
        self._coding = words_for(tally, self._options, *lists)
        self._min_count = min_count_for(tally, self._options)
        if len(self._coding.words) == FIRST_WORD:
            raise FewkeysError(
                "no words are left: lower the minimum count, or check the word lists"
            )

    def count(self) -> Counts:
        report = self._stage("Counting")
        return counts_for(
            self._streams(), self._coding, self._options, self._min_count, self._scratch, report
        )

    def model(self) -> Modelled:
        options = self._options
        classes = class_sections(self._streams, self._coding.counts) if options.word_classes else {}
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
            model = mixed(model, parts())
        return Modelled(
            model, {"frequencies": frequencies.astype(np.float32), **classes}, min_counts
        )

    def _favoured(self) -> Iterator[tuple[float, Counts]]:
        # The whole corpus's model holds the other half of the memory meanwhile.
        options = replace(
            self._options, memory=max(LEAST_MEMORY, self._options.memory // 2), word_classes=False
        )
        for share, patterns in options.favour:
            if texts := self._corpus.texts_named(patterns):  # they may have been removed since
                streams = self._streams(texts)
                yield share, counts_for(streams, self._coding, options, 1, self._scratch)

    def _streams(self, texts: Container[int] | None = None) -> Iterator[AnyInts]:
        for (text, tokens), numbers in zip(self._corpus.token_runs(), self._numbers, strict=True):
            if texts is None or text in texts:
                yield self._coding.encode(tokens, numbers)
