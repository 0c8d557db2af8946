"""Choosing the vocabulary of an index, and truecasing: the usual spelling of each word."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from functools import cached_property
from heapq import heappush, heappushpop

import numpy as np

from fewkeys.errors import FewkeysError
from fewkeys.index.model import Index
from fewkeys.index.vocabulary import END_ID, FIRST_WORD, UNKNOWN_ID, Vocabulary, sort_key
from fewkeys.indexing.backoff_model import AnyInts, Ints
from fewkeys.indexing.tokenizing import TokenBlock, newest, numbering
from fewkeys.indexing.wordlists import WordSet
from fewkeys.text.languages import ENGLISH, Language
from fewkeys.text.tokens import MARKERS
from fewkeys_assets import ENGLISH_INDEX

# To be a word of its own, a second spelling needs this share of the word's case evidence.
# People drop a name's capital far more often than they add one to a common word.
_SHARE_WITH_CAPITALS = 0.05
_SHARE_WITHOUT = 0.15
_SHARE_IF_SEEN_ONCE = 0.25

_LONGEST_ACRONYM = 4


class SpellingCounts:
    """How often each spelling occurs in some token blocks. Spellings are numbered as they come."""

    def __init__(self, blocks: Iterable[TokenBlock] = ()) -> None:
        self.spellings = list(MARKERS)
        self._numbers = numbering(MARKERS)
        self._sums = np.zeros((2, FIRST_WORD), np.int64)
        for block in blocks:
            self.add(block)

    def add(self, block: TokenBlock) -> AnyInts:
        """Add a block's counts, and return the numbers of its spellings."""
        numbers = np.fromiter(map(self._numbers.__getitem__, block.spellings), np.int32)
        self.spellings += newest(self._numbers, len(self.spellings))
        if len(self.spellings) > self._sums.shape[1]:
            self._sums = np.pad(self._sums, [(0, 0), (0, len(self.spellings))])
        self._sums[0][numbers] += block.counts
        self._sums[1][numbers] += block.case_evidence
        return numbers

    @property
    def counts(self) -> Ints:
        return self._sums[0, : len(self.spellings)]

    @property
    def case_evidence(self) -> Ints:
        return self._sums[1, : len(self.spellings)]


@dataclass(frozen=True)
class WordMap:
    """The words of an index, and the word id of each spelling in a `SpellingCounts`."""

    words: list[str]
    counts: Ints
    """Each word's approximate count: every use is taken to be inside a sentence."""
    inside: AnyInts
    """The word id of each spelling inside a sentence."""
    opening: AnyInts
    """The word id of each spelling where it opens a sentence."""

    def encode(self, tokens: AnyInts, numbers: AnyInts) -> AnyInts:
        """A block's tokens as word ids, given the numbers that `SpellingCounts.add` returned."""
        ids = self.inside[numbers].take(tokens)
        openings = np.flatnonzero(np.roll(tokens == END_ID, 1))
        ids[openings] = self.opening[numbers].take(tokens[openings])
        return ids


def choose_words(
    seen: SpellingCounts,
    language: Language,
    *,
    most: int,
    min_count: int = 1,
    accepts: Callable[[str], bool] = bool,
    guess_case: Callable[[str], str] | None = None,
) -> WordMap:
    """Keep the commonest words that are accepted; the rest become `<unk>`.

    `guess_case` spells a word whose own case the text never shows: by default, in lower case.
    """
    inside: dict[int, str] = {}
    opening: dict[int, str] = {}  # only where it differs
    chosen: list[tuple[int, int, str]] = []  # a heap: the rarest first, and of those the longest
    for total, variants in _case_variants(seen, language):
        if total < (chosen[0][0] if len(chosen) == most else min_count):
            break
        totals = _merge_variants(variants, language, guess_case or language.lower, inside, opening)
        for word, count in totals.items():
            if count >= min_count and accepts(word):
                (heappushpop if len(chosen) == most else heappush)(
                    chosen, (count, -len(word), word)
                )
    words = [*MARKERS, *sorted([word for _, _, word in chosen], key=sort_key)]
    ids = dict(zip(words, range(len(words)), strict=True))
    inside_ids = np.full(len(seen.spellings), UNKNOWN_ID, np.min_scalar_type(len(words) - 1))
    inside_ids[:FIRST_WORD] = range(FIRST_WORD)
    inside_ids[list(inside)] = [ids.get(word, UNKNOWN_ID) for word in inside.values()]
    opening_ids = inside_ids.copy()
    opening_ids[list(opening)] = [ids.get(word, UNKNOWN_ID) for word in opening.values()]
    counts = np.bincount(inside_ids, seen.counts, len(words)).astype(np.int64)
    return WordMap(words, counts, inside_ids, opening_ids)


_Variant = tuple[int, str, int, int]
"""A spelling's case evidence, its text, its count, and its number."""


def _case_variants(
    seen: SpellingCounts, language: Language
) -> Iterator[tuple[int, list[_Variant]]]:
    """Each set of spellings that differ only in case, with its total: the commonest first."""
    # Grouping by hash spares a second copy of what may be millions of spellings.
    lowered = map(language.lower, seen.spellings[FIRST_WORD:])
    _, groups = np.unique(np.fromiter(map(hash, lowered), np.int64), return_inverse=True)
    totals = np.bincount(groups, seen.counts[FIRST_WORD:]).astype(np.int64)
    members = (groups.argsort() + FIRST_WORD).data
    bounds = np.append(0, np.bincount(groups).cumsum()).data
    spellings, counts, evidence = seen.spellings, seen.counts.data, seen.case_evidence.data
    for group in (-totals).argsort().data:
        numbers = members[bounds[group] : bounds[group + 1]]
        yield totals.item(group), [(evidence[n], spellings[n], counts[n], n) for n in numbers]


def _merge_variants(
    variants: list[_Variant],
    language: Language,
    guess_case: Callable[[str], str],
    inside: dict[int, str],
    opening: dict[int, str],
) -> dict[str, int]:
    """Note the word that each variant stands for, and give the count of each such word."""
    variants.sort(reverse=True)  # on a tie, the one with fewer capitals first
    most_evidence, main, _, _ = variants[0]
    lower = language.lower(main)
    if not most_evidence and main != lower:
        main = guess_case(main)
    uses = sum([variant[0] for variant in variants])
    totals = {main: 0}
    for evidence, word, count, number in variants:
        if word == main or not _is_separate_word(evidence, uses, word == lower):
            inside[number] = main
            totals[main] += count
        elif main == lower and word == language.capitalise(lower):
            inside[number], opening[number] = word, main
            totals[word] = evidence
            totals[main] += count - evidence
        else:
            inside[number], totals[word] = word, count
    return totals


def _is_separate_word(evidence: int, uses: int, is_lower: bool) -> bool:
    if evidence < 2:
        return evidence > 0 and evidence >= _SHARE_IF_SEEN_ONCE * uses
    return evidence >= (_SHARE_WITHOUT if is_lower else _SHARE_WITH_CAPITALS) * uses


class CaseGuesser:
    """Guesses the case of a word that a text has only at a sentence's start, or shouted.

    It asks the dictionaries, if any were given, or else for English the bundled index.
    """

    def __init__(self, language: Language, dictionaries: WordSet | None) -> None:
        self._language, self._dictionaries = language, dictionaries

    def __call__(self, word: str) -> str:
        lower = self._language.lower(word)
        capitalised = self._language.capitalise(lower)
        if self._dictionaries is not None:
            return next(filter(self._dictionaries.has_exactly, [lower, capitalised]), word)
        if self._english is not None:
            found = self._english.find(capitalised, opens_sentence=True)
            known = self._english.words[found]
            # A word that the bundled index lacks is most often a name, so it keeps its case.
            return known if found != UNKNOWN_ID and known.lower() == lower else word
        is_shouted = word.isupper() and len(word) > _LONGEST_ACRONYM
        return lower if word == capitalised or is_shouted else word

    @cached_property
    def _english(self) -> Vocabulary | None:
        try:
            return Index(ENGLISH_INDEX).vocabulary if self._language is ENGLISH else None
        except FewkeysError:  # as when that index is the one being built
            return None
