"""What the options of a build mean for choosing its words and for counting."""

from collections.abc import Callable, Iterable, Sequence
from pathlib import Path

from fewkeys.indexing.backoff_model import AnyInts
from fewkeys.indexing.casing import CaseGuesser
from fewkeys.indexing.counting import count_ngrams
from fewkeys.indexing.counts import Counts
from fewkeys.indexing.options import BuildOptions
from fewkeys.indexing.parallel import workers_within
from fewkeys.indexing.spellings import Coding, SpellingCounts, choose_words
from fewkeys.indexing.wordlists import WordList, WordSet
from fewkeys.text.languages import language

_LARGE_CORPUS = 10_000_000  # tokens: from here on, what was seen once is not worth its time
_SIZE_PER_WORD = 32  # leaves the n-grams about half of the file
_SIZE_BESIDES = 9000
_MEMORY_PER_NGRAM = 150  # at the peak, in pruning
_MEMORY_BESIDES = 350_000_000  # the program, and the spellings of 100 million words
_PLENTY = 10_000_000  # n-grams for pruning to choose from: over twice what fills 20 MB


def min_count_for(tally: SpellingCounts, options: BuildOptions) -> int:
    return options.min_count or (2 if tally.counts.sum() >= _LARGE_CORPUS else 1)


def words_for(
    tally: SpellingCounts,
    options: BuildOptions,
    block: Sequence[WordList] = (),
    dictionaries: Sequence[WordList] = (),
) -> Coding:
    rules = language(options.language)
    blocked = WordSet(block, rules)
    allowed = WordSet(dictionaries, rules) if dictionaries else None
    return choose_words(
        tally,
        rules,
        most=min(options.vocabulary, (options.size - _SIZE_BESIDES) // _SIZE_PER_WORD),
        min_count=min_count_for(tally, options),
        accepts=lambda word: (
            not (block and word in blocked) and (allowed is None or word in allowed)
        ),
        guess_case=CaseGuesser(rules, allowed),
    )


def counts_for(
    streams: Iterable[AnyInts],
    coding: Coding,
    options: BuildOptions,
    min_count: int,
    scratch: Path | None = None,
    progress: Callable[[float], object] = float,
) -> Counts:
    affordable = (options.memory - _MEMORY_BESIDES) // _MEMORY_PER_NGRAM
    return count_ngrams(
        streams,
        coding,
        options.order,
        min_count=min_count,
        most=min(max(_PLENTY, options.size // 2), affordable),
        workers=workers_within(options.memory),
        scratch=scratch,
        progress=progress,
    )
