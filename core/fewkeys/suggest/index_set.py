"""The indexes in use: opening them, and weighing them against each other."""

from collections.abc import Sequence
from pathlib import Path

from fewkeys.errors import FewkeysError
from fewkeys.index.model import Index
from fewkeys.profile import shelf
from fewkeys.suggest.index_source import IndexSource
from fewkeys.suggest.index_weights import WORDS_HEARD, IndexWeights
from fewkeys.suggest.lexicon import IndexLexicon
from fewkeys.text.languages import ENGLISH
from fewkeys_assets import ENGLISH_INDEX


class IndexSet:
    def __init__(self, indexes: Sequence[Index]) -> None:
        # The others are judged against the first, which should be the most general.
        self.indexes = sorted(indexes, key=lambda i: (i.path != ENGLISH_INDEX, -len(i.contexts)))
        self._sources = [IndexSource(index) for index in self.indexes]
        self._weights = IndexWeights(self.indexes)
        self.lexicon = IndexLexicon(self._sources)

    def weights(self, words: Sequence[str]) -> list[tuple[float, IndexSource]]:
        """Each index with its weight after these words, the weightiest first."""
        if len(self._sources) == 1:
            return [(1.0, self._sources[0])]
        weights = self._weights.after(tuple(words[-WORDS_HEARD:]))
        return sorted(zip(weights, self._sources, strict=True), key=lambda pair: -pair[0])

    def is_english(self, words: Sequence[str]) -> bool:
        """Whether the last of these words are."""
        latest = [word for word in words[-WORDS_HEARD:] if not word[0].isupper()]
        unknown = sum(word not in self.indexes[0].vocabulary.ids for word in latest)
        is_foreign = unknown >= 2 and 2 * unknown > len(latest)
        return not is_foreign and self.weights(words)[0][1].index.language is ENGLISH


def open_named(paths: Sequence[str | Path]) -> IndexSet:
    if not paths:
        raise FewkeysError("no index was named: name at least one")
    return IndexSet([Index(path) for path in dict.fromkeys(map(Path, paths))])


def open_shelved(problems: list[str]) -> IndexSet:
    """The person's own set. One that cannot be opened is reported, and the rest serve."""
    indexes = []
    for path in shelf.active_indexes():
        try:
            indexes.append(Index(path))
        except FewkeysError as error:
            problems.append(str(error))
    return IndexSet(indexes or [Index(ENGLISH_INDEX)])
