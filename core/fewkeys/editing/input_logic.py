"""The typing rules for one text field: spaces, picks, undo, waiting for Boost, when to learn."""

import re
from collections.abc import Callable, Sequence
from functools import partial
from typing import NamedTuple, Protocol

from fewkeys.editing import capitals, echo
from fewkeys.editing.target import Snapshot, TextTarget, edit_between, locate
from fewkeys.editing.undo import Change, UndoHistory
from fewkeys.errors import FewkeysError
from fewkeys.suggest.engine import Engine
from fewkeys.suggest.letters import alphabet_of
from fewkeys.suggest.sources import TextCaches
from fewkeys.text.cursor import read_cursor
from fewkeys.text.document import SETTLING_SECONDS, Document, Rest
from fewkeys.text.edits import Edit, Suggestion, shared_length
from fewkeys.text.folding import spelling
from fewkeys.text.languages import ENGLISH
from fewkeys.text.layouts import Alphabet
from fewkeys.text.origins import PRIVATE
from fewkeys.text.picking import typing_edit
from fewkeys.text.tokens import LONGEST_WORD

BOOST_TIMEOUT = 0.08
"""Seconds for which the suggestions wait for Boost."""
LEARNING_INTERVAL = 1.0

_CODE = re.compile(r"\w(?:\S*[\w+#])?")
_EARLIER_LENGTH = 600  # characters of the last messages that serve as context
_MOST_KEYS_AT_ONCE = 4  # more new characters in one snapshot are taken for a paste


class TypedWord(NamedTuple):
    text: str
    start: int
    end: int


class FrontEnd(Protocol):
    """What draws the input logic's results, and lends it a clock."""

    def cursor_moved(self, edited: bool) -> None:
        """It comes once for each key, before the suggestions are worked out."""

    def show_suggestions(self, suggestions: list[Suggestion]) -> None: ...

    def call_later(self, seconds: float, action: Callable[[], None]) -> None:
        """Run an action on the input logic's thread. Any thread may ask."""


class InputLogic:
    """Keys, picks and commands come in as calls, and go out to the target as edits.

    Whenever the target has changed by itself, call `sync`. A target that knows just what changed
    reports that first, with `note_edit`, and then reads back `document.text`: no text is compared.
    """

    def __init__(self, engine: Engine, target: TextTarget, front_end: FrontEnd) -> None:
        self._engine, self._target, self._front_end = engine, target, front_end
        self.document = Document()
        """All that has been seen of the text. It may reach further back than a snapshot."""
        self.cursor = self._anchor = 0
        self.suggestions: list[Suggestion] = []
        self.keys_saved = 0
        self.capitalises = False
        """Whether typed letters get the capitals that the settings give to suggestions."""
        self._capital: Edit | None = None  # what would take back the one in the word being typed
        self._is_capital_new = False
        self.learns = True
        """If not, nothing of this field is learned, whatever the settings say."""
        self.before_clearing: Callable[[bool], None] = lambda loading: None
        """Is called while a text that is about to go as a whole is still in `document`."""
        self.on_edit: Callable[[Edit, bool], None] = lambda edit, typed: None
        """Is called for every change of `document`, once it has been made there."""
        self.on_finished: Callable[[str, str], None] | None = None
        """Is told the word and the sentence that a key or a pick has finished. One may be empty."""
        self._fixes: list[Suggestion] = []
        self._offset = 0  # of the last snapshot in the document
        self._caches = TextCaches()
        self._history = UndoHistory()
        self._is_edited = self._after_automatic_space = self._is_picking = False
        self._awaited: object | None = None  # stands for the request that Boost has yet to answer
        self._learning_rounds_left = 0

    @property
    def selection(self) -> tuple[int, int]:
        return min(self._anchor, self.cursor), max(self._anchor, self.cursor)

    @property
    def word_end(self) -> int:
        """Where to suggest: after a word that is selected, or else at the cursor."""
        start, end = self.selection
        selected = self.document.text[start:end] if end - start <= LONGEST_WORD else ""
        return start + len(selected.rstrip()) if len(selected.split()) == 1 else self.cursor

    def type(self, key: str) -> None:
        """Write a character, or all that an input method hands over at once."""
        if edit := self._spacing_edit(key):
            self._make(edit, typed=True, keys_saved=edit.cursor - self.cursor - len(key))
        else:
            self._make(Edit(*self.selection, key), typed=True, keyed=key != "\n")
        if self.capitalises and self._engine.settings.automatic_capitals:
            self._see_to_capitals(key)

    def take_back_capital(self) -> bool:
        """What Backspace does straight after an automatic capital. False at any other time."""
        if not (self._capital and self._is_capital_new and self._anchor == self.cursor):
            return False
        self._recase(self._capital)
        self._capital = None
        return True

    @property
    def alphabet(self) -> Alphabet:
        guess = self._caches.language
        return (
            alphabet_of(guess.groups[0][1].general.index) if guess else self._engine.alphabets()[0]
        )

    def next_letters(self, letters: str) -> dict[str, float]:
        return self._engine.next_letters(self.document, self.cursor, letters, self._caches)

    def pick(self, seen: str, *, one_word: bool = False) -> None:
        """Write the suggestion that the person saw, by its present edit, or not at all.

        With `one_word`, write only the first word of a phrase.
        """
        self.sync()
        if self._awaited:
            self._suggest(self._awaited, waits=False)
        if suggestion := next((each for each in self.suggestions if each.text == seen), None):
            edit = suggestion.edit
            if one_word:
                edit = edit._replace(text=edit.text.replace(seen, seen.partition(" ")[0], 1))
            self._follow_learning_switches()
            self._engine.picked(suggestion, self.document)
            kept = shared_length(self.document.text[edit.start : edit.end], edit.text)
            self._is_picking = True
            self._make(edit, typed=True, keys_saved=max(len(edit.text) - kept - 1, 0))

    def offer_fixes(self, fixes: Sequence[str]) -> None:
        """Suggest these in place of the selection, for as long as that stays."""
        start, end = self.selection
        self._fixes = [Suggestion(fix, Edit(start, end, fix), "correction", 0) for fix in fixes]
        self.refresh()

    @property
    def is_offering_fixes(self) -> bool:
        return bool(self._fixes) and self._fixes[0].edit[:2] == self.selection

    def paste(self, text: str, private_marks: bytes = b"") -> None:
        marks = b"" if self.document.private else private_marks
        self._make(Edit(*self.selection, text), typed=False, marks=marks)

    def clear(self) -> None:
        self.before_clearing(False)
        self._make(Edit(0, len(self.document.text), ""), typed=False)

    def load(self, text: str, cursor: int = 0, *, private: bool = False) -> None:
        """Start afresh with a text that nobody typed here."""
        if text != self.document.text:
            self.before_clearing(True)
        self._anchor = self.cursor  # it is not the selection that is being replaced
        edit = Edit(0, len(self.document.text), text)
        self._record(edit, typed=False, marks=bytes([PRIVATE]) * len(text) if private else b"")
        self._history, self.document.earlier = UndoHistory(), ""
        self.document.words_starting("")  # count its words now, not at the first key
        self._send(edit, cursor)

    def undo(self) -> None:
        self._replay(self._history.undo())

    def redo(self) -> None:
        self._replay(self._history.redo())

    def note_edit(self, edit: Edit, *, typed: bool) -> None:
        """The target has made this edit by itself, as for Backspace."""
        self._history.record(self._record(edit, typed=typed), keyed=typed)

    def sync(self) -> None:
        """Catch up with the target, and suggest anew if its text or its cursor has changed."""
        snapshot = self._target.read()
        if snapshot.is_clipped or snapshot.text != self.document.text:
            if self._follow(snapshot):
                return
        else:
            self._offset = 0
        before = self.cursor, self.word_end, self.is_offering_fixes
        self.cursor, self._anchor = self._offset + snapshot.cursor, self._offset + snapshot.anchor
        edited, self._is_edited = self._is_edited, False
        if edited or (self.cursor, self.word_end, self.is_offering_fixes) != before:
            self._after_automatic_space &= edited
            self._capital = self._capital if edited else None
            self._front_end.cursor_moved(edited)
            self.refresh()
            self._learn_soon()

    def refresh(self) -> None:
        """Suggest anew. If Boost is at work on this key, the buttons wait a moment for it."""
        self._awaited = request = object()
        self._suggest(request)
        if self._awaited:
            self._front_end.call_later(BOOST_TIMEOUT, partial(self._suggest, request, waits=False))

    def preview(self) -> str:
        """What the first suggestion would add, if it changes nothing that is there."""
        if self._awaited or not self.suggestions:
            return ""
        edit = self.suggestions[0].edit
        typed = self.document.text[edit.start : edit.end]
        if edit.end != self.word_end or not edit.text.startswith(typed):
            return ""
        return edit.text[len(typed) :].partition("\n")[0].rstrip()

    def typed_word(self) -> TypedWord | None:
        """The word at the cursor, or the one that a space or a mark has just ended."""
        for position in range(self.word_end, max(self.word_end - 3, -1), -1):
            cursor = read_cursor(self.document.text, position, ENGLISH)
            if not cursor.is_prose and (code := _CODE.search(cursor.chunk)):  # such as H2O2
                start = position - len(cursor.chunk)
                return TypedWord(code[0], start + code.start(), start + code.end())
            if cursor.typed:
                end = position + len(cursor.rest)
                if self.document.rest_at(position) == Rest.NEXT_WORD:
                    end = position
                return TypedWord(
                    spelling(self.document.text[cursor.start : end]), cursor.start, end
                )
        return None

    def spelling_to_keep(self) -> str:
        """The typed word, if it is unknown, looks finished, and is on no button."""
        word = self.typed_word()
        if not word or len(word.text) < 2 or not word.text.replace("'", "").isalpha():
            return ""
        if self.document.is_private(word.start, word.end):
            return ""
        kinds = [each.kind for each in self.suggestions]
        is_open = word.start < self.word_end <= word.end
        if is_open and ("as typed" in kinds or kinds[:1] in (["word"], ["snippet"])):
            return ""
        return "" if self._engine.knows(word.text) else word.text

    def keep_spelling(self) -> str:
        """Add the typed word to the person's words, and return it."""
        if not (word := self.typed_word()):
            raise FewkeysError("Put the cursor on the word first")
        if refusal := self._engine.gate.refusal(self.document, word.start, word.end):
            raise FewkeysError(refusal)
        self._engine.profile.add_word(word.text)
        self.document.kept_as_typed.add(word.text)
        return word.text

    def set_private(self, private: bool) -> None:
        self._engine.learn_from(self.document, self.cursor)
        self.document.private = private

    def learn_all(self) -> None:
        """The text is finished, as when it is copied or closed."""
        self._engine.learn_from(self.document)

    def end_message(self) -> None:
        """The text has been sent off. It is learned, and is context for the next few."""
        from fewkeys.text.secrets import without_secrets

        document = self.document
        self._engine.gate.learn_from(document, None, ends=True)
        message = without_secrets(document.draft_text()[-2 * _EARLIER_LENGTH :], "").strip()
        lines = [line for line in document.earlier.splitlines() if line not in message]
        text = "".join(f"{line}\n" for line in [*lines, *message.splitlines()] if line)
        is_cut = len(text) > _EARLIER_LENGTH
        document.earlier = text[-_EARLIER_LENGTH:].partition(" ")[2] if is_cut else text

    def learn_finished(self) -> None:
        """Learn all but the word that is being written, without waiting for it to settle."""
        self.document.settle()
        self._engine.learn_from(self.document, self.cursor)

    def _see_to_capitals(self, key: str) -> None:
        text, at, taken_back = self.document.text, self.cursor, self._capital
        guess = self._caches.language
        language = guess.language if guess else ENGLISH
        if taken_back and capitals.is_unwanted(text, taken_back.start, at, self._engine.usual_case):
            self._recase(taken_back)
            self._capital = None
        elif capital := capitals.sentence_capital(text, at - 1, key, language):
            self._give_capital(Edit(at - 1, at, capital))
        elif key.isspace():
            self._capital = None
            if (not guess or guess.is_english()) and (edit := capitals.pronoun(text, at, language)):
                self._give_capital(edit)

    def _give_capital(self, edit: Edit) -> None:
        taken_back = edit._replace(text=self.document.text[edit.start : edit.end])
        self._recase(edit)
        self._capital, self._is_capital_new = taken_back, True

    def _recase(self, edit: Edit) -> None:
        """Change one letter, as part of the key that has just been typed."""
        cursor, had_space, on_finished = self.cursor, self._after_automatic_space, self.on_finished
        self.on_finished = None
        change = self._record(edit, typed=True)._replace(cursor_after=cursor)
        self.on_finished, self._after_automatic_space = on_finished, had_space
        self._history.amend(change)
        self._send(edit, cursor)

    def _spacing_edit(self, key: str) -> Edit | None:
        """What a key does, if it moves or removes the automatic space."""
        if not self._after_automatic_space or self._anchor != self.cursor:
            return None
        language = self._caches.language.language if self._caches.language else ENGLISH
        return typing_edit(self.document.text, self.cursor, key, language)

    def _follow(self, snapshot: Snapshot) -> bool:
        """Work out what the target did. True if that needed an edit of ours, which syncs again."""
        self._offset = offset = locate(snapshot, self.document.text, self._offset)
        old, new = self.document.text[offset:], snapshot.text
        if old == new:
            return False
        edit = edit_between(old, new, snapshot.cursor).shifted(offset)
        typed = edit.cursor == offset + snapshot.cursor and len(edit.text) <= _MOST_KEYS_AT_ONCE
        is_key = typed and edit.start == edit.end == self.cursor
        if is_key and (spaced := self._spacing_edit(edit.text)):
            self.keys_saved += spaced.cursor - edit.cursor
            self.note_edit(spaced, typed=True)
            self._send(spaced._replace(end=edit.cursor), spaced.cursor)  # the key is there already
            return True
        self.note_edit(edit, typed=typed)
        return False

    def _make(
        self,
        edit: Edit,
        *,
        typed: bool,
        keyed: bool = False,
        marks: bytes = b"",
        keys_saved: int = 0,
    ) -> None:
        change = self._record(edit, typed=typed, marks=marks)._replace(keys_saved=keys_saved)
        self.keys_saved += keys_saved
        if change.removed != change.added:
            self._history.record(change, keyed=keyed)
        self._send(edit, edit.cursor)

    def _replay(self, change: Change | None) -> None:
        if change:
            edit = Edit(change.start, change.start + len(change.removed), change.added)
            self._record(edit, typed=False, marks=change.added_marks)
            self.keys_saved += change.keys_saved
            self._send(edit, change.cursor_after)

    def _record(self, edit: Edit, *, typed: bool, marks: bytes = b"") -> Change:
        document, start, end = self.document, edit.start, edit.end
        removed, removed_marks = document.text[start:end], document.private_marks(start, end)
        if removed and (start, end) == self.selection and removed.strip() == document.text.strip():
            self.before_clearing(False)
        self._follow_learning_switches()
        document.replace(start, end, edit.text, typed=typed, marks=marks)
        self._is_edited, self._after_automatic_space = True, edit.automatic_space
        self._fixes, self._is_capital_new = [], False
        if self._capital and not (typed and start == end and start > self._capital.start):
            self._capital = None
        self.on_edit(edit, typed)
        is_pick, self._is_picking = self._is_picking, False
        if typed and self.on_finished:
            word = echo.finished_word(document.text, edit, is_pick=is_pick)
            if (sentence := echo.finished_sentence(document.text, edit)) or word:
                self.on_finished(word, sentence)
        added_marks = document.private_marks(start, edit.cursor)
        return Change(
            start, removed, edit.text, self.cursor, edit.cursor, removed_marks, added_marks
        )

    def _follow_learning_switches(self) -> None:
        self.document.learning = self.learns and self._engine.settings.learning

    def _send(self, edit: Edit, cursor: int) -> None:
        self._target.apply(edit.shifted(-self._offset), cursor - self._offset)
        self.sync()

    def _suggest(self, request: object, *, waits: bool = True) -> None:
        """A late answer serves from the next key on, so that no word changes under a finger."""
        if request is not self._awaited:
            return
        if self.is_offering_fixes:
            suggestions = self._fixes[: self._engine.settings.suggestion_count]
        else:
            suggestions = self._engine.suggest_in(self.document, self.word_end, self._caches)
        again = partial(self._front_end.call_later, 0, partial(self._suggest, request))
        if not (self._engine.await_boost(again) and waits):
            self._awaited, self.suggestions = None, suggestions
            self._front_end.show_suggestions(suggestions)

    def _learn_soon(self) -> None:
        if not self._learning_rounds_left:
            self._front_end.call_later(LEARNING_INTERVAL, self._learn_settled)
        self._learning_rounds_left = round(SETTLING_SECONDS / LEARNING_INTERVAL) + 2

    def _learn_settled(self) -> None:
        self._learning_rounds_left -= 1
        if self._learning_rounds_left:
            self._front_end.call_later(LEARNING_INTERVAL, self._learn_settled)
        self._engine.learn_from(self.document, self.cursor)
