"""The Engine: what the window, the command and the library all ask for suggestions."""

from collections.abc import Callable, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Self

from fewkeys.app.settings import Settings
from fewkeys.index.model import Index
from fewkeys.prediction import Lexicon
from fewkeys.profile.gate import Gate
from fewkeys.profile.personal import Profile
from fewkeys.storage import folders
from fewkeys.suggest.admission import CandidateFilter
from fewkeys.suggest.index_set import open_named, open_registered
from fewkeys.suggest.presentation import Presenter
from fewkeys.suggest.ranking import rank
from fewkeys.suggest.sources import Sources, TextCaches
from fewkeys.text.document import Document
from fewkeys.text.edits import Suggestion
from fewkeys_assets import ENGLISH_INDEX

if TYPE_CHECKING:
    from fewkeys.boost.booster import Booster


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
        self._scratch, self._caches = Document(), TextCaches()
        self.settings = Settings.load() if personal else Settings()
        self.profile = Profile(folders.home() if personal else None)
        try:
            self.use_indexes([ENGLISH_INDEX] if indexes is None and not personal else indexes)
            if boost:
                self._start_boost(wait=True)
        except BaseException:
            self.close()
            raise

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
        return self._index_set.indexes

    @property
    def lexicon(self) -> Lexicon:
        return self._index_set.lexicon

    def use_indexes(self, paths: Sequence[str | Path] | None) -> None:
        """Switch to these indexes, or to the person's own set as it now stands."""
        self._index_set = open_registered(self._problems) if paths is None else open_named(paths)

    def take_problems(self) -> list[str]:
        """What has gone wrong without stopping the typing, and has not been told yet."""
        problems, self._problems = self._problems, []
        problems += self.profile.take_problems()
        return problems + self._booster.take_problems() if self._booster else problems

    def suggest(self, before: str, after: str = "") -> list[Suggestion]:
        """The suggestions at a cursor between two texts, best first."""
        self._scratch.set_text(before + after)
        return self.suggest_in(self._scratch, len(before))

    def suggest_in(
        self, document: Document, position: int, caches: TextCaches | None = None
    ) -> list[Suggestion]:
        """The same for an open document, which knows its words without reading them again."""
        settings, lexicon = self.settings, self.lexicon
        sources = Sources(self._index_set, self.profile, caches or self._caches)
        cursor = sources.read(document.text, position)
        presenter = Presenter(document.text, cursor, settings, lexicon)
        snippets = self.profile.snippets_for(cursor.chunk) if cursor.chunk else []
        suggestions = [presenter.snippet(snippet, cursor.chunk) for snippet in snippets]
        room = settings.suggestion_count - len(suggestions)
        if not cursor.is_prose or room <= 0:
            return suggestions[: settings.suggestion_count]
        predictions = sources.predictions(document, cursor, self._booster)
        candidate_filter = CandidateFilter(
            self.profile, lexicon, document, settings.allow_offensive
        )
        for _, text, kind in rank(
            cursor, predictions, candidate_filter, room, phrases=settings.phrases
        ):
            suggestions.append(presenter.word(text, kind))
        if self._booster:
            sources.anticipate(cursor, predictions, self._booster)
        return suggestions

    def learn(self, text: str) -> None:
        """Learn from a finished text, into the stored profile."""
        self._gate.learn(text)

    def learn_from(self, document: Document, position: int | None = None) -> None:
        """Learn what was typed and has settled; with no cursor, all that was typed."""
        self._gate.learn_from(document, position)

    def picked(self, suggestion: Suggestion, document: Document | None = None) -> None:
        """Picking a word as it was typed says that it is meant."""
        self._gate.picked(suggestion, document)

    @property
    def _gate(self) -> Gate:
        return Gate(self.profile, self.lexicon, self.settings.learning)

    def set_boost(self, on: bool) -> None:
        """Let the neural model work in the background, serving whenever it has an answer."""
        if on and not self._booster:
            self._start_boost(wait=False)
        elif self._booster and not on:
            self._booster.close()
            self._booster = None

    def _start_boost(self, *, wait: bool) -> None:
        from fewkeys.boost.booster import Booster

        first = self.indexes[0]
        english = first if first.path == ENGLISH_INDEX else Index(ENGLISH_INDEX)
        self._booster = Booster(english, wait=wait)

    def prepare(
        self,
        document: Document,
        position: int,
        on_ready: Callable[[], None],
        caches: TextCaches | None = None,
    ) -> bool:
        """Whether to ask for suggestions now. If not, Boost's thread will call `on_ready`."""
        if not self._booster:
            return True
        sources = Sources(self._index_set, self.profile, caches or self._caches)
        return sources.is_ready(document.text, position, self._booster, on_ready)
