"""Asking every source about the word at the cursor, and blending their answers."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import TYPE_CHECKING, NamedTuple

from fewkeys.prediction import Context
from fewkeys.profile.personal import Profile
from fewkeys.suggest import document_vocabulary
from fewkeys.suggest.blend import Blend
from fewkeys.suggest.cache_model import CacheModel, recent_start
from fewkeys.suggest.index_set import IndexSet
from fewkeys.suggest.index_source import IndexPrediction
from fewkeys.text.cursor import Cursor, read_cursor
from fewkeys.text.document import Document
from fewkeys.text.folding import spelling

if TYPE_CHECKING:
    from fewkeys.boost.booster import Booster
    from fewkeys.boost.prediction import NeuralPrediction, WordStart

_NEGLIGIBLE = 0.02  # of the leading index's weight


class Predictions(NamedTuple):
    """What the sources expect of the word at the cursor."""

    blend: Blend
    indexes: list[IndexPrediction]
    """Of those that matter here, the leading one first."""
    neural: "NeuralPrediction | None"


@dataclass
class TextCaches:
    """What has been worked out from one text. It saves time, and changes no answer."""

    recent: CacheModel | None = None
    word_start: "WordStart | None" = None


class Sources:
    def __init__(self, index_set: IndexSet, profile: Profile, caches: TextCaches) -> None:
        self.index_set, self._profile, self._caches = index_set, profile, caches
        self._language = index_set.indexes[0].language
        if not caches.recent or caches.recent.lexicon is not index_set.lexicon:
            caches.recent = CacheModel(index_set.lexicon, self._language)
        self._recent = caches.recent

    def read(self, text: str, position: int) -> Cursor:
        """Catch up with the text, and read the cursor by the rules of the language it is in."""
        cursor = read_cursor(text, position, self._language)
        self._recent.read(text[recent_start(cursor.start) : position - len(cursor.chunk)])
        language = self.index_set.language(self._recent.words)
        return cursor if language is self._language else read_cursor(text, position, language)

    def predictions(
        self, document: Document, cursor: Cursor, booster: "Booster | None"
    ) -> Predictions:
        """For the cursor that was read last."""
        profile, words, key = self._profile, self._recent.words, cursor.key
        weighted = self.index_set.predict(cursor, words, profile.rescaling)
        blend, context = Blend(weighted), _context(document.text, cursor)
        if recent := self._recent.predict(cursor.history):
            blend = blend.joined_by(recent.weight, recent)
        has_other_text = recent_start(cursor.start) > 0 or cursor.position < len(document.text)
        if has_other_text and len(key) >= document_vocabulary.SHORTEST_PREFIX:
            whole = spelling(cursor.typed + cursor.rest)
            found = document_vocabulary.DocumentVocabulary(
                document, key, whole, self.index_set.lexicon
            )
            blend = blend.joined_by(document_vocabulary.WEIGHT, found)
        if personal := profile.predict(context):
            blend = blend.joined_by(personal.weight, personal)
        neural = None
        if booster and self.index_set.is_english(words):
            start = self._caches.word_start = booster.word_start(context, self._caches.word_start)
            neural = booster.predict(start, blend, cursor.typed) if start else None
            blend = blend.joined_by(neural.weight, neural) if neural else blend
        indexes = [each for weight, each in weighted if weight > _NEGLIGIBLE * weighted[0][0]]
        return Predictions(blend, indexes, neural)

    def is_ready(
        self, text: str, position: int, booster: "Booster", on_ready: Callable[[], None]
    ) -> bool:
        """Boost is worth waiting for only at the start of an English word."""
        cursor = self.read(text, position)
        if cursor.typed or not cursor.is_prose or not self.index_set.is_english(self._recent.words):
            return True
        return booster.prepare(_context(text, cursor).lead, on_ready)

    def anticipate(self, cursor: Cursor, predictions: Predictions, booster: "Booster") -> None:
        if (start := self._caches.word_start) and self.index_set.is_english(self._recent.words):
            booster.anticipate(start, cursor.typed, predictions.neural)


def _context(text: str, cursor: Cursor) -> Context:
    return Context(cursor.history, text[recent_start(cursor.start) : cursor.start])
