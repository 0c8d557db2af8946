"""Short phrases, where one would save more keys than the word that it displaces."""

from fewkeys.index.vocabulary import FIRST_WORD
from fewkeys.suggest.index_source import IndexPrediction
from fewkeys.suggest.slots import Candidate

_LONGEST = 4  # words
_LEAST_LIKELY_STEP = 0.25


def likeliest_phrase(first: Candidate, within: IndexPrediction, floor: float) -> Candidate | None:
    """The best way to go on from a word, scored by the keys it is expected to save.

    Each further word saves one key: the pick that would have written it anyway.
    """
    index = within.source.index
    id_ = index.vocabulary.ids.get(first.text)
    if id_ is None:
        return None
    history, text, probability = [*within.history_ids, id_], first.text, first.score
    best = None
    for further_words in range(1, _LONGEST):
        id_, step = index.likeliest_follower(history) or (0, 0.0)
        if id_ < FIRST_WORD or step < _LEAST_LIKELY_STEP:
            break
        history.append(id_)
        text += " " + index.vocabulary.words[id_]
        probability *= step
        if probability * further_words > floor:
            floor = probability * further_words
            best = Candidate(floor, text, "phrase")
    return best
