"""From ranked candidates to suggestions as the typist would write them, each with its edit."""

from typing import TYPE_CHECKING

from fewkeys.app.settings import Settings
from fewkeys.spelling.lexicon import Lexicon
from fewkeys.text.casing import in_typed_case
from fewkeys.text.cursor import Cursor
from fewkeys.text.edits import Kind, Suggestion, shared_length
from fewkeys.text.folding import fold, spelling
from fewkeys.text.picking import pick_edit

if TYPE_CHECKING:
    from fewkeys.boost.prediction import NeuralPrediction

_HABIT_REACH = 2000  # characters in which to look for the typist's kind of apostrophe


class Presenter:
    def __init__(self, text: str, cursor: Cursor, settings: Settings, lexicon: Lexicon) -> None:
        self._text, self._cursor = text, cursor
        self._settings, self._lexicon = settings, lexicon
        self._is_capital_due = settings.automatic_capitals and cursor.opens_sentence

    def word(self, text: str, kind: Kind, neural: "NeuralPrediction | None") -> Suggestion:
        cursor = self._cursor
        if neural and not cursor.typed and not cursor.opens_sentence:
            text = neural.with_capital(text)
        if kind != "as typed":
            text = in_typed_case(
                text, cursor.typed, cursor.shape, cursor.language, self._is_capital_due
            )
            if "'" in text and self._types_curly_apostrophes():
                text = text.replace("'", "’")
        replaces_rest = bool(cursor.rest) and self._rest_is_same_word(text)
        return self._suggestion(text, kind, cursor, replaces_rest)

    def snippet(self, text: str, abbreviation: str) -> Suggestion:
        start = self._cursor.position - len(abbreviation)
        cursor = self._cursor._replace(start=start, typed=abbreviation)
        return self._suggestion(text, "snippet", cursor, False)

    def _suggestion(self, text: str, kind: Kind, cursor: Cursor, replaces_rest: bool) -> Suggestion:
        space = self._settings.automatic_space
        edit = pick_edit(
            self._text, cursor, text, replaces_rest=replaces_rest, automatic_space=space
        )
        return Suggestion(text, edit, kind, _letters_typed(text, cursor.typed))

    def _types_curly_apostrophes(self) -> bool:
        end = self._cursor.position
        start = max(0, end - _HABIT_REACH)
        return self._text.rfind("’", start, end) > self._text.rfind("'", start, end)

    def _rest_is_same_word(self, pick: str) -> bool:
        """Tell `tomo‸row` from `woo‸boat`. In doubt it is another word, so that none is lost."""
        lexicon, rest = self._lexicon, spelling(self._cursor.rest)
        whole = spelling(self._cursor.typed + self._cursor.rest)
        if rest[:1].isupper() and not whole.isupper():
            return fold(pick) == fold(whole)
        if fold(pick).endswith(fold(rest)) or lexicon.knows(whole):
            return True
        return not lexicon.knows(rest) and (not rest[:1].isalpha() or lexicon.is_misspelling(whole))


def _letters_typed(text: str, typed: str) -> int:
    if text.startswith(typed):
        return len(typed)
    return min(len(text), shared_length(fold(text), fold(typed)))
