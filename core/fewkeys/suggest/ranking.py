"""Filling the slots for one cursor: completions, corrections, the word as typed, a phrase."""

from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING

from fewkeys.suggest.blend import Blend
from fewkeys.suggest.completions import offer_completions
from fewkeys.suggest.corrections import SHORTEST_SLIP, offer_corrections, offer_own_corrections
from fewkeys.suggest.index_source import IndexPrediction
from fewkeys.suggest.index_weights import is_negligible
from fewkeys.suggest.phrases import with_phrase
from fewkeys.suggest.slots import Candidate, Slots
from fewkeys.text.casing import Shape, typed_shape
from fewkeys.text.cursor import Cursor
from fewkeys.text.folding import fold, spelling

if TYPE_CHECKING:
    from fewkeys.boost.prediction import NeuralPrediction

_NEW_WORD = 1e-11  # how likely it is that unknown letters are meant just as they stand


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

    def candidates(
        self, neural: "NeuralPrediction | None", *, phrases: bool, is_new_word: bool
    ) -> list[Candidate]:
        slots = self._slots
        offer_completions(slots, self._blend, self._typed, self._key, self._shape)
        if len(self._key) >= SHORTEST_SLIP:
            for weight, index in self._indexes:
                if not is_negligible(weight):
                    offer_corrections(slots, self._blend, index, self._key, self._shape)
            offer_own_corrections(slots, self._blend, self._key, self._shape)
        if is_new_word:
            slots.offer(_NEW_WORD, self._cursor.typed, "as typed")
        if len(slots.best) < slots.count:
            return self._filled(slots.best)
        if phrases and slots.count > 1:
            return with_phrase(slots.best, self._key, self._indexes[0][1], neural, self._admits)
        return slots.best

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
