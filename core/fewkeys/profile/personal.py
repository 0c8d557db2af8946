"""The profile: what Fewkeys has learned of one person's writing, and what they have told it."""

from bisect import bisect_left
from collections.abc import Container
from functools import partial
from pathlib import Path

from fewkeys.errors import FewkeysError, reason
from fewkeys.index.model import Index
from fewkeys.index.rescaling import Floats
from fewkeys.profile import choices, drafts, shelf
from fewkeys.profile.keeper import Keeper
from fewkeys.profile.leanings import Leanings
from fewkeys.profile.lessons import Reader
from fewkeys.profile.memory import Memory, plain_form
from fewkeys.profile.prediction import Personal
from fewkeys.text.document import Document, Passage
from fewkeys.text.folding import spelling
from fewkeys.text.sources import Context, Lexicon
from fewkeys.text.tally import Tally

_LESSON_LENGTH = 50_000  # characters
_WORDS_SCORED = 200  # of one lesson; more would cost time and tell little
_SHORTEST_ABBREVIATED = 3  # fewer letters of an abbreviation are too often a word's beginning


class Profile:
    """Changes take effect at once, and reach the disk within seconds or on `close`.

    With no folder it is empty and stays in memory.
    """

    def __init__(self, folder: Path | None) -> None:
        self.folder = folder
        self.keeper = Keeper(folder)
        self._forgotten: set[str] = set()  # they may still stand in the open document

    @property
    def memory(self) -> Memory:
        """For reading only."""
        return self.keeper.memory

    @property
    def words(self) -> Tally:
        return self.keeper.memory.words.tally

    @property
    def weight(self) -> float:
        """Its share of the blend where it knows no context. A prediction has its own."""
        predictor = self.keeper.memory.predictor
        return predictor.anywhere.weight if predictor else 0.0

    def predict(self, context: Context) -> Personal | None:
        predictor = self.keeper.memory.predictor
        return predictor.predict(context.history) if predictor else None

    def leanings(self, index: Index) -> Floats | None:
        """A factor for each of an index's words. It is the same array until the profile changes."""
        memory = self.keeper.memory
        if not memory.words.rows:
            return None
        if (leanings := memory.leanings.get(index)) is None:
            leanings = memory.leanings[index] = Leanings(index, memory.words)
        return leanings.factors(memory.trust)

    def blocks(self, word: str) -> bool:
        blocked = self.keeper.memory.blocked
        return bool(blocked) and (word.lower() in blocked or plain_form(word) in blocked)

    def keeps(self, word: str) -> bool:
        """Whether the person added it, or picked it as typed."""
        added = self.keeper.memory.words.added
        return bool(added) and (word in added or word.lower() in added)

    def snippets_for(self, typed: str) -> list[str]:
        """The texts whose abbreviations are, or begin with, what was typed: exact ones first."""
        memory = self.keeper.memory
        if not memory.snippets:
            return []
        lower, found = spelling(typed).lower(), []
        at = bisect_left(memory.abbreviations, (lower,))
        for key, abbreviation in memory.abbreviations[at : at + 9]:
            if key == lower or (key.startswith(lower) and len(lower) >= _SHORTEST_ABBREVIATED):
                found.append(abbreviation)
        found.sort(key=lambda abbreviation: abbreviation != typed)
        return list(dict.fromkeys(memory.snippets[abbreviation] for abbreviation in found))

    def learn(self, text: str, lexicon: Lexicon) -> None:
        start = 0
        while start < len(text):
            end = text.find("\n", start + _LESSON_LENGTH) + 1 or len(text)
            self._learn([Passage(text[start:end], 0, end - start)], lexicon, ())
            start = end

    def learn_from(self, document: Document, cursor: int | None, lexicon: Lexicon) -> None:
        if passages := document.take_settled(cursor):
            self._learn(passages, lexicon, self._forgotten)

    def _learn(self, passages: list[Passage], lexicon: Lexicon, unwanted: Container[str]) -> None:
        memory = self.memory
        reader = Reader(lexicon, memory.words, unwanted)
        for passage in passages:
            reader.read(passage)
        lesson = reader.lesson
        if predictor := memory.predictor:
            for history, word, *_ in lesson.learned[-_WORDS_SCORED:]:
                predictor.score(history, word, lexicon.probability(history, word), lesson.scores)
        if lesson.learned or lesson.taken_back:
            self.keeper.change(lambda memory: memory.learn(lesson))

    def add_word(self, *words: str) -> None:
        """Offer these from now on, even where they look like slips."""
        added = choices.checked_words(words, self.memory.words.added, "added")
        self._forgotten.difference_update(map(str.lower, added))
        self.keeper.change(lambda memory: memory.add(added), urgent=True)

    def forget(self, *words: str) -> None:
        """Remove every trace of these words. A snippet's whole text removes the snippet."""
        snippets = self.memory.snippets
        self.remove_snippet(*[short for short, text in snippets.items() if text in words])
        if stored := [spelling(word) for word in words if choices.is_one_word(word)]:
            self._forgotten.update(word.lower() + end for word in stored for end in ("", "'s"))
            self.keeper.change(lambda memory: memory.forget(stored), urgent=True)

    def block(self, *words: str) -> None:
        """Never offer these words, from any source."""
        blocked = choices.checked_words(words, self.memory.blocked, "blocked")
        self.keeper.change(lambda memory: memory.block(blocked), urgent=True)

    def unblock(self, *words: str) -> None:
        stored = [spelling(word) for word in words]
        self.keeper.change(lambda memory: memory.unblock(stored), urgent=True)

    def set_snippet(self, abbreviation: str, text: str) -> None:
        ((short, long),) = choices.checked_snippets(
            {abbreviation: text}, self.memory.snippets
        ).items()
        self.keeper.change(lambda memory: memory.set_snippet(short, long), urgent=True)

    def remove_snippet(self, *abbreviations: str) -> None:
        for short in map(spelling, abbreviations):
            self.keeper.change(
                partial(Memory.set_snippet, abbreviation=short, text=""), urgent=True
            )

    def erase_everything(self) -> None:
        """Delete the profile, the drafts and the person's indexes. Settings stay."""
        failures = []
        for erase in [self.keeper.erase] + [drafts.erase_all, shelf.erase_all] * bool(self.folder):
            try:
                erase()
            except OSError as error:
                failures.append(f"{error.filename}: {reason(error)}")
        if failures:
            raise FewkeysError(f"not everything could be erased: {'; '.join(failures)}")

    def save(self) -> None:
        """Wait until all changes are on disk, or raise `FewkeysError`."""
        self.keeper.save()

    def take_problems(self) -> list[str]:
        return self.keeper.take_problems()

    def close(self) -> None:
        self.keeper.close()
