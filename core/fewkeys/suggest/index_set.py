"""The indexes in use: opening them, and how much say each has after the last words."""

from collections.abc import Callable, Sequence
from functools import lru_cache
from pathlib import Path
from typing import NamedTuple

from fewkeys.app import index_registry
from fewkeys.errors import FewkeysError
from fewkeys.index.model import Index
from fewkeys.suggest import language_identification
from fewkeys.suggest.domain_adaptation import Sharpener
from fewkeys.suggest.index_source import Floats, IndexPrediction, IndexSource
from fewkeys.suggest.lexicon import IndexLexicon
from fewkeys.text.cursor import Cursor
from fewkeys.text.languages import ENGLISH, Language
from fewkeys_assets import ENGLISH_INDEX

_WORDS_HEARD = 40

Weighted = list[tuple[float, IndexPrediction]]


class _Tongue:
    """The indexes of one language: the most general, and those that sharpen it."""

    def __init__(self, general: Index) -> None:
        self.general = IndexSource(general)
        self.sharpeners: list[tuple[Sharpener, IndexSource]] = []

    def adopt(self, index: Index) -> bool:
        sharpener = Sharpener(self.general.index, index)
        if sharpener.applies:
            self.sharpeners.append((sharpener, IndexSource(index, sharpener.unigrams)))
        return sharpener.applies


class _Say(NamedTuple):
    weight: float
    general: IndexSource
    leanings: list[Floats]
    sharpeners: list[tuple[float, IndexSource]]


class IndexSet:
    def __init__(self, indexes: Sequence[Index]) -> None:
        self.indexes = sorted(indexes, key=lambda i: (i.path != ENGLISH_INDEX, -len(i.contexts)))
        """The most general first."""
        self._tongues: list[_Tongue] = []
        for index in self.indexes:
            if not any(tongue.adopt(index) for tongue in self._tongues):
                self._tongues.append(_Tongue(index))
        sources = [tongue.general for tongue in self._tongues]
        sources += [source for tongue in self._tongues for _, source in tongue.sharpeners]
        self.lexicon = IndexLexicon(sources)
        self._says_after = lru_cache(maxsize=1)(self._weigh)

    def language(self, words: Sequence[str]) -> Language:
        """Of the text that ends in these words."""
        return self._says(words)[0].general.index.language

    def is_english(self, words: Sequence[str]) -> bool:
        """It may be in a language of which there is no index."""
        latest = [
            word for word in words[-language_identification.WORDS_HEARD :] if not word[0].isupper()
        ]
        unknown = sum(word not in self.indexes[0].vocabulary.ids for word in latest)
        is_foreign = unknown >= 2 and 2 * unknown > len(latest)
        return not is_foreign and self.language(words) is ENGLISH

    def predict(
        self, cursor: Cursor, words: Sequence[str], personal: Callable[[Index], Floats | None]
    ) -> Weighted:
        """Each index's weight and prediction, the leading one first."""
        weighted: Weighted = []
        for weight, general, leanings, sharpeners in self._says(words):
            if (factors := personal(general.index)) is not None:
                leanings = [*leanings, factors]
            own, left = [], 1.0
            for share, source in sharpeners:
                prediction = source.predict(cursor.history, words, cursor.key, ())
                own.append((weight * share, prediction))
                left -= share * min(prediction.mass, 1.0)
            prediction = general.predict(cursor.history, words, cursor.key, leanings)
            weighted += (weight * left, prediction), *own
        return weighted

    def _says(self, words: Sequence[str]) -> list[_Say]:
        return self._says_after(tuple(words[-_WORDS_HEARD:]) if len(self.indexes) > 1 else ())

    def _weigh(self, words: tuple[str, ...]) -> list[_Say]:
        says = []
        weights = language_identification.weights(
            [tongue.general.index for tongue in self._tongues], words
        )
        for weight, tongue in zip(weights, self._tongues, strict=True):
            judged = [(*each.after(words), source) for each, source in tongue.sharpeners]
            crowding = max(1.0, 2 * sum(share for share, _, _ in judged))  # they get half at most
            shares = [(share / crowding, source) for share, _, source in judged]
            # Factors of several indexes, multiplied, would count the writer's habits over again.
            _, factors, _ = max(judged, key=lambda each: each[0], default=(0, None, None))
            says.append(_Say(weight, tongue.general, [] if factors is None else [factors], shares))
        return sorted(says, key=lambda say: -say.weight)


def open_named(paths: Sequence[str | Path]) -> IndexSet:
    if not paths:
        raise FewkeysError("no index was named: name at least one")
    return IndexSet([Index(path) for path in dict.fromkeys(map(Path, paths))])


def open_registered(problems: list[str]) -> IndexSet:
    """The person's own set. One that cannot be opened is reported, and the rest serve."""
    indexes = []
    for path in index_registry.active_indexes():
        try:
            indexes.append(Index(path))
        except FewkeysError as error:
            problems.append(str(error))
    return IndexSet(indexes or [Index(ENGLISH_INDEX)])
