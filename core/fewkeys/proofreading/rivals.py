"""What may have been meant in place of a written word, and how likely each mistake is.

A cost is in nats: minus the log of P(written | meant).
"""

from collections.abc import Iterator
from functools import lru_cache
from math import log
from string import ascii_lowercase
from typing import NamedTuple

from fewkeys.index.model import Index
from fewkeys.parameters import Parameters
from fewkeys.spelling.confusions import confusion_sets
from fewkeys.spelling.lexicon import Lexicon
from fewkeys.text.folding import fold

_MOST_FOR_KNOWN, _MOST_FOR_UNKNOWN = 5, 14
_LEAST_ODDS = 2e-4  # of a rival against a known word, before the context has spoken
_SHORTEST_RARE = 4
_ONE_LETTER_WORDS = "a", "i"
_COMMON = 1e-5


class Rival(NamedTuple):
    text: str
    """One word, or two with a space or a hyphen."""
    cost: float


class Rivals:
    def __init__(self, index: Index, lexicon: Lexicon, parameters: Parameters) -> None:
        self._index, self._lexicon, self._parameters = index, lexicon, parameters
        self._vocabulary = index.vocabulary
        self.of_known = lru_cache(maxsize=20_000)(self._of_known)
        self.of_unknown = lru_cache(maxsize=2000)(self._of_unknown)

    def _of_known(self, key: str) -> list[Rival]:
        parameters, ids, frequency = self._parameters, self._vocabulary.ids, self._frequency
        costs = {
            word: parameters.check_slip_cost + parameters.check_short_slip_cost * (len(key) < 4)
            for word in _one_edit_from(key)
            if word in ids and len(word) > 1
        }
        own = frequency(key)
        near = sorted(costs, key=frequency, reverse=True)[:_MOST_FOR_KNOWN]
        costs = {
            word: costs[word]
            + parameters.check_rarity_cost * max(log(frequency(word) / own), 0)
            + parameters.check_plural_cost * (word.removesuffix("s") == key.removesuffix("s"))
            for word in near
            if frequency(word) > _LEAST_ODDS * own and "'" not in word + key
        }
        costs |= dict.fromkeys(self._apostrophes(key), parameters.check_possessive_cost)
        for word in confusion_sets().get(key, ()):
            has_apostrophe = "'" in word + key
            costs[word] = (
                parameters.check_apostrophe_cost
                if has_apostrophe
                else parameters.check_confusion_cost
            )
        costs |= dict.fromkeys(self._splits(key), parameters.check_missing_space_cost)
        twins = key, self._lexicon.variants.twin(key, "american")
        return [
            Rival(self._usual(word), cost)
            for word, cost in costs.items()
            if fold(word) not in twins
        ]

    def _of_unknown(self, key: str, has_capital: bool) -> list[Rival]:
        index, parameters, costs = self._index, self._parameters, {}
        vocabularies = [self._vocabulary]
        if index.rare and len(key) >= _SHORTEST_RARE:
            vocabularies.append(index.rare.with_initial_of(key))
        for vocabulary in vocabularies:
            speller = self._lexicon.speller(index, vocabulary)
            for id_, chance in speller.meant(key, _MOST_FOR_UNKNOWN):
                word = vocabulary.words[id_]
                is_unlike = word.istitle() and not has_capital
                costs[word] = parameters.check_name_cost * is_unlike - log(chance)
        costs |= dict.fromkeys(self._apostrophes(key), parameters.check_apostrophe_cost)
        for pair in self._splits(key):
            costs[pair] = parameters.check_run_together_cost
            costs[pair.replace(" ", "-")] = parameters.check_run_together_cost
        return [Rival(*pair) for pair in costs.items()]

    def _apostrophes(self, key: str) -> Iterator[str]:
        """The same letters, with the apostrophe elsewhere or nowhere."""
        letters, vocabulary = key.replace("'", ""), self._vocabulary
        for form in letters, *(f"{letters[:-cut]}'{letters[-cut:]}" for cut in (1, 2)):
            if form != key and (id_ := vocabulary.find(form)):
                yield vocabulary.words[id_]

    def _splits(self, key: str) -> Iterator[str]:
        vocabulary = self._vocabulary
        for cut in range(1, len(key)):
            parts = key[:cut], key[cut:]
            if all(map(self._is_plain_word, parts)):
                yield " ".join(vocabulary.words[vocabulary.find(part)] for part in parts)

    def _is_plain_word(self, key: str) -> bool:
        if len(key) == 1:
            return key in _ONE_LETTER_WORDS
        is_known = key in self._vocabulary.ids or key in ("i'm", "i've", "i'll", "i'd")
        return is_known and (len(key) > 3 or self._frequency(key) > _COMMON * 10 ** (3 - len(key)))

    def _usual(self, text: str) -> str:
        return "I" + text[1:] if text.startswith("i'") else text

    def _frequency(self, word: str) -> float:
        id_ = self._vocabulary.ids.get(word) or self._vocabulary.find(word)
        return self._index.frequencies.item(id_) if id_ else _COMMON**2


def _one_edit_from(key: str) -> set[str]:
    cuts = [(key[:at], key[at:]) for at in range(len(key) + 1)]
    found = {head + tail[1:] for head, tail in cuts}
    found.update(head + tail[1::-1] + tail[2:] for head, tail in cuts)
    for head, tail in cuts:
        rest = tail[1:]
        found.update([head + letter + tail for letter in ascii_lowercase])
        found.update([head + letter + rest for letter in ascii_lowercase])
    return found - {key}
