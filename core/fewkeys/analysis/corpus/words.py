"""The figures of a text's words: how they are spread, of what kinds, and which set it apart."""

import unicodedata
from collections import Counter
from collections.abc import Callable
from functools import cache

import numpy as np
from numpy.typing import NDArray

from fewkeys.analysis.corpus.figures import LISTED, FrequencyList, Share, WordStatistics
from fewkeys.analysis.corpus.tokenized import RawStatistics
from fewkeys.analysis.tables import percent
from fewkeys.index.vocabulary import FIRST_WORD
from fewkeys.indexing.backoff_model import Floats, Ints
from fewkeys.indexing.wordlists import WordSet
from fewkeys.suggest.offensive import is_offensive
from fewkeys.text.languages import ENGLISH, Language

COVERED = (25, 50, 75, 90, 95)
STOP_WORDS_ELSEWHERE = 100  # in a language with no list, so many of the commonest words
_POINTS = 60
_WORDS_TO_DETECT_SCRIPT = 1000
_SIGNIFICANT = 3.84  # the log-likelihood ratio that chance reaches once in twenty times

# English words that carry grammar rather than a subject. The list is model-written.
_BY_KIND = {
    "determiners": "a an the this that these those each every either neither some any no all both "
    "few many much more most less least other another such own same several enough",
    "pronouns": "i me my mine myself you your yours yourself yourselves he him his himself she her "
    "hers herself it its itself we us our ours ourselves they them their theirs themselves one "
    "someone somebody something anyone anybody anything everyone everybody everything nobody "
    "nothing none",
    "question words": "who whom whose what which when where why how whether whatever whoever",
    "auxiliaries": "am is are was were be been being have has had having do does did doing done "
    "will would shall should can cannot could may might must ought",
    "prepositions": "about above across after against along among around as at before behind below "
    "beneath beside between beyond by down during except for from in inside into like near of off "
    "on onto out outside over per since through throughout to toward towards under until up upon "
    "via with within without",
    "conjunctions": "and but or nor so yet if unless because although though while whereas than",
    "adverbs": "not also just only even very too quite rather really then there here now again "
    "once ever never always often still already however therefore thus else well",
    "fillers": "oh ok okay yes yeah uh um hmm",
    "contractions": "i'm i've i'd i'll you're you've you'd you'll he's he'd he'll she's she'd "
    "she'll it's it'd it'll we're we've we'd we'll they're they've they'd they'll that's there's "
    "here's what's who's where's how's let's isn't aren't wasn't weren't haven't hasn't hadn't "
    "don't doesn't didn't won't wouldn't shan't shouldn't can't couldn't mustn't",
}

ENGLISH_STOP_WORDS = frozenset(" ".join(_BY_KIND.values()).split())


class WordClassifier:
    """Sorts the words of a whole corpus into kinds once, and then describes any part of it."""

    def __init__(
        self, words: list[str], counts: Ints, language: Language, dictionary: WordSet | None
    ) -> None:
        self._words, self._counts = words[FIRST_WORD:], counts[FIRST_WORD:]
        commonest = self._top(self._counts, self._counts, _WORDS_TO_DETECT_SCRIPT)
        stop_words = ENGLISH_STOP_WORDS
        if language is not ENGLISH:
            stop_words = frozenset(language.lower(w) for w, _ in commonest[:STOP_WORDS_ELSEWHERE])
        self._kinds = {
            "stop_words": self._mask(lambda word: language.lower(word) in stop_words),
            "foreign_script": self._mask(_is_not_in(_main_script(commonest))),
            "offensive": self._mask(is_offensive),
        }
        if dictionary is not None:
            self._kinds["outside_dictionary"] = self._mask(lambda word: word not in dictionary)

    def of(self, counts: Ints, raw: RawStatistics) -> WordStatistics:
        counts = counts[FIRST_WORD:]
        ranked = -np.sort(-counts[counts > 0])
        covered, total = ranked.cumsum(), int(ranked.sum())
        ranks = np.unique(np.geomspace(1, len(ranked), _POINTS).round().astype(int)).tolist()
        content_counts = counts * ~self._kinds["stop_words"]
        return WordStatistics(
            distinct=len(ranked),
            commonest_without_stop_words=self._top(content_counts, counts),
            zipf=[(rank, ranked.item(rank - 1)) for rank in ranks],
            coverage=[(rank, percent(covered[rank - 1], total)) for rank in ranks],
            words_to_cover={p: int((100 * covered).searchsorted(p * total)) + 1 for p in COVERED},
            shares=self._shares(counts, raw),
            distinctive=self._top(self._keyness(counts) * (content_counts > 0), counts),
        )

    def _mask(self, test: Callable[[str], bool]) -> NDArray[np.bool_]:
        return np.fromiter(map(test, self._words), np.bool_, len(self._words))

    def _top(self, scores: Ints | Floats, counts: Ints, length: int = LISTED) -> FrequencyList:
        scored = np.flatnonzero(scores)
        best = scored[np.argsort(-scores[scored], kind="stable")[:length]]
        return [(self._words[id_], counts.item(id_)) for id_ in best.tolist()]

    def _shares(self, counts: Ints, raw: RawStatistics) -> dict[str, Share]:
        numbers, unspaced = (list(each.values()) for each in (raw.numbers, raw.unspaced))
        parts = {kind: counts[is_kind] for kind, is_kind in self._kinds.items()}
        parts["foreign_script"] = np.append(parts["foreign_script"], unspaced)
        parts["numbers"] = np.array(numbers)
        whole = np.concatenate([counts, numbers, unspaced])
        types, tokens = int(np.count_nonzero(whole)), int(whole.sum())
        return {
            kind: Share.of(int(np.count_nonzero(part)), types, int(part.sum()), tokens)
            for kind, part in parts.items()
        }

    def _keyness(self, counts: Ints) -> Floats:
        """Dunning's log-likelihood ratio, for words that are commoner here than in the rest."""
        share = counts.sum() / self._counts.sum()
        keyness = np.zeros(len(counts))
        ids = np.flatnonzero(counts > share * self._counts)
        here, everywhere = counts[ids], self._counts[ids]
        elsewhere = everywhere - here
        keyness[ids] = 2 * here * np.log(here / (share * everywhere))
        keyness[ids] += 2 * elsewhere * np.log(elsewhere.clip(1) / ((1 - share) * everywhere))
        return keyness * (keyness >= _SIGNIFICANT)


@cache
def _script(character: str) -> str | None:
    """Letters are named after their scripts. Marks and modifiers belong to none."""
    is_cased_or_plain = unicodedata.category(character) in ("Lu", "Ll", "Lt", "Lo")
    return unicodedata.name(character, "?").split()[0] if is_cased_or_plain else None


def _main_script(commonest: FrequencyList) -> str | None:
    uses: Counter[str | None] = Counter()
    for word, count in commonest:
        uses[_script(word[0])] += count
    return uses.most_common(1)[0][0]


def _is_not_in(script: str | None) -> Callable[[str], bool]:
    def is_foreign(word: str) -> bool:
        if word.isascii():
            return script != "LATIN"
        return any(_script(character) not in (script, None) for character in word)

    return is_foreign
