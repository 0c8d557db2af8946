"""The words that the typed letters may be a slip for, ranked with the context."""

from fewkeys.suggest.completions import case_evidence
from fewkeys.suggest.index_source import IndexPrediction
from fewkeys.suggest.slots import Slots
from fewkeys.text.casing import Shape
from fewkeys.text.sources import Prediction

SHORTEST_SLIP = 2  # one letter says nothing of what was meant instead


def offer_corrections(
    slots: Slots, blend: Prediction, within: IndexPrediction, key: str, shape: Shape
) -> None:
    """Search one index's words, and score what is found by the whole blend."""
    index, speller = within.source.index, within.source.speller
    words = index.vocabulary.words
    for id_, likelihood in speller.near(key, within.probabilities, slots.floor):
        word = words[id_]
        score = blend.probability(word) * likelihood * case_evidence(word, shape)
        slots.offer(score, word, "correction")
    for first, second, likelihood in speller.splits(key):
        score = blend.probability(words[first]) * likelihood * case_evidence(words[first], shape)
        if score > slots.floor:
            score *= index.probability([*within.history_ids, first], second)
            slots.offer(score, f"{words[first]} {words[second]}", "correction")
