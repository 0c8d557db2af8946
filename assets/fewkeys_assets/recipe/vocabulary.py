"""Which words deserve to be suggested: of the corpus's, and of the rest of English.

Word lists vouch for most. Any other word must be spread over several sources, and must not look
like a misspelling. A word that the corpus has too seldom for n-grams goes in the second tier.
"""

import re
from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import NamedTuple

import numpy as np

from fewkeys.index.vocabulary import Vocabulary
from fewkeys.indexing.intake import read_files
from fewkeys.indexing.options import BuildOptions
from fewkeys.indexing.spellings import SpellingCounts
from fewkeys.parameters import Parameters
from fewkeys.spelling.speller import Speller
from fewkeys.text.folding import fold
from fewkeys.text.tokens import MARKERS, is_word
from fewkeys_assets.recipe.word_lists import frequencies, listed, own_words

# Sources that an editor or transcriber went over: what they share is no misspelling.
_EDITED = re.compile(
    "oanc|whitehouse|obama|changelog|18f|openstax|medquad|pratham|everyday|letters|daily|nhs|govuk|citizens"
)
_INFORMAL = re.compile(
    "lol|haha|hehe|btw|omg|idk|imo|fyi|asap|aka|thx|yay|hmm|tbh|aww|ooh|ya|bro"
    "|(that|there|what|how|where)'(ll|re|ve|d)"
)
_STRETCHED = re.compile(r"(..?)\1\1")
_ROMAN_NUMERAL = re.compile("[xvi]+")
_PLAIN = re.compile(r"[a-zà-ÿ]{2,}|[od]'[a-z]{3,}")

_MOST_VOUCHED = 4  # the lists from this one on hold much that is no word, so only names are taken
_LEAST_UNVOUCHED = 2e-7
_LEAST_SHORT = 1e-6  # nearly any three letters are some abbreviation
# How much rarer a word may be than the mistakes that would spell it, if well vouched for or not.
_TOLERANCE, _LOW_TOLERANCE = 10.0, 0.1


@dataclass
class Uses:
    """Of a word in any case."""

    by_source: Counter[str] = field(default_factory=Counter)
    by_spelling: Counter[str] = field(default_factory=Counter)
    """Only where its case is due neither to a sentence's start nor to shouting."""
    capitalised_by_source: Counter[str] = field(default_factory=Counter)
    in_lower_case: int = 0

    @property
    def edited(self) -> list[int]:
        return [count for source, count in self.by_source.items() if _EDITED.search(source)]

    @property
    def is_name(self) -> bool:
        return self.in_lower_case < 0.15 * self.by_source.total()

    def is_spread_over(self, sources: int) -> bool:
        return len(self.by_source) >= sources


class Tiers(NamedTuple):
    common: list[str]
    """Spelt as the lists have them, and otherwise in lower case."""
    rare: list[str]
    """One spelling of each word that may not be among the common ones."""


def count_uses(files: Sequence[Path]) -> dict[str, Uses]:
    uses: defaultdict[str, Uses] = defaultdict(Uses)
    for file, blocks in read_files(files, BuildOptions(language="en", keep_secrets=True)):
        seen = SpellingCounts(blocks)
        rows = zip(seen.spellings, seen.counts.tolist(), seen.case_evidence.tolist(), strict=True)
        for word, count, evidence in rows:
            if is_word(word):
                its = uses[word.lower()]
                its.by_source[file.path.name] += count
                its.by_spelling[word] += evidence
                its.capitalised_by_source[file.path.name] += evidence * word.istitle()
                its.in_lower_case += count * word.islower()
    return dict(uses)


def choose_tiers(uses: dict[str, Uses]) -> Tiers:
    speller = _speller_of(
        {word: uses[word].by_source.total() for word in listed("") if word in uses}
    )
    common = sorted(
        spelling for word in uses for spelling in _common_spellings(word, uses, speller)
    )
    taken = {word.lower(): word for word in common}
    words = sorted({*frequencies(), *own_words(), *listed("")})
    rare = [
        _rare_spelling(word, uses.get(word, Uses()), speller, word in taken)
        for word in words
        if _PLAIN.fullmatch(word) and not (word in uses and _lacks_apostrophe(word, uses))
    ]
    return Tiers(common, [word for word in rare if word])


def _common_spellings(word: str, uses: dict[str, Uses], speller: Speller) -> set[str]:
    its = uses[word]
    # Possessives are made as they are typed, and a rare name's n-grams are one source's.
    fewest = 30 if word.endswith("'s") else 8 if its.is_name else 2
    if its.by_source.total() < fewest or _lacks_apostrophe(word, uses):
        return set()
    usual, own = listed("").get(word, set()), own_words().get(word, set())
    if word in usual or own or (usual and its.is_spread_over(2)):
        return usual | own
    if word in listed("-large") and _is_sound(word, its, speller):
        return listed("-large")[word]
    is_fit = _INFORMAL.fullmatch(word) or _is_established(word, its, speller)
    return {word} if is_fit else set()


def _rare_spelling(word: str, its: Uses, speller: Speller, is_common: bool) -> str | None:
    """None for a word that no list vouches for, or that is mostly a misspelling of another."""
    frequency = frequencies().get(word, 0.0)
    lists = [own_words(), listed(""), listed("-large"), listed("-huge"), listed("-insane")]
    rank = next((rank for rank, spellings in enumerate(lists) if word in spellings), len(lists))
    spellings = lists[rank][word] if rank < len(lists) else {*+its.by_spelling}
    if not spellings or (rank >= _MOST_VOUCHED and frequency < _LEAST_UNVOUCHED):
        return None
    spelling = max(spellings, key=lambda each: (its.by_spelling[each], each.islower(), each))
    if rank <= 1 or is_common:
        return spelling
    is_name = spelling.istitle()
    if rank >= _MOST_VOUCHED and not (is_name or len(its.edited) >= 2):
        return None
    if len(word) <= 3 and frequency < _LEAST_SHORT:
        return None
    most = frequency * (_TOLERANCE if is_name or (rank == 2 and len(word) > 5) else _LOW_TOLERANCE)
    return spelling if speller.as_mistake(fold(word), most) < most else None


def _speller_of(counts: dict[str, int]) -> Speller:
    words = sorted(counts, key=fold)
    popularity = np.array([0] * len(MARKERS) + [counts[word] for word in words], np.float32)
    vocabulary = Vocabulary([*MARKERS, *words], popularity / popularity.sum())
    # Many rare words sound like a common one, and the lists vouch for them.
    parameters = Parameters(misspelling_sound_bonus=0.85)
    return Speller(vocabulary, True, parameters)


def _lacks_apostrophe(word: str, uses: dict[str, Uses]) -> bool:
    """The lists have `cant` and `wont`, but the corpus's are nearly all `can't` and `won't`."""
    its = uses[word]
    twins = [uses.get(f"{word[:-cut]}'{word[-cut:]}") for cut in (1, 2)]
    most = max((sum(twin.edited) for twin in twins if twin), default=0)
    return most > 20 * (sum(its.edited) + 1) and its.by_source.total() > 8 * sum(its.edited)


def _is_sound(word: str, its: Uses, speller: Speller) -> bool:
    """For the large lists, which admit `accidently`. Any short word is near some other."""
    if len(word) <= 5 and its.is_spread_over(8):
        return True
    return its.is_spread_over(2) and not _is_misspelling(word, its, speller)


def _is_established(word: str, its: Uses, speller: Speller) -> bool:
    """For new words, brands and names, which no list has."""
    if _STRETCHED.search(word) and not _ROMAN_NUMERAL.fullmatch(word):
        return False
    total, most = its.by_source.total(), max(its.by_source.values())
    sources, edited = (4, 1) if its.is_name else (6, 2)
    is_spread = its.is_spread_over(sources) and len(its.edited) >= edited
    return is_spread and total - most >= 5 and not _is_misspelling(word, its, speller)


def _is_misspelling(word: str, its: Uses, speller: Speller) -> bool:
    """A near miss of a listed word, unless it is a name or editors let it stand as often as any."""
    total = its.by_source.total()
    is_approved = len(its.edited) >= 2 and sum(its.edited) >= 0.3 * total
    if its.is_name:
        is_approved = bool(its.edited) and sum(its.edited) >= 0.1 * total
    is_run_together = len(word) > 3 and not its.edited and bool(speller.splits(fold(word)))
    return not is_approved and (
        is_run_together or len(word) < 4 or speller.misspelling_odds(fold(word)) > 20
    )
