"""A noisy channel: each word is weighed against its rivals, by the n-grams that hold it."""

import re
from collections.abc import Iterator, Sequence
from math import inf, log
from statistics import fmean
from typing import NamedTuple

from fewkeys.index.model import Index
from fewkeys.index.vocabulary import END_ID, START_ID, UNKNOWN_ID
from fewkeys.parameters import Parameters
from fewkeys.proofreading.rivals import Rival, Rivals
from fewkeys.proofreading.sentences import COMMON_ENGLISH, Token
from fewkeys.spelling.lexicon import Lexicon
from fewkeys.text.folding import fold, without_possessive
from fewkeys.text.tokens import HYPHEN, START, is_word

HOPELESS = 4.0
"""Nats by which a rival may trail, and still be looked into."""
_TINY = 1e-12
_PREFIX = re.compile(r"^(?:un|re|non|pre|post|mis|over|under|sub|super|anti|multi|semi|co|de)")
_SUFFIX = re.compile(r"(?:s|ed|ing|ers?|ly|ness|less|ful|ish|y|able|like|ism|ists?)$")
_SHORTEST_STEM = 4
_SELDOM_DOUBLED = COMMON_ENGLISH - {"had", "that", "so", "very", "go", "there"} | {"a", "an", "in"}
_MOST_JUDGED = 6  # words


class Fix(NamedTuple):
    text: str
    fit: float
    """The log odds of the text with it, against the text as it is."""
    cost: float

    @property
    def odds(self) -> float:
        return self.fit - self.cost


class Doubt(NamedTuple):
    start: int
    end: int
    is_known: bool
    fixes: list[Fix]
    """The best first."""


class Channel:
    def __init__(self, english: Index, lexicon: Lexicon, parameters: Parameters) -> None:
        self._index, self._lexicon, self._parameters = english, lexicon, parameters
        self._rivals = Rivals(english, lexicon, parameters)

    def knows(self, word: str) -> bool:
        lexicon = self._lexicon
        return lexicon.knows(word) or ("'" in word and lexicon.knows(without_possessive(word)))

    def are_misspellings(self, words: Sequence[str]) -> bool:
        """Whether the unknown ones are, on the whole, easy slips for common English words."""
        unknown = [each for each in words if each.islower() and not self.knows(each)][:_MOST_JUDGED]
        if not unknown or not "".join(words).isascii():
            return False

        def score(word: str) -> float:
            rivals = (each for each in self._rivals.of_unknown(word, False) if " " not in each.text)
            odds = (log(self._lexicon.probability(text) + _TINY) - cost for text, cost in rivals)
            return max(odds, default=log(_TINY))

        return fmean(map(score, unknown)) > self._parameters.check_poor_spelling

    def doubts(
        self, text: str, tokens: Sequence[Token], is_ended: bool, least_odds: float
    ) -> Iterator[Doubt | None]:
        """Of one sentence. None stands for a sound word, so that the work can be paused there."""
        ids = [START_ID, *self._index.encode([START, *(token.text for token in tokens)])[1:]]
        ids += [END_ID] * is_ended
        is_shouted = text.isupper() and len(tokens) > 2
        for at, (word, start, end) in enumerate(tokens, 1):
            if not (is_word(word) and word.isascii()):
                continue
            has_own_case = word != word.lower() and (at > 1 or word[1:] != word[1:].lower())
            if not self.knows(word.lower() if is_shouted else word):
                is_name = has_own_case and not is_shouted
                yield self._unknown(ids, at, tokens[at - 1], text, is_name)
            elif is_shouted or not has_own_case:
                is_made = "'" in word and ids[at] == UNKNOWN_ID  # the n-grams know nothing of it
                rivals = [] if is_made else self._rivals.of_known(fold(word))
                fixes = self._weigh(ids, at, 1, word, rivals, least_odds)
                yield Doubt(start, end, True, fixes) if fixes else None
            if at < len(tokens) and not has_own_case:
                yield self._one_word(ids, at, tokens[at - 1 : at + 1], text, least_odds)

    def _unknown(
        self, ids: list[int], at: int, token: Token, text: str, is_name: bool
    ) -> Doubt | None:
        """One that may be a name, or a word that no list has, needs a fix that fits well."""
        word, start, end = token
        lower, is_misspelling = word.lower(), self._lexicon.is_misspelling
        if word != lower and not (is_misspelling(word) or (not is_name and is_misspelling(lower))):
            return None
        fixes = self._weigh(
            ids, at, 1, word, self._rivals.of_unknown(fold(word), word != lower), -inf
        )
        if word != lower and not is_misspelling(word) and fixes and fixes[0].text.istitle():
            return None  # a name that is like another
        has_hyphen = "-" in (text[start - 1 : start], text[end : end + 1])
        is_name_in_lower_case = any(fix.text.lower() == lower for fix in fixes[:1])
        may_be_right = (
            word != lower or has_hyphen or is_name_in_lower_case or self._is_derived(lower)
        )
        is_beaten = any(
            fix.odds > self._parameters.check_new_word_odds and fix.text.lower() != lower
            for fix in fixes[:1]
        )
        return Doubt(start, end, False, fixes) if is_beaten or not may_be_right else None

    def _is_derived(self, word: str) -> bool:
        stems = _PREFIX.sub("", word), _SUFFIX.sub("", word), _SUFFIX.sub("e", word)
        return any(len(s) >= _SHORTEST_STEM and self._lexicon.knows(s) for s in stems)

    def _one_word(
        self, ids: list[int], at: int, pair: Sequence[Token], text: str, least_odds: float
    ) -> Doubt | None:
        """Two tokens that may be one word with a space in it, or one that was written twice."""
        first, second = pair
        joined, parameters = first.text.lower() + second.text, self._parameters
        if text[first.end : second.start] != " ":
            return None
        if first.text.lower() == second.text.lower() in _SELDOM_DOUBLED:
            rival = Rival(second.text, parameters.check_doubled_word_cost)
        elif joined in self._index.vocabulary.ids:
            are_known = self.knows(first.text) and self.knows(second.text)
            rival = Rival(joined, parameters.check_extra_space_cost * are_known)
        else:
            return None
        fixes = self._weigh(ids, at, 2, f"{first.text} {second.text}", [rival], least_odds)
        return Doubt(first.start, second.end, True, fixes) if fixes else None

    def _weigh(
        self, ids: list[int], at: int, count: int, written: str, rivals: list[Rival], least: float
    ) -> list[Fix]:
        """`count` tokens from `at` on are what was written. Empty if none has the `least` odds."""
        if not rivals:
            return []
        reach, own = self._index.order - 1, ids[at : at + count]
        before, after = ids[max(at - reach, 0) : at], ids[at + count : at + count + reach]
        near, far = after[:1], after[1:]
        own_near = self._fit(before, own + near) + self._rarity(written, own)
        own_far, fixes = None, []
        for text, cost in rivals:
            theirs = self._ids_of(text)
            fit = self._fit(before, theirs + near) + self._rarity(text, theirs) - own_near
            if fit - cost > least - HOPELESS:
                own_far = own_far or self._fit(before + own + near, far)
                fixes.append(
                    Fix(text, fit + self._fit(before + theirs + near, far) - own_far, cost)
                )
        fixes.sort(key=lambda fix: -fix.odds)
        return fixes if fixes and fixes[0].odds > least else []

    def _ids_of(self, text: str) -> list[int]:
        if (id_ := self._index.vocabulary.ids.get(text)) is not None:
            return [id_]
        return self._index.encode(text.replace("-", f" {HYPHEN} ").split())

    def _fit(self, history: list[int], words: list[int]) -> float:
        total, probability = 0.0, self._index.probability
        for word in words:
            total += log(probability(history, word) + _TINY)
            history = [*history, word]
        return total

    def _rarity(self, text: str, ids: Sequence[int]) -> float:
        """The n-grams know every other word as `<unk>`, of which each is a small part."""
        if UNKNOWN_ID not in ids:
            return 0.0
        frequency = min(map(self._lexicon.probability, text.split()))
        unknown = self._index.frequencies.item(UNKNOWN_ID)
        return log((frequency or self._parameters.check_unknown) / unknown)
