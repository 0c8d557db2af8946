"""The words that the typed letters may be a slip for, ranked with the context."""

from functools import lru_cache
from itertools import islice
from math import nextafter

import numpy as np

from fewkeys.index.vocabulary import START_ID
from fewkeys.prediction import Prediction
from fewkeys.spelling.speller import Speller
from fewkeys.suggest.blend import Blend
from fewkeys.suggest.completions import case_evidence
from fewkeys.suggest.index_source import IndexPrediction
from fewkeys.suggest.slots import TopK
from fewkeys.text.casing import Shape
from fewkeys.text.folding import fold

SHORTEST_SLIP = 2  # one letter says nothing of what was meant instead

# A word that the context does not expect can be spelt out to the end, but a misspelt one has only
# this chance. So a correction also gets a share of its probability out of context.
_OUT_OF_CONTEXT = 0.5
_OUT_OF_CONTEXT_AT_START = 3.0  # no word before it says anything, and it may be a lone word

_SHORTEST_OWN_SLIP = 4
_OWN_LETTERS_RIGHT = 2
_MOST_OWN_WORDS = 30


def offer_corrections(
    slots: TopK, blend: Prediction, within: IndexPrediction, key: str, shape: Shape
) -> None:
    """Search one index's words, and score what is found by the whole blend."""
    index, speller = within.source.index, within.source.speller
    words = index.vocabulary.words
    share = _OUT_OF_CONTEXT_AT_START if within.history_ids == [START_ID] else _OUT_OF_CONTEXT

    def standing(word: str) -> float:
        id_ = index.vocabulary.ids.get(word)
        anywhere = 0.0 if id_ is None else index.frequencies.item(id_)
        return (blend.probability(word) + share * anywhere) * case_evidence(word, shape)

    probabilities = index.frequencies * np.float32(share)
    probabilities += within.probabilities
    for id_, likelihood in speller.near(key, probabilities, slots.floor):
        slots.offer(standing(words[id_]) * likelihood, words[id_], "correction")
    for first, second, likelihood in speller.splits(key):
        score = blend.probability(words[first]) * likelihood * case_evidence(words[first], shape)
        if score > slots.floor:
            score *= index.probability([*within.history_ids, first], second)
            slots.offer(score, f"{words[first]} {words[second]}", "correction")
    # A sound prefix is no typo: what that share alone has put behind a correction moves up.
    bar = max([each.score for each in slots.best if each.kind == "correction"], default=0.0)
    for each in [each for each in reversed(slots.best) if each.kind == "word"]:
        if each.score < bar < standing(each.text):
            slots.seat(each._replace(score=(bar := nextafter(bar, 2 * bar))))


def offer_own_corrections(slots: TopK, blend: Blend, key: str, shape: Shape) -> None:
    """Search the names and terms that only the document or the profile knows."""
    if len(key) < _SHORTEST_OWN_SLIP:
        return
    indexes = [part for _, part in blend.parts if isinstance(part, IndexPrediction)]
    found = {
        (fold(word), word)
        for weight, part in blend.parts
        if part not in indexes
        for word, probability in islice(part.ranked(key[:_OWN_LETTERS_RIGHT]), _MOST_OWN_WORDS)
        if weight * probability > slots.floor and not any(i.probability(word) for i in indexes)
    }
    if not found:
        return
    keys, words = zip(*sorted(found), strict=True)
    probabilities = np.array([blend.probability(word) for word in words], np.float32)
    speller = _own_speller(keys, indexes[0].source.index.language.code == "en")
    for id_, likelihood in speller.near(key, probabilities, slots.floor):
        score = probabilities.item(id_) * likelihood * case_evidence(words[id_], shape)
        slots.offer(score, words[id_], "correction")


@lru_cache(maxsize=1)  # the next letter usually searches the same words
def _own_speller(keys: tuple[str, ...], english: bool) -> Speller:
    return Speller(keys, np.ones(len(keys), np.float32), english=english)
