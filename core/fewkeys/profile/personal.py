"""The profile: what Fewkeys has learned of one person's writing, and what they have told it."""

from bisect import bisect_left
from collections.abc import Callable
from functools import partial
from pathlib import Path

from fewkeys.errors import FewkeysError, reason
from fewkeys.index.model import Index
from fewkeys.index.vocabulary import Floats
from fewkeys.parameters import Parameters
from fewkeys.profile import validation
from fewkeys.profile.data import ProfileData, plain_form
from fewkeys.profile.extraction import Observations
from fewkeys.profile.prediction import Predictor, ProfilePrediction
from fewkeys.profile.rescaling import UnigramRescaling
from fewkeys.profile.store import ProfileStore
from fewkeys.storage import erasure
from fewkeys.text.folding import spelling
from fewkeys.text.word_weights import WordWeights

_SHORTEST_ABBREVIATED = 3  # fewer letters of an abbreviation are too often a word's beginning


class Profile:
    """Changes take effect at once, and reach the disk within seconds or on `close`.

    With no folder it is empty and stays in memory.
    """

    def __init__(self, folder: Path | None, parameters: Parameters | None = None) -> None:
        self.folder, self._parameters = folder, parameters or Parameters()
        self.store = ProfileStore(folder)
        self.forgotten: set[str] = set()
        """In lower case. They may still stand in an open document, and must not come back."""
        self.on_erased: Callable[[], None] | None = None
        """Is called by `follow_erasure`, to let go of the text that was typed until then."""
        self._erased = erasure.latest(folder)

    @property
    def data(self) -> ProfileData:
        """For reading only."""
        return self.store.data

    @property
    def words(self) -> WordWeights:
        return self.store.data.words.weights

    def predict(self, history: tuple[str, ...]) -> ProfilePrediction | None:
        data = self.store.data
        if data.predictor is None and data.words.weights.words:
            data.predictor = Predictor(data.words, data.contexts, self._parameters)
        return data.predictor.predict(history) if data.predictor else None

    def rescaling(self, index: Index) -> Floats | None:
        """A factor for each of an index's words. It is the same array until the profile changes."""
        data = self.store.data
        if not data.words.rows:
            return None
        if index not in data.rescaling:
            data.rescaling[index] = UnigramRescaling(index, data.words, self._parameters)
        return data.rescaling[index].factors()

    def blocks(self, word: str) -> bool:
        blocked = self.store.data.blocked
        return bool(blocked) and (word.lower() in blocked or plain_form(word) in blocked)

    def keeps(self, word: str) -> bool:
        """Whether the person added it, or picked it as typed."""
        added = self.store.data.words.added
        return bool(added) and (word in added or word.lower() in added)

    def snippets_for(self, typed: str) -> list[str]:
        """The texts whose abbreviations are, or begin with, what was typed: exact ones first."""
        data = self.store.data
        if not data.snippets:
            return []
        lower, found = spelling(typed).lower(), []
        at = bisect_left(data.abbreviations, (lower,))
        for key, abbreviation in data.abbreviations[at : at + 9]:
            if key == lower or (key.startswith(lower) and len(lower) >= _SHORTEST_ABBREVIATED):
                found.append(abbreviation)
        found.sort(key=lambda abbreviation: abbreviation != typed)
        return list(dict.fromkeys(data.snippets[abbreviation] for abbreviation in found))

    def observe(self, observations: Observations) -> None:
        """Learn what has passed the gate."""
        has_any = observations.learned or observations.taken_back or observations.sentences
        if has_any and not self.follow_erasure():
            self.store.update(lambda data: data.learn(observations))

    def add_word(self, *words: str) -> None:
        """Offer these from now on, even where they look like misspellings."""
        added = validation.checked_words(words, self.data.words.added, "added")
        self.forgotten.difference_update(map(str.lower, added))
        self.store.update(lambda data: data.add(added), urgent=True)

    def forget(self, *words: str) -> None:
        """Remove every trace of these words. A snippet's whole text removes the snippet."""
        snippets = self.data.snippets
        self.remove_snippet(*[short for short, text in snippets.items() if text in words])
        if stored := [spelling(word) for word in words if validation.is_one_word(word)]:
            self.forgotten.update(word.lower() + end for word in stored for end in ("", "'s"))
            self.store.update(lambda data: data.forget(stored), urgent=True)

    def forget_sentence(self, *texts: str) -> None:
        """One that was written more than once, or any that ends so. Its words stay."""
        self.store.update(lambda data: data.forget_sentences(texts), urgent=True)

    def block(self, *words: str) -> None:
        """Never offer these words, from any source."""
        blocked = validation.checked_words(words, self.data.blocked, "blocked")
        self.store.update(lambda data: data.block(blocked), urgent=True)

    def unblock(self, *words: str) -> None:
        stored = [spelling(word) for word in words]
        self.store.update(lambda data: data.unblock(stored), urgent=True)

    def set_snippet(self, abbreviation: str, text: str) -> None:
        checked = validation.checked_snippets({abbreviation: text}, self.data.snippets)
        self.store.update(lambda data: data.set_snippets(checked), urgent=True)

    def remove_snippet(self, *abbreviations: str) -> None:
        if emptied := dict.fromkeys(map(spelling, abbreviations), ""):
            self.store.update(lambda data: data.set_snippets(emptied), urgent=True)

    def follow_erasure(self) -> bool:
        """Call `on_erased` if another program has erased the folder, and say whether it did."""
        if not self.on_erased or (latest := erasure.latest(self.folder)) == self._erased:
            return False
        self._erased = latest
        self.on_erased()
        return True

    def erase_everything(self) -> None:
        """Delete the profile, and the texts and indexes in its folder. Settings stay."""
        from fewkeys.app import cleared_text, drafts, index_registry, recent_files  # slow to load

        steps, failures = [self.store.erase], []
        if home := self.folder:
            parts = drafts, cleared_text, recent_files, index_registry
            steps = [partial(erasure.mark, home), *steps]
            steps += [partial(part.erase_all, home) for part in parts]
        for erase in steps:
            try:
                erase()
            except OSError as error:
                failures.append(f"{error.filename}: {reason(error)}")
        self._erased = erasure.latest(self.folder)
        if failures:
            raise FewkeysError(f"not everything could be erased: {'; '.join(failures)}")

    def save(self) -> None:
        """Wait until all changes are on disk, or raise `FewkeysError`."""
        self.store.save()

    def take_problems(self) -> list[str]:
        return self.store.take_problems()

    def close(self) -> None:
        self.store.close()
