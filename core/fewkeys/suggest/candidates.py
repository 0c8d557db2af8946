"""What could be offered at a cursor, each with a score: P(word | context) * P(typed | word).

Nothing is chosen here. A search is given `floor`, the score to beat, so that it can stop early.
"""

from collections.abc import Callable, Iterator, Sequence
from functools import lru_cache
from itertools import islice
from typing import NamedTuple

import numpy as np

from fewkeys.index.vocabulary import FIRST_WORD, Vocabulary, sort_key
from fewkeys.parameters import Parameters
from fewkeys.prediction import likeliest
from fewkeys.spelling.lexicon import Lexicon
from fewkeys.spelling.speller import Speller
from fewkeys.suggest.index_source import IndexPrediction
from fewkeys.suggest.sources import Predictions
from fewkeys.text.casing import Shape
from fewkeys.text.cursor import Cursor
from fewkeys.text.edits import Kind
from fewkeys.text.folding import spelling
from fewkeys.text.languages import ENGLISH
from fewkeys.text.tokens import MARKERS

SHORTEST_TYPO = 2  # one letter says nothing of what was meant instead

# Words that no index has are searched only if they begin as typed.
_SHORTEST_OWN_TYPO, _OWN_LETTERS_RIGHT, _MOST_OWN_WORDS = 4, 2, 30
_LONGEST_PHRASE = 4  # words

Floor = Callable[[], float]


class Candidate(NamedTuple):
    score: float
    text: str
    kind: Kind


class Candidates:
    def __init__(
        self, cursor: Cursor, predictions: Predictions, lexicon: Lexicon, parameters: Parameters
    ) -> None:
        self.cursor, self._lexicon, self.parameters = cursor, lexicon, parameters
        self._predictions = predictions
        self._blend, self._indexes, self._neural, _ = predictions
        stem, apostrophe, ending = cursor.key.rpartition("'")
        self.possessor = stem if apostrophe and ending in ("", "s") else ""
        """The key before an apostrophe that may begin a possessive."""

    def completions(self, floor: Floor) -> Iterator[Candidate]:
        """The words that begin with the typed letters. Typed case and accents are evidence."""
        key, shape, parameters = self.cursor.key, self.cursor.shape, self.parameters
        lower = spelling(self.cursor.typed).lower()
        searches = [(False, 1.0)]
        if self.possessor:
            yield from self._possessives()
        if shape in ("capital", "upper"):
            searches = [(True, 1.0), (False, parameters.word_given_a_capital)]
        for capitals_only, most_evidence in searches:
            for word, probability in self._blend.ranked(key, capitals_only):
                score = probability * self._case_evidence(word, shape)
                if lower != key and not word.lower().startswith(lower):
                    score *= parameters.accent_ignored
                yield Candidate(score, word, "word")
                if probability * most_evidence <= floor():
                    break

    def corrections(self, floor: Floor) -> Iterator[Candidate]:
        """The words, and pairs of words, that the typed letters may be a mistake for."""
        if len(self.cursor.key) >= SHORTEST_TYPO:
            for prediction in self._indexes:
                yield from self._index_corrections(prediction, floor)
        if len(self.cursor.key) >= _SHORTEST_OWN_TYPO:
            yield from self._own_corrections(floor())
        if self.possessor and not self._lexicon.knows(self.possessor):
            cursor = self.cursor._replace(key=self.possessor)
            stem = Candidates(cursor, self._predictions, self._lexicon, self.parameters)
            for score, word, kind in stem.corrections(lambda: 0.0):
                if word.isalpha():
                    yield Candidate(score * self.parameters.possessive_share, word + "'s", kind)

    def with_unigram_bonus(self, word: str, prediction: IndexPrediction | None = None) -> float:
        """A word's score as a correction, before the cost of the mistake."""
        index = (prediction or self._indexes[0]).index
        id_ = index.vocabulary.ids.get(word)
        bonus = 0.0 if id_ is None else self._bonus * index.frequencies.item(id_)
        return (self._blend.probability(word) + bonus) * self._case_evidence(
            word, self.cursor.shape
        )

    def _possessives(self) -> Iterator[Candidate]:
        """They are made from whatever word the sources know, and need not be listed."""
        stem = spelling(self.cursor.typed)[: len(self.possessor)]
        for word in dict.fromkeys(
            [self._lexicon.usual(stem.capitalize(), True), stem, stem.lower()]
        ):
            score = self._blend.probability(word) * self._case_evidence(word, self.cursor.shape)
            yield Candidate(score * self.parameters.possessive_share, word + "'s", "word")

    def as_typed(self) -> Candidate:
        """The typed letters, as a word that no source knows."""
        typed, parameters = self.cursor.typed, self.parameters
        score = parameters.new_word_probability * parameters.new_word_each_letter ** len(typed)
        capital = parameters.new_word_capital if typed[0].isupper() else 1.0
        return Candidate(score * capital, typed, "as typed")

    def is_predicted(self, word: str) -> bool:
        return self._blend.probability(word) > 0

    def fallbacks(self) -> Iterator[Candidate]:
        """The likeliest words for ever fewer of the typed letters, so that no button is blank."""
        key = self.cursor.key
        for length in reversed(range(len(key))):
            for word, _ in self._blend.ranked(key[:length]):
                yield Candidate(0.0, word, "correction")

    def phrases(self, words: Sequence[Candidate]) -> Iterator[Candidate]:
        """Ever better phrases, from those of `words` but the last, that would save more keys.

        There are none if the last word was on offer a letter ago: it must not vanish.
        """
        *firsts, last = words
        key, parameters, neural = self.cursor.key, self.parameters, self._neural
        margin = parameters.boost_phrase_margin if neural else 1.0
        floor = last.score * (margin if key else parameters.phrase_margin_at_start)
        if words[0].score * parameters.phrase_likely_step <= floor:
            return
        earlier = likeliest(neural or self._indexes[0], key[:-1], len(words)) if key else []
        if last.text in earlier:
            return
        for word in firsts:
            score = word.score * (parameters.phrase_overlooked if word.text in earlier else 1.0)
            if word.kind == "word" and score * parameters.phrase_likely_step > floor:
                is_worth_a_pass = score * parameters.boost_phrase_likely_step > floor
                step = neural.follower(word.text) if neural and is_worth_a_pass else None
                for phrase in self._continuations(word.text, score, floor, step):
                    floor = phrase.score
                    yield phrase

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

    def _index_corrections(self, prediction: IndexPrediction, floor: Floor) -> Iterator[Candidate]:
        """Search one index's words, and score what is found by the whole blend."""
        index, key, shape = prediction.index, self.cursor.key, self.cursor.shape
        speller, words = self._lexicon.spellers[index], index.vocabulary.words
        probabilities = index.frequencies * np.float32(self._bonus)
        probabilities += prediction.probabilities
        for id_, likelihood in speller.near(key, probabilities, floor()):
            score = self.with_unigram_bonus(words[id_], prediction) * likelihood
            yield Candidate(score, words[id_], "correction")
        for first, second, likelihood in speller.splits(key):
            score = self._blend.probability(words[first]) * likelihood
            score *= self._case_evidence(words[first], shape)
            if score > floor():
                score *= index.probability([*prediction.history_ids, first], second)
                yield Candidate(score, f"{words[first]} {words[second]}", "correction")

    def _own_corrections(self, floor: float) -> Iterator[Candidate]:
        """Search the names and terms that only the document or the profile knows."""
        key, blend = self.cursor.key, self._blend
        indexes = [part for _, part in blend.parts if isinstance(part, IndexPrediction)]
        found = {
            word
            for weight, part in blend.parts
            if part not in indexes
            for word, probability in islice(part.ranked(key[:_OWN_LETTERS_RIGHT]), _MOST_OWN_WORDS)
            if weight * probability > floor and not any(i.probability(word) for i in indexes)
        }
        if not found:
            return
        words = (*MARKERS, *sorted(found, key=sort_key))
        probabilities = np.zeros(len(words), np.float32)
        probabilities[FIRST_WORD:] = [blend.probability(word) for word in words[FIRST_WORD:]]
        speller = _own_speller(words, self.cursor.language is ENGLISH, self.parameters)
        for id_, likelihood in speller.near(key, probabilities, floor):
            score = probabilities.item(id_) * self._case_evidence(words[id_], self.cursor.shape)
            yield Candidate(score * likelihood, words[id_], "correction")

    def _continuations(
        self, text: str, probability: float, floor: float, first_step: tuple[str, float] | None
    ) -> Iterator[Candidate]:
        """Go on from a word by its likeliest followers. Each further word saves one key."""
        index, history = self._indexes[0].index, self._indexes[0].history_ids
        id_ = index.vocabulary.ids.get(text)
        for further_words in range(1, _LONGEST_PHRASE):
            if id_ is None or probability * (_LONGEST_PHRASE - 1) <= floor:
                return
            history = [*history, id_]
            id_, step = index.likeliest_follower(history) or (0, 0.0)
            if first_step and further_words == 1:
                id_, step = index.vocabulary.ids.get(first_step[0], 0), first_step[1]
            if id_ < FIRST_WORD or step < self.parameters.phrase_least_step:
                return
            probability *= step
            text += " " + index.vocabulary.words[id_]
            if probability * further_words > floor:
                floor = probability * further_words
                yield Candidate(floor, text, "phrase")


@lru_cache(maxsize=1)  # the next letter usually searches the same words
def _own_speller(words: tuple[str, ...], english: bool, parameters: Parameters) -> Speller:
    return Speller(Vocabulary(list(words), np.ones(len(words), np.float32)), english, parameters)
