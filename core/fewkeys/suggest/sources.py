"""Asking every source about the word at the cursor, and blending their answers."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, NamedTuple

from fewkeys.parameters import Parameters
from fewkeys.prediction import Prediction
from fewkeys.profile.personal import Profile
from fewkeys.suggest.blend import Blend
from fewkeys.suggest.cache_model import CacheModel, DocumentVocabulary, cache_start
from fewkeys.suggest.index_mixture import LANGUAGE_WINDOW, IndexMixture, LanguageGuess
from fewkeys.suggest.index_source import IndexPrediction
from fewkeys.text.casing import typed_shape
from fewkeys.text.cursor import Cursor, read_cursor
from fewkeys.text.document import Document

if TYPE_CHECKING:
    from fewkeys.boost.booster import Booster
    from fewkeys.boost.prediction import NeuralPrediction, WordStart

_NEGLIGIBLE = 0.02  # of the leading index's weight
_SHORTEST_DOCUMENT_PREFIX = 2


@dataclass
class TextCaches:
    """What has been worked out from one text. It saves time, and changes no answer."""

    cache_model: CacheModel | None = None
    language: LanguageGuess | None = None
    word_start: "WordStart | None" = None


class Predictions(NamedTuple):
    blend: Blend
    indexes: list[IndexPrediction]
    """Of those that matter here, the leading one first."""
    neural: "NeuralPrediction | None"
    word_start: "WordStart | None"
    own: Sequence[tuple[float, Prediction]]
    """The parts of the blend that come from the person's own writing."""


class Sources:
    """All of them, at one position in a document."""

    def __init__(
        self,
        document: Document,
        position: int,
        caches: TextCaches,
        mixture: IndexMixture,
        parameters: Parameters,
    ) -> None:
        self.document, self._caches = document, caches
        self._mixture, self._parameters = mixture, parameters
        language = mixture.indexes[0].language
        if not caches.cache_model or caches.cache_model.lexicon is not mixture.lexicon:
            caches.cache_model = CacheModel(mixture.lexicon, language, parameters)
            caches.language = None
        self._cache_model = caches.cache_model

        cursor = read_cursor(document.text, position, language)
        self.lead = self._text_before(cursor.start)
        """The last few thousand characters before the word."""
        self._cache_model.read(self.lead[: len(self.lead) + len(cursor.typed) - len(cursor.chunk)])
        latest = self._cache_model.words[-LANGUAGE_WINDOW:]
        if not caches.language or caches.language.words != latest:
            caches.language = mixture.guess_language(latest)
        self.guess = caches.language
        if self.guess.language is not language:
            cursor = read_cursor(document.text, position, self.guess.language)
        self.cursor: Cursor = cursor

    def mend(self, length: int, key: str) -> None:
        """Take the last so many characters for a mistyped word with this key."""
        position, text = self.cursor.position, self.document.text
        start = position - length
        before = text[cache_start(start) : start]
        history = read_cursor(before, len(before), self.guess.language).history
        typed = text[start:position]
        shape = typed_shape(typed, history)
        self.cursor = self.cursor._replace(
            start=start, typed=typed, key=key, history=history, shape=shape, is_prose=False
        )
        self.lead = self._text_before(start)

    def _text_before(self, position: int) -> str:
        start = cache_start(position)
        text = self.document.readable(start, position)
        return text if start else self.document.earlier + text

    def spelling_vote(self, profile: Profile) -> float:
        """Above zero if this text and the person's earlier writing lean British."""
        variants, rows = self._mixture.lexicon.variants, profile.data.words.rows
        learned = {word: rows[word][0] for word in variants.votes.keys() & rows.keys()}
        earlier = variants.vote(learned) + self._mixture.spelling_vote
        return variants.vote(self._cache_model.counts) + earlier

    def predict(self, profile: Profile, booster: "Booster | None") -> Predictions:
        cursor, document, mixture = self.cursor, self.document, self._mixture
        weighted = mixture.predict(self.guess, cursor, self._cache_model.words, profile.rescaling)
        blend = Blend(weighted)
        if cached := self._cache_model.predict(cursor.history):
            blend = blend.joined_by(cached.weight, cached)
        has_other_text = cache_start(cursor.start) or cursor.position < len(document.text)
        if has_other_text and len(cursor.key) >= _SHORTEST_DOCUMENT_PREFIX:
            found = DocumentVocabulary(document, cursor, mixture.lexicon, self._parameters)
            blend = blend.joined_by(self._parameters.document_weight, found)
        if personal := profile.predict(cursor.history):
            blend = blend.joined_by(personal.weight, personal)
        own = blend.parts[len(weighted) :]
        start = None
        if booster and self.guess.is_english():
            start = booster.word_start(self.lead, cursor.history, self._caches.word_start)
        self._caches.word_start = start
        if neural := start.predict(blend, cursor.key) if start else None:
            blend = blend.joined_by(neural.weight, neural)
        indexes = [each for weight, each in weighted if weight > _NEGLIGIBLE * weighted[0][0]]
        return Predictions(blend, indexes, neural, start, own)
