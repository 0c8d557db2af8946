"""What could be offered at a cursor, each with a score: P(word | context) * P(typed | word).

Nothing is chosen here. A search watches the score to beat, so that it can stop early.
"""

from collections.abc import Iterable, Iterator
from functools import lru_cache
from itertools import islice
from typing import TYPE_CHECKING, NamedTuple, Protocol

import numpy as np

from fewkeys.index.vocabulary import FIRST_WORD, Vocabulary, sort_key
from fewkeys.parameters import Parameters
from fewkeys.spelling.lexicon import Lexicon
from fewkeys.suggest.blend import Blend
from fewkeys.suggest.index_source import IndexPrediction
from fewkeys.suggest.sources import Predictions
from fewkeys.text.casing import Shape
from fewkeys.text.cursor import Cursor
from fewkeys.text.edits import Kind
from fewkeys.text.folding import fold, spelling
from fewkeys.text.languages import ENGLISH
from fewkeys.text.layouts import Neighbours
from fewkeys.text.tokens import MARKERS

if TYPE_CHECKING:
    from fewkeys.spelling.speller import Speller

SHORTEST_TYPO = 2  # one letter says nothing of what was meant instead

# Words that no index has are searched only if they begin as typed.
_SHORTEST_OWN_TYPO, _OWN_LETTERS_RIGHT, _MOST_WORDS = 4, 2, 30
_SHORTEST_RARE_TYPO = 4
# With completions that score so much, only a common word can be a better guess at two letters.
_WELL_COMPLETED = 2e-5
_AFTER_ELISION = frozenset("aeiouyhœ")


class Contest(Protocol):
    floor: float
    """The score to beat, which rises as candidates are taken."""
    best: list["Candidate"]


class Candidate(NamedTuple):
    score: float
    text: str
    kind: Kind


class Candidates:
    def __init__(
        self, cursor: Cursor, predictions: Predictions, lexicon: Lexicon, parameters: Parameters
    ) -> None:
        self.cursor, self._lexicon, self.parameters = cursor, lexicon, parameters
        self.predictions, self._blend, self._indexes = predictions, *predictions[:2]
        stem, apostrophe, ending = cursor.key.rpartition("'")
        self.elision = apostrophe and cursor.language.elision(cursor.key)
        self.possessor = stem if apostrophe and ending in ("", "s") and not self.elision else ""
        """The key before an apostrophe that may begin a possessive."""

    def completions(self, contest: Contest) -> Iterator[Candidate]:
        """The words that begin with the typed letters. Typed case and accents are evidence."""
        key, shape, parameters = self.cursor.key, self.cursor.shape, self.parameters
        accented = spelling(self.cursor.typed).lower()
        accented = "" if accented.isascii() or accented == key else accented
        searches = [(False, 1.0)]
        if self.possessor:
            yield from self._possessives()
        if self.elision:
            yield from self._elided(self._stems_after_elision())
        if shape in ("capital", "upper"):
            searches = [(True, 1.0), (False, parameters.word_given_a_capital)]
        for capitals_only, most_evidence in searches:
            for word, probability in self._blend.ranked(key, capitals_only):
                score = probability * self._case_evidence(word, shape) if key else probability
                if accented and not word.lower().startswith(accented):
                    score *= parameters.accent_ignored
                yield Candidate(score, word, "word")
                if probability * most_evidence <= contest.floor:
                    break

    def corrections(self, contest: Contest) -> Iterator[Candidate]:
        """The words, and pairs of words, that the typed letters may be a mistake for."""
        if len(self.cursor.key) >= SHORTEST_TYPO:
            for prediction in self._indexes:
                yield from self._index_corrections(prediction, contest)
                yield from self._rare_corrections(prediction, contest)
        if len(self.cursor.key) >= _SHORTEST_OWN_TYPO:
            yield from self._own_corrections(contest.floor)
        if self.possessor and not self._lexicon.knows(self.possessor):
            for score, word, kind in self._of_stem(self.possessor).corrections(contest):
                if word.isalpha():
                    yield Candidate(score * self.parameters.possessive_share, word + "'s", kind)
        if self.elision:
            yield from self._elided(
                self._of_stem(self.cursor.key[len(self.elision) :]).corrections(contest)
            )

    def with_unigram_bonus(self, word: str, prediction: IndexPrediction | None = None) -> float:
        """A word's score as a correction, before the cost of the mistake."""
        index = (prediction or self._indexes[0]).index
        id_ = index.vocabulary.ids.get(word)
        bonus = 0.0 if id_ is None else self._bonus * index.frequencies.item(id_)
        return (self._blend.probability(word) + bonus) * self._case_evidence(
            word, self.cursor.shape
        )

    def is_common(self, word: str) -> bool:
        """Not a word of the second tier, nor a name whose capital was not typed."""
        is_known = word in self._indexes[0].index.vocabulary.ids
        return is_known and (word.islower() or self.cursor.shape != "lower")

    def as_typed(self) -> Candidate:
        """The typed letters, as a word that no source knows."""
        typed, parameters = self.cursor.typed, self.parameters
        score = parameters.new_word_probability * parameters.new_word_each_letter ** len(typed)
        capital = parameters.new_word_capital if typed[0].isupper() else 1.0
        return Candidate(score * capital, typed, "as typed")

    def as_known(self) -> Candidate | None:
        """The typed letters, as the word that a source knows them to be."""
        typed = spelling(self.cursor.typed)
        word = next(filter(self._blend.probability, [typed.lower(), typed]), None)
        return Candidate(0.0, word, "word") if word else None

    def probability_of_letters(self) -> float:
        """That the word here begins as typed, by the leading index."""
        leading = self._indexes[0]
        span = slice(*leading.index.vocabulary.starting(self.cursor.key))
        return float(leading.probabilities[span].sum()) if self.cursor.key else 1.0

    def odds(self, word: str, other: str) -> float:
        return self._blend.probability(word) / (self._blend.probability(other) or 1)

    def own_share(self, word: str) -> float:
        """How much of a word's probability is due to the person's own use of it."""
        parts = [part for _, part in self.predictions.own]
        own = [(weight, part) for weight, part in self._blend.parts if part in parts]
        return Blend(own).probability(word) / (self._blend.probability(word) or 1)

    def fallbacks(self) -> Iterator[Candidate]:
        """The likeliest words for ever fewer of the typed letters, so that no button is blank."""
        key = self.cursor.key
        for length in reversed(range(len(key))):
            for word, _ in self._blend.ranked(key[:length]):
                yield Candidate(0.0, word, "correction")

    @property
    def _bonus(self) -> float:
        parameters = self.parameters
        is_first = self.cursor.opens_sentence  # then no context speaks, and it may be a lone word
        return parameters.typo_unigram_bonus_at_start if is_first else parameters.typo_unigram_bonus

    def _case_evidence(self, word: str, shape: Shape) -> float:
        if shape in ("open", "shouted"):
            return 1.0
        if shape == "lower":
            is_name = word[0].isupper() and word[:2] not in ("I", "I'")
            return self.parameters.name_in_lower_case if is_name else 1.0
        is_expected = word[:2].isupper() if shape == "upper" else word[0].isupper()
        return 1.0 if is_expected else self.parameters.word_given_a_capital

    def _index_corrections(
        self, prediction: IndexPrediction, contest: Contest
    ) -> Iterator[Candidate]:
        """Search one index's words, and score what is found by the whole blend."""
        index, key, shape = prediction.index, self.cursor.key, self.cursor.shape
        speller, words = self._lexicon.speller(index, index.vocabulary), index.vocabulary.words
        for id_, likelihood in self._near(speller, prediction, contest.floor):
            score = self.with_unigram_bonus(words[id_], prediction) * likelihood
            yield Candidate(score, words[id_], "correction")
        for first, second, likelihood in speller.splits(key):
            score = self._blend.probability(words[first]) * likelihood
            score *= self._case_evidence(words[first], shape)
            if score > contest.floor:
                score *= index.probability([*prediction.history_ids, first], second)
                yield Candidate(score, f"{words[first]} {words[second]}", "correction")

    def _near(
        self, speller: "Speller", prediction: IndexPrediction, floor: float
    ) -> list[tuple[int, float]]:
        key, bonus, frequencies = self.cursor.key, self._bonus, prediction.index.frequencies
        if len(key) == SHORTEST_TYPO and floor > _WELL_COMPLETED:
            in_context = prediction.probabilities.item
            return [
                (id_, likelihood)
                for id_, likelihood in speller.commonest_near(key)
                if (in_context(id_) + bonus * frequencies.item(id_)) * likelihood >= floor
            ]
        probabilities = frequencies * np.float32(bonus)
        probabilities += prediction.probabilities
        return speller.near(key, probabilities, floor)

    def _rare_corrections(
        self, prediction: IndexPrediction, contest: Contest
    ) -> Iterator[Candidate]:
        """Search the rare words with the typed initial, if no word begins with all the letters."""
        index, key = prediction.index, self.cursor.key
        if not index.rare or len(key) < _SHORTEST_RARE_TYPO:
            return
        lift, floor = prediction.rare_lift + self._bonus, contest.floor
        most = index.rare.highest_frequency * lift * self.parameters.typo_rare_likelihood
        if (contest.best and contest.best[0].score > most) or self._lexicon.likeliest(key):
            return
        rare = index.rare.with_initial_of(key)
        probabilities = rare.popularity * np.float32(lift)
        for id_, likelihood in self._lexicon.speller(index, rare).near(key, probabilities, floor):
            word = rare.words[id_]
            probability = self._blend.probability(word) + self._bonus * rare.popularity.item(id_)
            score = probability * self._case_evidence(word, self.cursor.shape) * likelihood
            yield Candidate(score, word, "correction")

    def _of_stem(self, key: str) -> "Candidates":
        cursor = self.cursor._replace(key=key, shape="open" if self.elision else self.cursor.shape)
        return Candidates(cursor, self.predictions, self._lexicon, self.parameters)

    def _possessives(self) -> Iterator[Candidate]:
        """They are made from whatever word the sources know, and need not be listed."""
        stem = spelling(self.cursor.typed)[: len(self.possessor)]
        usual = self._lexicon.usual(stem.capitalize(), True)
        for word in dict.fromkeys([usual, stem, stem.lower()]):
            score = self._blend.probability(word) * self._case_evidence(word, self.cursor.shape)
            yield Candidate(score * self.parameters.possessive_share, word + "'s", "word")

    def _stems_after_elision(self) -> Iterator[Candidate]:
        """An index may have seen `écriture` only alone, or only in `d'écriture`."""
        key = self.cursor.key[len(self.elision) :]
        for seen in "", *(word + "'" for word in self.cursor.language.elisions):
            for word, probability in islice(self._blend.ranked(seen + key), _MOST_WORDS):
                yield Candidate(probability, word[len(seen) :], "word")

    def _elided(self, stems: Iterable[Candidate]) -> Iterator[Candidate]:
        for score, word, kind in stems:
            if fold(word)[:1] in _AFTER_ELISION and "'" not in word:
                yield Candidate(score * self.parameters.elision_share, self.elision + word, kind)

    def _own_corrections(self, floor: float) -> Iterator[Candidate]:
        """Search the names and terms that only the document or the profile knows."""
        key, blend = self.cursor.key, self._blend
        indexes = [part for _, part in blend.parts if isinstance(part, IndexPrediction)]
        found = {
            word
            for weight, part in blend.parts
            if part not in indexes
            for word, probability in islice(part.ranked(key[:_OWN_LETTERS_RIGHT]), _MOST_WORDS)
            if weight * probability > floor and not any(i.probability(word) for i in indexes)
        }
        if not found:
            return
        words = (*MARKERS, *sorted(found, key=sort_key))
        probabilities = np.zeros(len(words), np.float32)
        probabilities[FIRST_WORD:] = [blend.probability(word) for word in words[FIRST_WORD:]]
        speller = _own_speller(
            words, self.cursor.language is ENGLISH, self.parameters, self._lexicon.keys
        )
        for id_, likelihood in speller.near(key, probabilities, floor):
            score = probabilities.item(id_) * self._case_evidence(words[id_], self.cursor.shape)
            yield Candidate(score * likelihood, words[id_], "correction")


@lru_cache(maxsize=1)  # the next letter usually searches the same words
def _own_speller(
    words: tuple[str, ...], english: bool, parameters: Parameters, keys: Neighbours
) -> "Speller":
    from fewkeys.spelling.speller import Speller

    return Speller(
        Vocabulary(list(words), np.ones(len(words), np.float32)), english, parameters, keys
    )
