"""All that a profile holds in memory, and each change that can be made to it."""

from collections.abc import Callable, Collection, Mapping
from dataclasses import dataclass, field
from functools import cached_property
from weakref import WeakKeyDictionary

from fewkeys.index.model import Index
from fewkeys.profile.contexts import Contexts, context_keys
from fewkeys.profile.extraction import Observations
from fewkeys.profile.prediction import Predictor
from fewkeys.profile.rescaling import UnigramRescaling
from fewkeys.profile.sentences import WORDS, Sentences, ends_with
from fewkeys.profile.unigrams import Unigrams

_FEW_WORDS = 30


def plain_form(word: str) -> str:
    """What `Siobhan`, `SIOBHAN` and `Siobhan's` share, as they are forgotten together."""
    return word.lower().removesuffix("'s")


@dataclass
class ProfileData:
    words: Unigrams = field(default_factory=lambda: Unigrams({}, set(), 0))
    contexts: Contexts = field(default_factory=lambda: Contexts({}))
    blocked: set[str] = field(default_factory=set)
    """In lower case."""
    snippets: dict[str, str] = field(default_factory=dict)
    sentences: Sentences = field(default_factory=lambda: Sentences({}))
    choices_changed: bool = False
    """Whether added words, blocked words or snippets differ from the stored ones."""
    purged: list[str] = field(default_factory=list)
    """What has been removed since it was stored, and must leave no trace."""
    predictor: Predictor | None = None
    rescaling: WeakKeyDictionary[Index, UnigramRescaling] = field(default_factory=WeakKeyDictionary)

    def copy(self) -> "ProfileData":
        self.contexts.pack()
        return ProfileData(
            Unigrams(self.words.rows.copy(), self.words.added.copy(), self.words.clock),
            Contexts(self.contexts.buckets.copy()),
            self.blocked.copy(),
            self.snippets.copy(),
            Sentences(self.sentences.rows.copy()),
        )

    @cached_property
    def abbreviations(self) -> list[tuple[str, str]]:
        """Each in lower case and as it was defined, sorted."""
        return sorted((abbreviation.lower(), abbreviation) for abbreviation in self.snippets)

    def refresh(self) -> None:
        """Drop what was worked out from an earlier state."""
        self.predictor = None
        self.__dict__.pop("abbreviations", None)

    def learn(self, observations: Observations) -> None:
        words, contexts = self.words, self.contexts
        for history, word, _, unsure in observations.taken_back:
            words.take_back(word := words.usual(word) if unsure else word)
            for key in context_keys(history):
                if word in (followers := contexts.edit(key)).weights:
                    followers.take_back(word)
            if observations.was_secret and word not in words.rows:
                self.purged.append(word)
                self._forget_sentences_with(word.__eq__)
        for history, word, rarity, unsure in observations.learned:
            words.count(word := words.usual(word) if unsure else word, rarity, unsure)
            for key in context_keys(history):
                contexts.edit(key).count(word, words.clock)
        for text in observations.sentences:
            self.sentences.count(text, words.clock)
        if len(observations.learned) < _FEW_WORDS:  # a little at each key avoids one long pause
            contexts.pack()

    def add(self, words: Collection[str]) -> None:
        self.words.set_added(words, True)
        self.blocked.difference_update(map(str.lower, words))
        self.choices_changed = True

    def forget(self, words: Collection[str]) -> None:
        stems = {word.lower() for word in words}

        def is_unwanted(word: str) -> bool:
            return word.lower() in stems or plain_form(word) in stems

        self.words.remove(list(filter(is_unwanted, self.words.rows)))
        self.words.set_added(list(filter(is_unwanted, self.words.added)), False)
        self.blocked -= {word for word in self.blocked if is_unwanted(word)}
        self.contexts.purge(is_unwanted, stems)
        self._forget_sentences_with(is_unwanted)
        self.purged += words

    def forget_sentences(self, texts: Collection[str]) -> None:
        self.purged += self.sentences.remove(lambda kept: any(ends_with(kept, t) for t in texts))

    def _forget_sentences_with(self, is_unwanted: Callable[[str], bool]) -> None:
        self.sentences.remove(lambda text: any(map(is_unwanted, WORDS().findall(text))))

    def block(self, words: Collection[str]) -> None:
        self.blocked.update(map(str.lower, words))
        self.choices_changed = True

    def unblock(self, words: Collection[str]) -> None:
        self.blocked.difference_update(map(str.lower, words))
        self.choices_changed = True

    def set_snippets(self, snippets: Mapping[str, str]) -> None:
        """An empty text removes a snippet."""
        for abbreviation, text in snippets.items():
            if earlier := self.snippets.pop(abbreviation, None):
                self.purged.append(earlier)
            if text:
                self.snippets[abbreviation] = text
        self.choices_changed = True
