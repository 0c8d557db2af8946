"""The Engine: what the window, the command and the library all ask for suggestions."""

import locale
import os
from collections.abc import Callable, Sequence
from functools import lru_cache, partial
from pathlib import Path
from typing import TYPE_CHECKING, Self

from fewkeys.app import index_registry
from fewkeys.app.settings import Settings
from fewkeys.errors import FewkeysError
from fewkeys.index.model import Index
from fewkeys.parameters import Parameters
from fewkeys.profile.gate import Gate
from fewkeys.profile.personal import Profile
from fewkeys.spelling import stray_keys
from fewkeys.spelling.lexicon import Lexicon
from fewkeys.spelling.varieties import Variety, variety_of_locale
from fewkeys.storage import folders
from fewkeys.suggest.candidates import Candidate, Candidates
from fewkeys.suggest.filtering import CandidateFilter, is_on_no_list
from fewkeys.suggest.index_mixture import IndexMixture
from fewkeys.suggest.letters import alphabet_of, next_letters
from fewkeys.suggest.offensive import is_offensive
from fewkeys.suggest.own_sentences import own_sentence
from fewkeys.suggest.presentation import Presenter, whole_word_end
from fewkeys.suggest.selection import Selection
from fewkeys.suggest.sources import Sources, TextCaches
from fewkeys.text.cursor import Cursor
from fewkeys.text.document import Document, Rest
from fewkeys.text.edits import Kind, Suggestion
from fewkeys.text.folding import fold, spelling, without_possessive
from fewkeys.text.layouts import QWERTY, Alphabet, Neighbours
from fewkeys.text.tokens import OPENERS
from fewkeys_assets import ENGLISH_INDEX

if TYPE_CHECKING:
    from fewkeys.boost.booster import Booster
    from fewkeys.proofreading.proofreader import Mistake, Proofreader

_USES_OF_A_TERM = 3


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
        parameters: Parameters | None = None,
    ) -> None:
        self._parameters = parameters or Parameters()
        self._problems: list[str] = []
        self._keys = QWERTY
        self._booster: Booster | None = None
        self._scratch, self._caches = Document(), TextCaches()
        self._latest = self._scratch
        self.settings = Settings.load(self._problems.append) if personal else Settings()
        self.locale = _system_locale() if personal else ""
        """Such as `en_GB`. It decides the spelling until the person's writing does."""
        self.profile = Profile(folders.home() if personal else None, self._parameters)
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
        return self._mixture.indexes

    def use_indexes(self, paths: Sequence[str | Path] | None) -> None:
        """Switch to these indexes, or to the person's own set as it now stands."""
        if paths is None:
            indexes = self._open_registered()
        elif not (indexes := [Index(path) for path in dict.fromkeys(map(Path, paths))]):
            raise FewkeysError("no index was named: name at least one")
        self._use(indexes)

    def use_layout(self, keys: Neighbours) -> None:
        """Tell the search for corrections which letters lie beside which."""
        if keys != self._keys:
            self._keys = keys
            self._use(self.indexes)

    def _use(self, indexes: Sequence[Index]) -> None:
        self._mixture = IndexMixture(indexes, self._parameters, self._keys)
        self._proofreader: Proofreader | None = None
        self._is_on_no_list = lru_cache(8192)(partial(is_on_no_list, self._mixture.lexicon))

    def warm_up(self) -> None:
        """Make the tables and patterns that the first keys would otherwise wait for."""
        self._mixture.lexicon.is_misspelling("sugestion")
        self.gate.warm_up()

    def take_problems(self) -> list[str]:
        """What has gone wrong without stopping the typing, and has not been told yet."""
        problems, self._problems = self._problems, []
        problems += self.profile.take_problems()
        return problems + list(filter(None, [self.take_boost_problem()]))

    def take_boost_problem(self) -> str | None:
        """Why Boost has stopped, if it has."""
        return self._booster.take_problem() if self._booster else None

    def suggest(self, before: str, after: str = "") -> list[Suggestion]:
        """The suggestions at a cursor between two texts, best first."""
        self._scratch.set_text(before + after)
        return self._suggest(self._scratch, len(before), Rest.UNKNOWN, None)

    def suggest_in(
        self, document: Document, position: int, caches: TextCaches | None = None
    ) -> list[Suggestion]:
        """The same for an open document, which knows its words and what was just typed."""
        return self._suggest(document, position, document.rest_at(position), caches)

    def _suggest(
        self, document: Document, position: int, rest: Rest, caches: TextCaches | None
    ) -> list[Suggestion]:
        settings, lexicon = self.settings, self._mixture.lexicon
        self._latest = document
        sources = self._sources(document, whole_word_end(document, position, rest, lexicon), caches)
        chunk = sources.cursor.chunk
        own = self._own_entries(sources.cursor) if chunk else []
        may_be_stray = chunk != sources.cursor.typed and not own
        if stray := stray_keys.mended(chunk, lexicon) if may_be_stray else None:
            sources.mend(*stray)
        cursor = sources.cursor
        presenter = Presenter(document.text, cursor, rest, settings, lexicon)
        suggestions = [presenter.entry(*entry) for entry in own]
        room = settings.suggestion_count - len(suggestions)
        if not (cursor.is_prose or stray) or room <= 0:
            return suggestions[: settings.suggestion_count]

        predictions = sources.predict(self.profile, self._booster)
        candidates = Candidates(cursor, predictions, lexicon, self._parameters)
        filter_ = CandidateFilter(
            sources, self.profile, lexicon, self._is_on_no_list, settings.allow_offensive
        )
        variety = partial(self._variety, sources)
        selection = Selection(candidates, filter_, lexicon.variants, variety)
        with_phrases = settings.phrases and cursor.is_prose
        sentence = self._own_sentence(sources, candidates) if with_phrases else None
        for _, text, kind in selection.choose(room, with_phrases=with_phrases, sentence=sentence):
            suggestions.append(presenter.word(text, kind))
        if own:  # an added word may have been found twice
            suggestions = list({each.text: each for each in suggestions}.values())
        return suggestions

    def _own_sentence(self, sources: Sources, candidates: Candidates) -> Candidate | None:
        at = sources.cursor.position
        if not self.profile.data.sentences.any_repeated:
            return None
        if sources.document.text[at : at + 2].partition("\n")[0].strip():  # the line goes on
            return None
        found = own_sentence(sources, self.profile, candidates.probability_of_letters())
        return found if found and found.score >= self._parameters.sentence_sure else None

    def await_boost(self, on_answer: Callable[[], None] | None) -> bool:
        """Whether the latest suggestions lacked an answer of Boost's. Call it after each.

        If so Boost works on that, and its thread calls `on_answer`: asking again then gives better.
        """
        return self._booster.finish_asking(on_answer) if self._booster else False

    @property
    def is_boosted(self) -> bool:
        """Whether Boost has loaded, and is at work."""
        return bool(self._booster and self._booster.is_ready)

    def alphabets(self) -> list[Alphabet]:
        """One for each language that there is an index of."""
        return list(map(alphabet_of, self._mixture.general_indexes))

    def next_letters(
        self, document: Document, position: int, letters: str, caches: TextCaches | None = None
    ) -> dict[str, float]:
        """The probability of each of some letters, if one of them comes next."""
        sources = self._sources(document, position, caches)
        blend, indexes, *_ = sources.predict(self.profile, self._booster)
        return next_letters(sources.cursor.key, letters, indexes[0], blend)

    def usual_case(self, word: str) -> str:
        return self._mixture.lexicon.usual(word, False)

    def check(self, text: str) -> "list[Mistake]":
        """The mistakes in a text, in order, each with its fixes."""
        return self.proofreader.check(text)

    @property
    def proofreader(self) -> "Proofreader":
        """It is another whenever the indexes change, or Boost comes or goes."""
        from fewkeys.proofreading.channel import Channel
        from fewkeys.proofreading.proofreader import Proofreader

        booster = self._booster if self.is_boosted else None
        if not self._proofreader or self._proofreader.booster is not booster:
            lexicon, english = self._mixture.lexicon, self._english()
            if english not in self.indexes:
                lexicon = Lexicon([english, *self.indexes], self._parameters)
            self._proofreader = Proofreader(
                Channel(english, lexicon, self._parameters),
                self._parameters,
                self._is_own_word,
                self._may_offer,
                booster,
            )
        return self._proofreader

    def _is_own_word(self, word: str) -> bool:
        """Added, or written again and again and like no misspelling."""
        stem = without_possessive(spelling(word))
        if self.profile.keeps(spelling(word)) or self.profile.keeps(stem):
            return True
        uses = self.profile.data.words.rows.get(stem, (0,))[0]
        return (
            uses >= _USES_OF_A_TERM and not self._mixture.lexicon.knows(stem) and self.knows(stem)
        )

    def _may_offer(self, fix: str) -> bool:
        words, profile = fix.replace("-", " ").split(), self.profile
        is_listed = not self.settings.allow_offensive and any(map(is_offensive, words))
        return not (is_listed or any(map(profile.blocks, words)))

    def knows(self, word: str) -> bool:
        """Whether a word, or its stem, is in an index or the profile, and no misspelling."""
        lexicon, stem = self._mixture.lexicon, without_possessive(word)
        if lexicon.knows(stem) or lexicon.knows(word) or self.profile.keeps(stem):
            return True
        is_learned = self.profile.data.words.spelt(stem) and not lexicon.is_misspelling(stem)
        return self.profile.keeps(word) or bool(is_learned)

    def learn(self, text: str) -> None:
        """Learn from a finished text, into the stored profile."""
        self.gate.learn(text)

    def learn_from(self, document: Document, position: int | None = None) -> None:
        """Learn what was typed and has settled; with no cursor, all that was typed."""
        self.gate.learn_from(document, position)

    def picked(self, suggestion: Suggestion, document: Document | None = None) -> None:
        """Picking a word as typed says that it is meant. By default, in the latest text."""
        self.gate.picked(suggestion, document or self._latest)

    def set_boost(self, on: bool) -> None:
        """Let the neural model work in the background, serving whenever it has an answer."""
        if on and not self._booster:
            self._start_boost(wait=False)
        elif self._booster and not on:
            self._booster.close()
            self._booster = None

    def _start_boost(self, *, wait: bool) -> None:
        from fewkeys.boost.booster import Booster

        self._booster = Booster(self._english(), self._parameters, wait=wait)

    def _english(self) -> Index:
        first = self.indexes[0]
        return first if first.path == ENGLISH_INDEX else Index(ENGLISH_INDEX)

    @property
    def gate(self) -> Gate:
        return Gate(
            self.profile, self._mixture.lexicon, self._mixture.language_of, self.settings.learning
        )

    def _own_entries(self, cursor: Cursor) -> list[tuple[str, Kind, str]]:
        """Snippets, and added words that are not all letters, each with the typed text it takes."""
        snippets = self.profile.snippets_for(cursor.chunk)
        entries: list[tuple[str, Kind, str]] = [
            (text, "snippet", cursor.chunk) for text in snippets
        ]
        if cursor.chunk.isalpha() or (entries and not cursor.is_prose):  # sg1 is offered alone
            return entries
        if (typed := cursor.chunk.lstrip(OPENERS)) != cursor.typed:
            entries += [(word, "word", typed) for word in self._added(typed)]
        return entries

    def _added(self, typed: str) -> list[str]:
        profile = self.profile
        words = profile.words.heaviest(fold(typed)) if typed else ()
        return [word for word in words if profile.keeps(word) and not profile.blocks(word)]

    def _variety(self, sources: Sources) -> Variety:
        if self.settings.spelling != "automatic":
            return "british" if self.settings.spelling == "british" else "american"
        if vote := sources.spelling_vote(self.profile):
            return "british" if vote > 0 else "american"
        return variety_of_locale(self.locale)

    def _sources(self, document: Document, position: int, caches: TextCaches | None) -> Sources:
        return Sources(document, position, caches or self._caches, self._mixture, self._parameters)

    def _open_registered(self) -> list[Index]:
        """One that cannot be opened is reported, and the rest serve."""
        indexes = []
        self._problems += index_registry.problems()
        for path in index_registry.active_indexes():
            try:
                indexes.append(Index(path))
            except FewkeysError as error:
                self._problems.append(str(error))
        return indexes or [Index(ENGLISH_INDEX)]


def _system_locale() -> str:
    named = [os.environ.get(name) for name in ("LC_ALL", "LC_MESSAGES", "LANG")]
    return next(filter(None, named), locale.setlocale(locale.LC_CTYPE))
