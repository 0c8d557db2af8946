"""The Engine: what the window, the command and the library all ask for suggestions."""

from collections.abc import Callable, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Self

from fewkeys import folders
from fewkeys.index.model import Index
from fewkeys.profile.personal import Profile
from fewkeys.profile.settings import Settings
from fewkeys.suggest import index_set, terms
from fewkeys.suggest.blend import Blend
from fewkeys.suggest.presenting import Presenter
from fewkeys.suggest.ranking import Ranking
from fewkeys.suggest.recent import RecentWords, recent_start
from fewkeys.text.cursor import Cursor, read_cursor
from fewkeys.text.document import Document
from fewkeys.text.edits import Suggestion
from fewkeys.text.folding import fold, spelling
from fewkeys.text.offensive import is_offensive, is_offensive_phrase
from fewkeys.text.sources import Context, Lexicon
from fewkeys_assets import ENGLISH_INDEX

if TYPE_CHECKING:
    from fewkeys.boost.source import Booster


class Engine:
    """Suggestions from the indexes, the text itself, the person's profile and perhaps Boost.

    `indexes` replaces the person's own set. With `boost`, each answer waits for the neural model.
    With `personal` off, nothing of the person's is read or written.
    """

    def __init__(
        self,
        indexes: Sequence[str | Path] | None = None,
        *,
        boost: bool = False,
        personal: bool = True,
    ) -> None:
        self._problems: list[str] = []
        self._booster: Booster | None = None
        self._scratch = Document()
        self.use_indexes([ENGLISH_INDEX] if indexes is None and not personal else indexes)
        self.settings = Settings.load() if personal else Settings()
        self.profile = Profile(folders.home() if personal else None)
        if boost:
            self._start_boost(wait=True)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def close(self) -> None:
        """Finish writing the profile, and stop Boost."""
        self.set_boost(False)
        self.profile.close()

    @property
    def indexes(self) -> list[Index]:
        return self._set.indexes

    @property
    def lexicon(self) -> Lexicon:
        return self._set.lexicon

    def use_indexes(self, paths: Sequence[str | Path] | None) -> None:
        """Switch to these indexes, or to the person's own set as it now stands."""
        if paths is None:
            self._set = index_set.open_shelved(self._problems)
        else:
            self._set = index_set.open_named(paths)
        self._language = self.indexes[0].language
        self._recent = RecentWords(self.lexicon, self._language)

    def take_problems(self) -> list[str]:
        """What has gone wrong without stopping the typing, and has not been told yet."""
        problems, self._problems = self._problems, []
        problems += self.profile.take_problems()
        return problems + self._booster.take_problems() if self._booster else problems

    def suggest(self, before: str, after: str = "") -> list[Suggestion]:
        """The suggestions at a cursor between two texts, best first."""
        self._scratch.set_text(before + after)
        return self.suggest_in(self._scratch, len(before))

    def suggest_in(self, document: Document, position: int) -> list[Suggestion]:
        text, language, count = document.text, self._language, self.settings.suggestion_count
        cursor = read_cursor(text, position, language)
        self._recent.read(text[recent_start(cursor.start) : position - len(cursor.chunk)])
        weights = self._set.weights(self._recent.words)
        if (leading := weights[0][1].index.language) is not language:
            language, cursor = leading, read_cursor(text, position, leading)

        presenter = Presenter(text, cursor, self.settings, language, self.lexicon)
        snippets = self.profile.snippets_for(cursor.chunk)[:count] if cursor.chunk else []
        suggestions = [presenter.snippet(snippet, cursor.chunk) for snippet in snippets]
        if cursor.is_prose and len(suggestions) < count:
            key, words, leanings = fold(cursor.typed), self._recent.words, self.profile.leanings
            indexes = [
                (weight, source.predict(cursor.history, words, key, leanings(source.index)))
                for weight, source in weights
            ]
            context = _context(text, cursor)
            blend = self._blend(Blend(indexes), document, cursor, context)
            booster = self._english_booster()
            neural = booster.predict(context, blend, cursor.typed) if booster else None
            if neural:
                blend = blend.joined_by(neural.weight, neural)
            admits = self._admission(document, cursor)
            ranking = Ranking(cursor, blend, indexes, count - len(suggestions), admits)
            is_new_word = len(cursor.typed) > 1 and not cursor.rest and self._is_new(cursor.typed)
            best = ranking.candidates(
                neural, phrases=self.settings.phrases, is_new_word=is_new_word
            )
            if neural and not cursor.typed and not cursor.opens_sentence:
                best = [each._replace(text=neural.with_capital(each.text)) for each in best]
            suggestions += [presenter.word(each.text, each.kind) for each in best]
            if booster:
                booster.anticipate(cursor.typed, neural)
        return suggestions

    def _blend(self, blend: Blend, document: Document, cursor: Cursor, context: Context) -> Blend:
        if recent := self._recent.predict(cursor.history):
            blend = blend.joined_by(*recent)
        has_other_text = recent_start(cursor.start) > 0 or cursor.position < len(document.text)
        if has_other_text and len(cursor.typed) >= terms.SHORTEST_PREFIX:
            whole = spelling(cursor.typed + cursor.rest)
            found = terms.Terms(document, fold(spelling(cursor.typed)), whole, self.lexicon)
            blend = blend.joined_by(terms.WEIGHT, found)
        if personal := self.profile.predict(context):
            blend = blend.joined_by(personal.weight, personal)
        return blend

    def _english_booster(self) -> "Booster | None":
        """Boost steps back when the text is not English."""
        return self._booster if self._booster and self._set.is_english(self._recent.words) else None

    def _is_new(self, typed: str) -> bool:
        return not self.lexicon.knows(word := spelling(typed)) and not self.profile.keeps(word)

    def _admission(self, document: Document, cursor: Cursor) -> Callable[[str], bool]:
        """The test that a word or phrase from any source must pass to be offered."""
        profile, lexicon, is_filtered = (
            self.profile,
            self.lexicon,
            not self.settings.allow_offensive,
        )

        def admits(text: str) -> bool:
            if " " in text:
                words = text.split()
                return all(map(admits, words)) and not (is_filtered and is_offensive_phrase(words))
            if profile.blocks(text) or (is_filtered and is_offensive(text)):
                return False
            if lexicon.knows(text) or text is cursor.typed or profile.keeps(text):
                return True
            return not document.was_private(text) and not lexicon.is_slip(text)

        return admits

    def learn(self, text: str) -> None:
        """Learn from a finished text, into the stored profile."""
        self.profile.learn(text, self.lexicon)

    def learn_from(self, document: Document, position: int | None = None) -> None:
        """Learn what was typed and has settled; with no cursor, all that was typed."""
        self.profile.learn_from(document, position, self.lexicon)

    def picked(self, suggestion: Suggestion) -> None:
        """Picking a word as it was typed says that it is meant."""
        if suggestion.kind == "as typed":
            self.profile.add_word(suggestion.text)

    def set_boost(self, on: bool) -> None:
        """Let the neural model work in the background, serving whenever it has an answer."""
        if on and not self._booster:
            self._start_boost(wait=False)
        elif self._booster and not on:
            self._booster.close()
            self._booster = None

    def _start_boost(self, *, wait: bool) -> None:
        from fewkeys.boost.source import Booster

        first = self.indexes[0]
        english = first if first.path == ENGLISH_INDEX else Index(ENGLISH_INDEX)
        self._booster = Booster(english, wait=wait)

    def prepare(self, document: Document, position: int, on_ready: Callable[[], None]) -> bool:
        """Whether to ask for suggestions now. If not, Boost's thread will call `on_ready`."""
        if not (booster := self._english_booster()):
            return True
        cursor = read_cursor(document.text, position, self._language)
        if cursor.typed or not cursor.is_prose:
            return True
        return booster.prepare(_context(document.text, cursor).lead, on_ready)


def _context(text: str, cursor: Cursor) -> Context:
    return Context(cursor.history, text[recent_start(cursor.start) : cursor.start])
