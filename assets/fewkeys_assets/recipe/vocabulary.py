"""Which of the corpus's words deserve to be suggested.

Debian's word lists vouch for most. Any other word must be spread over several sources, and must
not look like a misspelling.
"""

import re
from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field
from pathlib import Path

import numpy as np

from fewkeys.index.vocabulary import Vocabulary
from fewkeys.indexing.intake import read_files
from fewkeys.indexing.options import BuildOptions
from fewkeys.indexing.spellings import SpellingCounts
from fewkeys.parameters import Parameters
from fewkeys.spelling.speller import Speller
from fewkeys.text.folding import fold
from fewkeys.text.tokens import MARKERS, is_word

WORD_LISTS = Path("/usr/share/dict")  # from wamerican, wbritish and their -large packages

# Sources that an editor or transcriber went over: what they share is no misspelling.
_EDITED = re.compile("oanc|whitehouse|obama|changelog|18f|openstax|medquad|pratham|everyday")
_INFORMAL = re.compile(
    "lol|haha|hehe|btw|omg|idk|imo|fyi|asap|aka|thx|yay|hmm|tbh|aww|ooh|ya|bro"
    "|(that|there|what|how|where)'(ll|re|ve|d)"
)
_STRETCHED = re.compile(r"(..?)\1\1")
_ROMAN_NUMERAL = re.compile("[xvi]+")


@dataclass
class _Uses:
    by_source: Counter[str] = field(default_factory=Counter)
    in_lower_case: int = 0

    @property
    def edited(self) -> list[int]:
        return [count for source, count in self.by_source.items() if _EDITED.search(source)]

    @property
    def is_name(self) -> bool:
        return self.in_lower_case < 0.15 * self.by_source.total()

    def is_spread_over(self, sources: int) -> bool:
        return len(self.by_source) >= sources


def suggestible_words(files: Sequence[Path]) -> list[str]:
    """Spelt as the lists have them, and otherwise in lower case."""
    uses = _count_uses(files)
    usual, rare = _listed(""), _listed("-large")
    speller = _speller_of({word: uses[word].by_source.total() for word in usual if word in uses})
    kept: list[str] = []
    for word, its in uses.items():
        # The lists have every noun's possessive, and many names; room is better spent on words.
        fewest = 8 if word.endswith("'s") or its.is_name else 2
        if its.by_source.total() < fewest or _lacks_apostrophe(word, uses):
            continue
        if word in usual and (word in usual[word] or its.is_spread_over(2)):
            kept += usual[word]
        elif word in rare and _is_sound(word, its, speller):
            kept += rare[word]
        elif _INFORMAL.fullmatch(word) or _is_established(word, its, speller):
            kept.append(word)
    return sorted(kept)


def _count_uses(files: Sequence[Path]) -> dict[str, _Uses]:
    uses: defaultdict[str, _Uses] = defaultdict(_Uses)
    for source, blocks in read_files(files, BuildOptions()):
        counted = SpellingCounts(blocks)
        for word, count in zip(counted.spellings, counted.counts.tolist(), strict=True):
            if is_word(word):
                its = uses[word.lower()]
                its.by_source[source.path.name] += count
                its.in_lower_case += count * word.islower()
    return dict(uses)


def _listed(size: str) -> dict[str, set[str]]:
    """The spellings in the American and British lists, by their lower case."""
    spellings = defaultdict(set)
    for variety in "american", "british":
        for word in (WORD_LISTS / f"{variety}-english{size}").read_text(encoding="utf-8").split():
            spellings[word.lower()].add(word)
    return dict(spellings)


def _speller_of(counts: dict[str, int]) -> Speller:
    words = sorted(counts, key=fold)
    popularity = np.array([0] * len(MARKERS) + [counts[word] for word in words], np.float32)
    vocabulary = Vocabulary([*MARKERS, *words], popularity / popularity.sum())
    return Speller(vocabulary, True, Parameters())


def _lacks_apostrophe(word: str, uses: dict[str, _Uses]) -> bool:
    """The lists have `cant` and `wont`, but the corpus's are nearly all `can't` and `won't`."""
    its = uses[word]
    twins = [uses.get(f"{word[:-cut]}'{word[-cut:]}") for cut in (1, 2)]
    most = max((sum(twin.edited) for twin in twins if twin), default=0)
    return most > 20 * (sum(its.edited) + 1) and its.by_source.total() > 8 * sum(its.edited)


def _is_sound(word: str, its: _Uses, speller: Speller) -> bool:
    """For the large lists, which admit `accidently`. Any short word is near some other."""
    if len(word) <= 5 and its.is_spread_over(8):
        return True
    return its.is_spread_over(2) and not _is_misspelling(word, its, speller)


def _is_established(word: str, its: _Uses, speller: Speller) -> bool:
    """For new words, brands and names, which no list has."""
    if _STRETCHED.search(word) and not _ROMAN_NUMERAL.fullmatch(word):
        return False
    total, most = its.by_source.total(), max(its.by_source.values())
    sources, edited = (4, 1) if its.is_name else (6, 2)
    is_spread = its.is_spread_over(sources) and len(its.edited) >= edited
    return is_spread and total - most >= 5 and not _is_misspelling(word, its, speller)


def _is_misspelling(word: str, its: _Uses, speller: Speller) -> bool:
    """A near miss of a listed word, unless it is a name or editors let it stand as often as any."""
    total = its.by_source.total()
    is_approved = len(its.edited) >= 2 and sum(its.edited) >= 0.3 * total
    if its.is_name:
        is_approved = bool(its.edited) and sum(its.edited) >= 0.1 * total
    is_run_together = len(word) > 3 and not its.edited and bool(speller.splits(fold(word)))
    return not is_approved and (
        is_run_together or len(word) < 4 or speller.misspelling_odds(fold(word)) > 20
    )
