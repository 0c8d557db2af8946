"""Filling the slots for one cursor: completions, corrections, the word as typed, a phrase."""

from fewkeys.suggest.admission import Admission
from fewkeys.suggest.completions import offer_completions
from fewkeys.suggest.corrections import SHORTEST_SLIP, offer_corrections, offer_own_corrections
from fewkeys.suggest.phrases import with_phrase
from fewkeys.suggest.slots import Candidate, Slots
from fewkeys.suggest.sources import Outlook
from fewkeys.suggest.typos.speller import new_word_probability
from fewkeys.text.cursor import Cursor
from fewkeys.text.folding import spelling

_SHORTEST_WHOLE_WORD = 4  # fewer letters are often a word by chance
_CAPITAL_ON_NEW_WORD = 10  # most new words are names


def rank(
    cursor: Cursor, outlook: Outlook, admission: Admission, count: int, *, phrases: bool
) -> list[Candidate]:
    slots = Slots(count, admission.admits)
    key, shape, typed = cursor.key, cursor.shape, spelling(cursor.typed)
    offer_completions(slots, outlook.blend, typed, key, shape)
    if len(key) >= SHORTEST_SLIP:
        if not cursor.rest and len(slots.best) < count and admission.admits_as_typed(typed):
            _offer_as_typed(slots, cursor)
        _correct(slots, cursor, outlook, admission)
    best = slots.best
    if len(best) < count:
        return _filled(best, count, key, outlook, admission)
    if phrases and count > 1:
        best = with_phrase(best, key, outlook, admission.admits)
    if outlook.neural and not key and not cursor.opens_sentence:
        return [each._replace(text=outlook.neural.with_capital(each.text)) for each in best]
    return best


def _correct(slots: Slots, cursor: Cursor, outlook: Outlook, admission: Admission) -> None:
    """A word that is typed in full yields to no correction, or it would seem to be misspelt."""
    for index in outlook.indexes:
        offer_corrections(slots, outlook.blend, index, cursor.key, cursor.shape)
    offer_own_corrections(slots, outlook.blend, cursor.key, cursor.shape)
    best, word = slots.best, spelling(cursor.typed).lower()
    if len(word) < _SHORTEST_WHOLE_WORD or len(best) < 2 or best[-1].kind != "correction":
        return
    is_shown = any(each.text.lower() == word for each in best)
    if not is_shown and outlook.blend.probability(word) and admission.admits(word):
        best[-1] = Candidate(best[-1].score, word, "word")


def _offer_as_typed(slots: Slots, cursor: Cursor) -> None:
    """In a slot that no completion wants, and after them; likelier corrections may take it."""
    score = new_word_probability(cursor.key)
    if cursor.typed[0].isupper():
        score *= _CAPITAL_ON_NEW_WORD
    if slots.best:
        score = min(score, slots.best[-1].score / 100)
    slots.seat(Candidate(score, cursor.typed, "as typed"))


def _filled(
    best: list[Candidate], count: int, key: str, outlook: Outlook, admission: Admission
) -> list[Candidate]:
    """Back off a letter at a time, so that no button is blank."""
    taken = {candidate.text.lower() for candidate in best}
    for length in reversed(range(len(key))):
        spare = Slots(count - len(best), lambda w: w.lower() not in taken and admission.admits(w))
        offer_completions(spare, outlook.blend, "", key[:length], "open")
        best = best + [candidate._replace(kind="correction") for candidate in spare.best]
        taken.update(candidate.text.lower() for candidate in spare.best)
        if len(best) == count:
            break
    return best
