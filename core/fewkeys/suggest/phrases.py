"""Phrases as candidates, scored by the keys that they are expected to save."""

from collections.abc import Iterator, Sequence

from fewkeys.index.vocabulary import FIRST_WORD
from fewkeys.parameters import Parameters
from fewkeys.prediction import likeliest
from fewkeys.suggest.candidates import Candidate
from fewkeys.suggest.index_source import IndexPrediction
from fewkeys.suggest.sources import Predictions

_LONGEST = 4  # words


def phrases(
    words: Sequence[Candidate], key: str, predictions: Predictions, parameters: Parameters
) -> Iterator[Candidate]:
    """Ever better phrases, from those of `words` but the last, that would save more keys than it.

    There are none if the last word was on offer a letter ago: it must not vanish.
    """
    *firsts, last = words
    neural, leading = predictions.neural, predictions.indexes[0]
    margin = parameters.boost_phrase_margin if neural else 1.0
    floor = last.score * (margin if key else parameters.phrase_margin_at_start)
    if words[0].score * parameters.phrase_likely_step <= floor:
        return
    earlier = likeliest(neural or leading, key[:-1], len(words)) if key else []
    if last.text in earlier:
        return
    for word in firsts:
        score = word.score * (parameters.phrase_overlooked if word.text in earlier else 1.0)
        if word.kind == "word" and score * parameters.phrase_likely_step > floor:
            is_worth_a_pass = score * parameters.boost_phrase_likely_step > floor
            step = neural.follower(word.text) if neural and is_worth_a_pass else None
            for text, keys in _continuations(word.text, leading, step, floor / score, parameters):
                if score * keys > floor:
                    floor = score * keys
                    yield Candidate(floor, text, "phrase")


def _continuations(
    text: str,
    prediction: IndexPrediction,
    first_step: tuple[str, float] | None,
    fewest_keys: float,
    parameters: Parameters,
) -> Iterator[tuple[str, float]]:
    """A word with its likeliest followers, and the keys expected of them: one for each."""
    index, history, probability = prediction.index, prediction.history_ids, 1.0
    id_ = index.vocabulary.ids.get(text)
    for further_words in range(1, _LONGEST):
        if id_ is None or probability * (_LONGEST - 1) <= fewest_keys:
            return
        history = [*history, id_]
        id_, step = index.likeliest_follower(history) or (0, 0.0)
        if first_step and further_words == 1:
            id_, step = index.vocabulary.ids.get(first_step[0], 0), first_step[1]
        if id_ < FIRST_WORD or step < parameters.phrase_least_step:
            return
        probability *= step
        text += " " + index.vocabulary.words[id_]
        yield text, probability * further_words
