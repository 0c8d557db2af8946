"""Asking every source about the word at the cursor, and blending their answers."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from functools import partial
from operator import itemgetter
from typing import TYPE_CHECKING, Any, NamedTuple

from fewkeys.parameters import Parameters
from fewkeys.prediction import Prediction
from fewkeys.profile.personal import Profile
from fewkeys.suggest.blend import Blend
from fewkeys.suggest.cache_model import CacheModel, DocumentVocabulary, cache_start
from fewkeys.suggest.index_mixture import LANGUAGE_WINDOW, IndexMixture, LanguageGuess
from fewkeys.suggest.index_source import IndexPrediction, SparsePrediction
from fewkeys.text.casing import typed_shape
from fewkeys.text.cursor import HISTORY, Cursor, read_cursor
from fewkeys.text.document import Document
from fewkeys.text.tokens import START

if TYPE_CHECKING:
    from fewkeys.boost.booster import Booster
    from fewkeys.boost.prediction import NeuralPrediction

_NEGLIGIBLE = 0.02  # of the leading index's weight
_SHORTEST_DOCUMENT_PREFIX = 2


@dataclass
class TextCaches:
    """What has been worked out from one text. It saves time, and changes no answer."""

    cache_model: CacheModel | None = None
    language: LanguageGuess | None = None
    boost: dict[object, Any] = field(default_factory=dict)


class Predictions(NamedTuple):
    blend: Blend
    indexes: list[IndexPrediction]
    """Of those that matter here, the leading one first."""
    neural: "NeuralPrediction | None"
    own: Sequence[tuple[float, Prediction]]
    """The parts of the blend that come from the person's own writing."""
    after: Callable[[Sequence[str]], Blend]
    """The blend, without Boost, once some more tokens have been written."""

    @property
    def leading(self) -> Prediction:
        return self.neural or self.indexes[0]

    def follower(self, tokens: Sequence[str], text: str, least: float) -> tuple[str, float] | None:
        """The likeliest word or mark after a phrase, given as both, if it is so likely at least."""
        blend = self.after(tokens)
        scored = blend.first_offers()
        if self.neural:
            scored = self.neural.rescore_followers(text, scored, blend, least)
        best = max(scored.items(), key=itemgetter(1), default=None)
        return best if best and best[1] >= least else None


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
        skipped = 0 if document.may_continue or cache_start(cursor.start) else len(document.earlier)
        counted = self.lead[skipped : len(self.lead) + len(cursor.typed) - len(cursor.chunk)]
        self._cache_model.read(counted)
        latest = self._cache_model.words[-LANGUAGE_WINDOW:]
        if not caches.language or caches.language.words != latest:
            caches.language = mixture.guess_language(latest)
        self.guess = caches.language
        if self.guess.language is not language:
            cursor = read_cursor(document.text, position, self.guess.language)
        self.cursor: Cursor = cursor
        self._indexes: list[tuple[float, IndexPrediction]] = []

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
        neural = None
        if booster and self.guess.is_english():
            neural = booster.predict(self.lead, cursor, blend, self._caches.boost)
        if neural:
            blend = blend.joined_by(neural.weight, neural)
        self._indexes = [pair for pair in weighted if pair[0] > _NEGLIGIBLE * weighted[0][0]]
        indexes = [each for _, each in self._indexes]
        return Predictions(blend, indexes, neural, own, partial(self._after, profile))

    def blend_after(self, history: tuple[str, ...], profile: Profile) -> Blend:
        """For another history than the cursor's, once `predict` has weighed the indexes."""
        blend = Blend([(w, SparsePrediction(each.index, history)) for w, each in self._indexes])
        for own in self._cache_model.predict(history), profile.predict(history):
            if own:
                blend = blend.joined_by(own.weight, own)
        return blend

    def usual(self, word: str, history: tuple[str, ...]) -> str:
        return self._mixture.lexicon.usual(word, history[-1] == START)

    def _after(self, profile: Profile, tokens: Sequence[str]) -> Blend:
        return self.blend_after((*self.cursor.history, *tokens)[-HISTORY:], profile)
