"""Filling the slots for one cursor: completions, corrections, the word as typed, a phrase."""

from collections.abc import Callable, Sequence

from fewkeys.suggest.blend import Blend
from fewkeys.suggest.completions import offer_completions
from fewkeys.suggest.corrections import SHORTEST_SLIP, offer_corrections, offer_own_corrections
from fewkeys.suggest.index_source import IndexPrediction
from fewkeys.suggest.index_weights import is_negligible
from fewkeys.suggest.phrases import likeliest_phrase
from fewkeys.suggest.slots import Candidate, Slots
from fewkeys.text.casing import Shape, typed_shape
from fewkeys.text.cursor import Cursor
from fewkeys.text.folding import fold, spelling

_NEW_WORD = 1e-11  # how likely it is that unknown letters are meant just as they stand
_PHRASE_MARGIN_AT_START = 3.0  # before a word's first letter, a third choice is worth more
_PHRASE_MARGIN = 1.5


class Ranking:
    def __init__(
        self,
        cursor: Cursor,
        blend: Blend,
        indexes: Sequence[tuple[float, IndexPrediction]],
        count: int,
        admits: Callable[[str], bool],
    ) -> None:
        self._cursor, self._blend, self._indexes, self._admits = cursor, blend, indexes, admits
        self._typed = spelling(cursor.typed)
        self._key = fold(self._typed)
        self._shape = typed_shape(cursor)
        self._slots = Slots(count, admits)

    def candidates(self, *, phrases: bool, is_new_word: bool) -> list[Candidate]:
        slots = self._slots
        offer_completions(slots, self._blend, self._typed, self._key, self._shape)
        if len(self._key) >= SHORTEST_SLIP:
            for weight, index in self._indexes:
                if not is_negligible(weight):
                    offer_corrections(slots, self._blend, index, self._key, self._shape)
            offer_own_corrections(slots, self._blend, self._key, self._shape)
        if is_new_word:
            slots.offer(_NEW_WORD, self._cursor.typed, "as typed")
        best = slots.best
        if phrases and slots.count > 1 and (phrase := self._phrase()):
            best = [*best[: slots.count - 1], phrase]
        return best if len(best) == slots.count else self._filled(best)

    def _phrase(self) -> Candidate | None:
        slots = self._slots
        floor = slots.floor * (_PHRASE_MARGIN if self._key else _PHRASE_MARGIN_AT_START)
        if not slots.best or slots.best[0].score <= floor or slots.best[0].kind != "word":
            return None
        if len(slots.best) == slots.count and slots.best[-1].kind != "word":
            return None  # to someone who has gone wrong, a correction is worth many keys
        phrase = likeliest_phrase(slots.best[0], self._indexes[0][1], floor)
        return phrase if phrase and self._admits(phrase.text) else None

    def _filled(self, best: list[Candidate]) -> list[Candidate]:
        """Back off a letter at a time, so that no button is ever blank."""
        taken = {candidate.text.lower() for candidate in best}
        for length in reversed(range(len(self._key))):
            spare = Slots(
                self._slots.count - len(best),
                lambda word: word.lower() not in taken and self._admits(word),
            )
            offer_completions(spare, self._blend, "", self._key[:length], Shape.OPEN)
            best = best + [candidate._replace(kind="correction") for candidate in spare.best]
            taken.update(candidate.text.lower() for candidate in spare.best)
            if len(best) == self._slots.count:
                break
        return best
