"""Phrases as candidates, scored by the keys that they are expected to save.

A further word saves one key, as it would else be picked by itself.
"""

from collections.abc import Iterator, Sequence

from fewkeys.parameters import Parameters
from fewkeys.prediction import likeliest
from fewkeys.suggest.candidates import Candidate
from fewkeys.suggest.sources import Predictions
from fewkeys.text.cursor import Cursor

_LONGEST = 12  # words and marks
_MOST_HOPED_FOR = 2  # keys
_SENTENCE_ENDS = ".?!"
_FEWEST_BEFORE_AN_END = 3  # further words: a shorter phrase is seldom meant as a sentence's end


def phrases(
    words: Sequence[Candidate], cursor: Cursor, predictions: Predictions, parameters: Parameters
) -> Iterator[Candidate]:
    """Ever better phrases, from those of `words` but the last, that would save more keys than it.

    There are none if the last word was on offer a letter ago: it must not vanish.
    """
    *firsts, last = words
    key, total = cursor.key, sum(word.score for word in words)
    floor = last.score * (1.0 if key else parameters.phrase_margin_at_start)
    is_costly = predictions.neural is not None  # each step is then a pass
    step = parameters.boost_phrase_likely_step if is_costly else parameters.phrase_likely_step
    if is_costly and words[0].score * step <= floor < words[0].score * _MOST_HOPED_FOR:
        without = predictions._replace(neural=None)  # the n-grams may know that it is worth a pass
        found = _continuations(words[0].text, without, floor / words[0].score, 0.0, parameters)
        step = max([step, *(keys for _, keys in found)])
    if words[0].score * step <= floor:
        return
    earlier = likeliest(predictions.leading, key[:-1], len(words)) if key else []
    if last.text in earlier:
        return
    for word in firsts:
        score = word.score * (parameters.phrase_overlooked if word.text in earlier else 1.0)
        if word.kind != "word" or score * step <= floor:
            continue
        least = parameters.boost_phrase_go_on * total / score if is_costly else 0.0
        for text, keys in _continuations(word.text, predictions, floor / score, least, parameters):
            if score * keys > floor:
                floor = score * keys
                yield Candidate(floor, text, "phrase")


def _continuations(
    text: str, predictions: Predictions, best: float, least: float, parameters: Parameters
) -> Iterator[tuple[str, float]]:
    """A word with its likeliest followers, and the keys expected of them.

    It goes on while they might save more than `best`, and have the probability `least`.
    """
    probability, keys, tokens = 1.0, 0, [text]
    while len(tokens) < _LONGEST and (probability >= least or not keys):
        hopeless = max(parameters.phrase_least_step, best / probability / (keys + 2))
        if not (step := predictions.follower(tokens, text, hopeless)):
            return
        token, likelihood = step
        if token in _SENTENCE_ENDS:
            if keys >= _FEWEST_BEFORE_AN_END and likelihood > parameters.phrase_sure_end:
                yield text + token, probability * (keys + 1)
            return
        probability *= likelihood
        tokens.append(token)
        if token == ",":
            text, keys = text + token, keys + 2  # with its space
        else:
            text, keys = f"{text} {token}", keys + 1
            yield text, probability * keys
            best = max(best, probability * keys)
