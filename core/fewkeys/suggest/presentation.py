"""From ranked candidates to suggestions as the typist would write them, each with its edit."""

from fewkeys.app.settings import Settings
from fewkeys.spelling.lexicon import Lexicon
from fewkeys.text.casing import in_typed_case
from fewkeys.text.cursor import Cursor, read_cursor
from fewkeys.text.document import Document, Rest
from fewkeys.text.edits import Kind, Suggestion, shared_length
from fewkeys.text.folding import fold, spelling
from fewkeys.text.languages import ENGLISH
from fewkeys.text.picking import pick_edit

_HABIT_REACH = 2000  # characters in which to look for the typist's kind of apostrophe


class Presenter:
    def __init__(
        self, text: str, cursor: Cursor, rest: Rest, settings: Settings, lexicon: Lexicon
    ) -> None:
        self._text, self._cursor, self._rest = text, cursor, rest
        self._settings, self._lexicon = settings, lexicon
        self._is_capital_due = settings.automatic_capitals and cursor.opens_sentence

    def word(self, text: str, kind: Kind) -> Suggestion:
        cursor = self._cursor
        if not cursor.is_prose:  # a stray key has been mended
            kind = "correction"
        if kind != "as typed":
            text = in_typed_case(
                text, cursor.typed, cursor.shape, cursor.language, self._is_capital_due
            )
            if "'" in text and self._types_curly_apostrophes():
                text = text.replace("'", "’")
        if "-" in text and (first := text[: text.rindex("-") + 1]) and self._follows(first):
            return self.entry(text, kind, cursor.chunk[-len(first + cursor.typed) :])
        return self._suggestion(
            text, kind, cursor, self._takes_in_the_rest(text) if cursor.rest else True
        )

    def entry(self, text: str, kind: Kind, typed: str) -> Suggestion:
        """One of the person's own, just as it is, in place of the last characters typed."""
        if kind == "word" and self._cursor.shape == "shouted":
            text = self._cursor.language.upper(text)
        cursor = self._cursor._replace(start=self._cursor.position - len(typed), typed=typed)
        return self._suggestion(text, kind, cursor, False)

    def _suggestion(self, text: str, kind: Kind, cursor: Cursor, replaces_rest: bool) -> Suggestion:
        space = self._settings.automatic_space
        edit = pick_edit(
            self._text, cursor, text, replaces_rest=replaces_rest, automatic_space=space
        )
        typed = cursor.typed
        if text.startswith(typed):
            return Suggestion(text, edit, kind, len(typed))
        same = min(shared_length(fold(text), fold(typed)), len(text))
        return Suggestion(text, edit, kind, same)

    def _follows(self, text: str) -> bool:
        """Whether it stands just before the typed letters, as `co-` does in `co-codemol`."""
        return self._cursor.chunk.lower().endswith((text + self._cursor.typed).lower())

    def _types_curly_apostrophes(self) -> bool:
        end = self._cursor.position
        start = max(0, end - _HABIT_REACH)
        return self._text.rfind("’", start, end) > self._text.rfind("'", start, end)

    def _takes_in_the_rest(self, pick: str) -> bool:
        """Tell `tomo‸row` from `woo‸boat`. In doubt the rest is another word, so none is lost."""
        typed, rest, pick = fold(self._cursor.typed), fold(self._cursor.rest), fold(pick)
        if self._rest == Rest.NEXT_WORD:
            return pick == typed + rest and not self._lexicon.knows(rest)
        return pick.startswith(typed) and pick[len(typed) :].endswith(rest)


def whole_word_end(document: Document, position: int, rest: Rest, lexicon: Lexicon) -> int:
    """Where to suggest from: the word's end, if the letters after the cursor belong to it."""
    if not document.text[position : position + 1].strip() or rest == Rest.NEXT_WORD:
        return position
    cursor = read_cursor(document.text, position, ENGLISH)
    if rest == Rest.UNKNOWN and cursor.rest:
        letters, whole = spelling(cursor.rest), spelling(cursor.typed + cursor.rest)
        is_name = letters[0].isupper() and not whole.isupper()
        is_one_word = (
            not letters[0].isalpha() or lexicon.knows(whole) or lexicon.is_misspelling(whole)
        )
        if is_name or lexicon.knows(letters) or not is_one_word:
            return position
    return document.word_end(position, position + len(cursor.rest))
