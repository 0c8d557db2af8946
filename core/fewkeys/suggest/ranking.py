"""Filling the slots for one cursor: completions, corrections, the word as typed, a phrase."""

from fewkeys.spelling.speller import new_word_probability
from fewkeys.suggest.admission import CandidateFilter
from fewkeys.suggest.completions import offer_completions
from fewkeys.suggest.corrections import SHORTEST_SLIP, offer_corrections, offer_own_corrections
from fewkeys.suggest.phrases import with_phrase
from fewkeys.suggest.slots import Candidate, TopK
from fewkeys.suggest.sources import Predictions
from fewkeys.text.cursor import Cursor
from fewkeys.text.folding import spelling

_SHORTEST_WHOLE_WORD = 4  # fewer letters are often a word by chance
_CAPITAL_ON_NEW_WORD = 10  # most new words are names


def rank(
    cursor: Cursor,
    predictions: Predictions,
    candidate_filter: CandidateFilter,
    count: int,
    *,
    phrases: bool,
) -> list[Candidate]:
    slots = TopK(count, candidate_filter.admits)
    key, shape, typed = cursor.key, cursor.shape, spelling(cursor.typed)
    offer_completions(slots, predictions.blend, typed, key, shape)
    if len(key) >= SHORTEST_SLIP:
        if not cursor.rest and len(slots.best) < count and candidate_filter.admits_as_typed(typed):
            _offer_as_typed(slots, cursor)
        _correct(slots, cursor, predictions, candidate_filter)
    best = slots.best
    if len(best) < count:
        return _filled(best, count, key, predictions, candidate_filter)
    if phrases and count > 1:
        best = with_phrase(best, key, predictions, candidate_filter.admits)
    if predictions.neural and not key and not cursor.opens_sentence:
        return [each._replace(text=predictions.neural.with_capital(each.text)) for each in best]
    return best


def _correct(
    slots: TopK, cursor: Cursor, predictions: Predictions, candidate_filter: CandidateFilter
) -> None:
    """A word that is typed in full yields to no correction, or it would seem to be misspelt."""
    for index in predictions.indexes:
        offer_corrections(slots, predictions.blend, index, cursor.key, cursor.shape)
    offer_own_corrections(slots, predictions.blend, cursor.key, cursor.shape)
    best, word = slots.best, spelling(cursor.typed).lower()
    if len(word) < _SHORTEST_WHOLE_WORD or len(best) < 2 or best[-1].kind != "correction":
        return
    is_shown = any(each.text.lower() == word for each in best)
    if not is_shown and predictions.blend.probability(word) and candidate_filter.admits(word):
        best[-1] = Candidate(best[-1].score, word, "word")


def _offer_as_typed(slots: TopK, cursor: Cursor) -> None:
    """In a slot that no completion wants, and after them; likelier corrections may take it."""
    score = new_word_probability(cursor.key)
    if cursor.typed[0].isupper():
        score *= _CAPITAL_ON_NEW_WORD
    if slots.best:
        score = min(score, slots.best[-1].score / 100)
    slots.seat(Candidate(score, cursor.typed, "as typed"))


def _filled(
    best: list[Candidate],
    count: int,
    key: str,
    predictions: Predictions,
    candidate_filter: CandidateFilter,
) -> list[Candidate]:
    """Back off a letter at a time, so that no button is blank."""
    taken = {candidate.text.lower() for candidate in best}
    for length in reversed(range(len(key))):
        spare = TopK(
            count - len(best), lambda w: w.lower() not in taken and candidate_filter.admits(w)
        )
        offer_completions(spare, predictions.blend, "", key[:length], "open")
        best = best + [candidate._replace(kind="correction") for candidate in spare.best]
        taken.update(candidate.text.lower() for candidate in spare.best)
        if len(best) == count:
            break
    return best
