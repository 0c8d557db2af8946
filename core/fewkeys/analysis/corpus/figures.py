"""What a report holds. `--json` prints these as they are. Shares are percentages."""

from dataclasses import dataclass

from fewkeys.analysis.tables import percent

LISTED = 20
FrequencyList = list[tuple[str, int]]


@dataclass(frozen=True)
class Share:
    types: float
    tokens: float

    @classmethod
    def of(cls, types: int, all_types: int, tokens: int, all_tokens: int) -> "Share":
        return cls(percent(types, all_types), percent(tokens, all_tokens))


@dataclass(frozen=True)
class NgramStatistics:
    """The n-grams of one order. As in an index, punctuation and sentence bounds are tokens."""

    order: int
    total: int
    distinct: int
    repeated: int
    once_only: int
    commonest: FrequencyList
    """The commonest n-grams that have only words in them."""
    ten_commonest: Share


@dataclass(frozen=True)
class WordStatistics:
    distinct: int
    commonest_without_stop_words: FrequencyList
    zipf: list[tuple[int, int]]
    """Ranks, ever further apart, with the count of the word at each."""
    coverage: list[tuple[int, float]]
    """The same ranks, with the share of the text that the words up to each make."""
    words_to_cover: dict[int, int]
    shares: dict[str, Share]
    """Each kind's share of all words and numbers."""
    distinctive: FrequencyList
    """The words that this file uses most unlike the others."""


@dataclass(frozen=True)
class Cleaning:
    stray_characters: int
    joined_lines: int
    numbers: int
    addresses_and_codes: int
    unspaced_runs: int


@dataclass(frozen=True)
class Description:
    file: str
    size: int
    encoding: str | None
    lines: int
    sentences: int
    words: int
    characters: int
    longest_line: int
    cleaning: Cleaning
    ngrams: list[NgramStatistics]
    vocabulary: WordStatistics | None
    """None, with no `ngrams`, for a file that has no words or is not among the largest."""


@dataclass(frozen=True)
class Report:
    total: Description
    files: list[Description]
    notes: list[str]
