"""Short phrases, where one would save more keys than the word that it displaces."""

from collections.abc import Callable

from fewkeys.index.vocabulary import FIRST_WORD
from fewkeys.suggest.index_source import IndexPrediction
from fewkeys.suggest.slots import Candidate
from fewkeys.suggest.sources import Predictions
from fewkeys.text.folding import fold

_LONGEST = 4  # words
_LEAST_LIKELY_STEP = 0.1
_MARGIN_AT_START = 3.0  # before a word's first letter, the last choice is worth more
_MARGIN_WITH_BOOST = 1.5  # and so it is when the paragraph has vouched for it
_OVERLOOKED = 0.05  # how often a word that was on offer is wanted all the same
# Asking for the next word takes time, so a step this likely must be enough to earn the slot.
_HOPED_OF_INDEX, _HOPED_OF_BOOST = 0.5, 0.22


def with_phrase(
    words: list[Candidate], key: str, predictions: Predictions, admits: Callable[[str], bool]
) -> list[Candidate]:
    """Full slots, perhaps with a phrase in the last. A word already on offer keeps its slot."""
    *kept, last = words
    within, neural = predictions.indexes[0], predictions.neural
    margin = _MARGIN_AT_START if not key else _MARGIN_WITH_BOOST if neural else 1.0
    floor = last.score * margin
    if fold(last.text) == key or words[0].score * _HOPED_OF_INDEX <= floor:
        return words
    earlier = (neural or within).likeliest(key[:-1], len(words)) if key else ()
    if last.text in earlier:
        return words
    best = last
    for word in kept:
        score = word.score * (_OVERLOOKED if word.text in earlier else 1.0)
        if word.kind == "word" and score * _HOPED_OF_INDEX > floor:
            is_worth_a_pass = score * _HOPED_OF_BOOST > floor
            step = neural.follower(word.text) if neural and is_worth_a_pass else None
            phrase = _likeliest_phrase(word.text, score, within, floor, step)
            if phrase and admits(phrase.text):
                best, floor = phrase, phrase.score
    return [*kept, best]


def _likeliest_phrase(
    text: str,
    probability: float,
    within: IndexPrediction,
    floor: float,
    first_step: tuple[str, float] | None,
) -> Candidate | None:
    """The best way to go on from a word, scored by the keys it is expected to save.

    Each further word saves one key: the pick that would have written it anyway.
    """
    index = within.source.index
    id_ = index.vocabulary.ids.get(text)
    if id_ is None:
        return None
    history, best = [*within.history_ids, id_], None
    for further_words in range(1, _LONGEST):
        id_, step = index.likeliest_follower(history) or (0, 0.0)
        if first_step and further_words == 1:
            id_, step = index.vocabulary.ids.get(first_step[0], 0), first_step[1]
        probability *= step
        if id_ < FIRST_WORD or step < _LEAST_LIKELY_STEP or probability * (_LONGEST - 1) <= floor:
            break
        history.append(id_)
        text += " " + index.vocabulary.words[id_]
        if probability * further_words > floor:
            floor = probability * further_words
            best = Candidate(floor, text, "phrase")
    return best
