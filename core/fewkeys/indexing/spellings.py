"""Choosing the words of an index, and the usual spelling of each."""

from collections import defaultdict
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from itertools import islice

import numpy as np

from fewkeys.index.vocabulary import END_ID, FIRST_WORD, UNKNOWN_ID, sort_key
from fewkeys.indexing.backoff_model import AnyInts, Ints
from fewkeys.indexing.tokenizing import Passage, newest, numbering
from fewkeys.text.languages import Language
from fewkeys.text.tokens import MARKERS

# To be a word of its own, a second spelling needs this share of the word's telling uses.
# People drop a name's capital far more often than they add one to a common word.
_SHARE_WITH_CAPITALS = 0.05
_SHARE_WITHOUT = 0.15
_SHARE_IF_SEEN_ONCE = 0.25


class Tally:
    """How often each spelling occurs in some passages. It numbers them as it meets them."""

    def __init__(self, passages: Iterable[Passage] = ()) -> None:
        self.spellings = list(MARKERS)
        self._numbers = numbering(MARKERS)
        self._sums = np.zeros((2, FIRST_WORD), np.int64)
        for passage in passages:
            self.add(passage)

    def add(self, passage: Passage) -> Ints:
        """Count a passage in, and return the numbers of its spellings."""
        numbers = self.numbers(passage)
        self.spellings += newest(self._numbers, len(self.spellings))
        if len(self.spellings) > self._sums.shape[1]:
            self._sums = np.pad(self._sums, [(0, 0), (0, len(self.spellings))])
        self._sums[0][numbers] += passage.counts
        self._sums[1][numbers] += passage.telling
        return numbers

    def numbers(self, passage: Passage) -> Ints:
        return np.fromiter(map(self._numbers.__getitem__, passage.spellings), np.int64)

    @property
    def counts(self) -> Ints:
        return self._sums[0, : len(self.spellings)]

    @property
    def telling(self) -> Ints:
        return self._sums[1, : len(self.spellings)]


@dataclass(frozen=True)
class Coding:
    """The words of an index, and which of them each spelling of a tally stands for."""

    words: list[str]
    counts: Ints
    """Of each word, nearly: all uses of a spelling are taken to be inside a sentence."""
    inside: AnyInts
    opening: AnyInts
    """The word id of each spelling where it opens a sentence."""

    def encode(self, tokens: AnyInts, numbers: Ints) -> AnyInts:
        """A passage's tokens as word ids, given the tally's numbers for its spellings."""
        ids = self.inside[numbers].take(tokens)
        openings = np.flatnonzero(np.roll(tokens == END_ID, 1))
        ids[openings] = self.opening[numbers].take(tokens[openings])
        return ids


def choose_words(
    tally: Tally,
    language: Language,
    *,
    most: int,
    min_count: int = 1,
    accepts: Callable[[str], bool] = bool,
    guess_case: Callable[[str], str] | None = None,
) -> Coding:
    """Keep the commonest words that are accepted; the rest become `<unk>`.

    `guess_case` spells a word whose own case the text never shows: by default, in lower case.
    """
    usual = _Usual(tally, language, min_count, guess_case or language.lower)
    frequent = [(-total, word) for word, total in usual.totals.items() if total >= min_count]
    accepted = filter(accepts, (word for _, word in sorted(frequent)))
    words = [*MARKERS, *sorted(islice(accepted, most), key=sort_key)]
    ids = dict(zip(words, range(len(words)), strict=True))
    inside = np.full(len(tally.spellings), UNKNOWN_ID, np.min_scalar_type(len(words) - 1))
    inside[:FIRST_WORD] = range(FIRST_WORD)
    inside[list(usual.inside)] = [ids.get(word, UNKNOWN_ID) for word in usual.inside.values()]
    opening = inside.copy()
    opening[list(usual.opening)] = [ids.get(word, UNKNOWN_ID) for word in usual.opening.values()]
    counts = np.bincount(inside, tally.counts, len(words)).astype(np.int64)
    return Coding(words, counts, inside, opening)


class _Usual:
    """The word that each spelling stands for, by its number in a tally."""

    def __init__(
        self, tally: Tally, language: Language, min_count: int, guess_case: Callable[[str], str]
    ) -> None:
        self.inside: dict[int, str] = {}
        self.opening: dict[int, str] = {}  # only where it differs
        self.totals: dict[str, int] = {}
        self._language, self._guess_case = language, guess_case
        self._spellings = tally.spellings
        self._counts: list[int] = tally.counts.tolist()
        self._telling: list[int] = tally.telling.tolist()
        variants = defaultdict(list)
        for number, word in enumerate(tally.spellings[FIRST_WORD:], FIRST_WORD):
            variants[language.lower(word)].append(number)
        for lower, numbers in variants.items():
            if len(numbers) > 1 or self._counts[numbers[0]] >= min_count:
                self._settle(lower, numbers)

    def _settle(self, lower: str, numbers: list[int]) -> None:
        spellings, telling = self._spellings, self._telling
        if len(numbers) > 1:  # on a tie, the one with fewer capitals
            numbers.sort(key=lambda number: (telling[number], spellings[number]), reverse=True)
        main = spellings[numbers[0]]
        if not telling[numbers[0]] and main != lower:
            main = self._guess_case(main)
        uses = sum([telling[number] for number in numbers])
        for number in numbers:
            word, count = spellings[number], self._counts[number]
            if word == main or not _stands_alone(telling[number], uses, word == lower):
                word = main
            elif main == lower and word == self._language.capitalise(lower):
                self.opening[number] = main
                self.totals[main] += count - telling[number]
                count = telling[number]
            self.inside[number] = word
            self.totals[word] = self.totals.get(word, 0) + count


def _stands_alone(telling: int, uses: int, is_lower: bool) -> bool:
    if telling < 2:
        return telling > 0 and telling >= _SHARE_IF_SEEN_ONCE * uses
    return telling >= (_SHARE_WITHOUT if is_lower else _SHARE_WITH_CAPITALS) * uses
