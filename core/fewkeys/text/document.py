"""The open text: its words, and which parts of it are the person's own to learn from."""

from collections import Counter
from collections.abc import Iterable, Iterator
from enum import Enum, auto
from time import monotonic
from typing import NamedTuple

from fewkeys.text.edits import shared_ends
from fewkeys.text.folding import fold
from fewkeys.text.origins import FOREIGN, LEARNED, PRIVATE, TYPED, Removals, private_only, runs
from fewkeys.text.tokens import LONGEST_CHUNK, chunk_tokens, is_word, scan
from fewkeys.text.word_weights import WordWeights

SETTLING_DISTANCE = 60
SETTLING_SECONDS = 5.0
"""Typed words have settled once the cursor is so many characters away, or the keys so long idle."""

_SURROUNDINGS = 200
_SEARCHED = 500_000  # characters on either side, so that a key costs no more in a longer text
_LANDMARK = 16  # a mended word is known again by so many characters before it


class Rest(Enum):
    """What the letters that touch the cursor on its right are."""

    SAME_WORD = auto()
    NEXT_WORD = auto()
    UNKNOWN = auto()


class Passage(NamedTuple):
    """Newly settled writing, `text[start:end]`, with what stands around it."""

    text: str
    offset: int
    """Where `text` begins in the document."""
    start: int
    end: int
    own_from: int = 0
    """What comes before this was opened, pasted or private: it must not be stored as context."""
    mended: tuple[tuple[int, str], ...] = ()
    """Where a word now stands in place of one that was learned, and that earlier word."""


class Document:
    def __init__(self, text: str = "") -> None:
        self.text = text
        """Change it only through `replace` and `set_text`."""
        self.private = False
        self.learning = True
        """What is typed while this is off is never learned, even once it is on again."""
        self.earlier = ""
        """The last few messages that were written before this one, each ending in a line feed."""
        self.may_continue = False
        """Whether `earlier` may be paragraphs of this same text. If not, only Boost reads it."""
        self.kept_as_typed: set[str] = set()
        """The words of this text that the person has had added to their own."""
        self.word_count = len(text.split())
        self._origins = bytearray(len(text))
        # The latest run of edits at one place: how much text follows it, and what that text is.
        self._edited_before, self._rest = -1, Rest.SAME_WORD
        self._counted: WordWeights | None = None
        self._private_keys: set[str] = set()
        self._removals: Removals | None = None  # nothing needs them before private mode is used
        self._mended: dict[str, str] = {}
        self._typed_at = 0.0

    def replace(self, start: int, end: int, text: str, *, typed: bool, marks: bytes = b"") -> None:
        """`typed` is for keys, input methods and picks; not for paste, undo and redo.

        Text that comes back should bring its `private_marks`. Without them they are guessed.
        """
        if not self._removals and (self.private or PRIVATE in marks):
            self._removals = Removals()
        self._note_place(start, end, text)
        if typed:
            start, end, text = self._narrowed(start, end, text)
            self._typed_at = monotonic()
            self._note_mending(start, end)
            origin = PRIVATE if self.private else TYPED if self.learning else FOREIGN
            marks = bytes([origin]) * len(text)
        elif not marks:
            marks = bytes([PRIVATE]) * len(text) if self.private else self._guessed_origins(text)
        self._splice(start, end, text, marks)

    def set_text(self, text: str) -> None:
        """Become another text, as by opening it. It is cheap when little differs."""
        start = end = len(self.text)
        if text.startswith(self.text):
            text = text[start:]
        else:
            start, end, text = self._narrowed(0, end, text)
        self._splice(start, end, text, self._guessed_origins(text))
        self._edited_before = -1

    def rest_at(self, position: int) -> Rest:
        """What the letters after a cursor are, if it has letters before it too."""
        return self._rest if len(self.text) - position == self._edited_before else Rest.SAME_WORD

    def word_end(self, position: int, end: int) -> int:
        """`end`, unless the next word begins sooner, with no space typed before it yet."""
        boundary = len(self.text) - self._edited_before
        return boundary if self._rest == Rest.NEXT_WORD and position < boundary < end else end

    def readable(self, start: int, end: int) -> str:
        """A span as the sources may read it. Outside private mode, private text is blanked."""
        text = self.text[start:end]
        if self._removals and not self.private:
            for a, b in runs(self._origins[start:end], PRIVATE):
                text = text[:a] + "\n" * (b - a) + text[b:]
        return text

    def private_marks(self, start: int, end: int) -> bytes:
        """Which characters of a span are private, for `replace`."""
        return private_only(self._origins[start:end])

    def draft_text(self) -> str:
        """The text without what was written in private."""
        edges = [0, *(edge for run in runs(self._origins, PRIVATE) for edge in run), len(self.text)]
        return "".join(self.text[a:b] for a, b in zip(edges[::2], edges[1::2], strict=True))

    def holds_private(self, start: int, end: int) -> bool:
        return self._origins.find(PRIVATE, start, end) >= 0

    def is_private(self, start: int, end: int) -> bool:
        """Whether nothing of a span may be kept, by the mode or by how it was written."""
        return self.private or self.holds_private(start, end)

    def was_private(self, word: str) -> bool:
        return bool(self._private_keys) and fold(word) in self._private_keys

    def lead_up_to(self, written: str, position: int) -> str:
        """Its first use within reach of a position, with some text before it. Empty if none."""
        at = self.text.find(written, max(position - _SEARCHED, 0), position + _SEARCHED)
        return self.text[max(at - _SURROUNDINGS, 0) : at + len(written)] if at >= 0 else ""

    @property
    def _word_counts(self) -> WordWeights:
        """How often each spelling occurs. The words are counted when first asked for."""
        if self._counted is None:
            self._counted = WordWeights(_count_words(self.text))
        return self._counted

    def words_starting(self, prefix: str) -> Iterable[tuple[str, int]]:
        """The spellings whose keys begin with a folded prefix, with counts, commonest first."""
        counts = self._word_counts
        return ((word, int(counts.weights[word])) for word in counts.heaviest(prefix))

    def settle(self) -> None:
        """Act as if the keys had long been idle."""
        self._typed_at = float("-inf")

    def take_settled(self, cursor: int | None) -> list[Passage]:
        """What was typed, has settled and was not taken before. With no cursor, all has settled."""
        hold_from = hold_to = len(self.text)
        if cursor is not None:
            idle = monotonic() - self._typed_at >= SETTLING_SECONDS
            reach = 0 if idle else SETTLING_DISTANCE
            hold_from, hold_to = self._whole_chunks(max(cursor - reach, 0), cursor + reach)
        passages = []
        for start, end in runs(self._origins, TYPED):
            for first, last in (start, min(end, hold_from)), (max(start, hold_to), end):
                if first < last and (passage := self._take(first, last)):
                    passages.append(passage)
        return passages

    def ending(self) -> Passage:
        """A line break, as if typed after all the rest, with what it ends."""
        size = len(self.text)
        first = self._whole_chunks(max(size - _SURROUNDINGS, 0), size)[0]
        own_from = max(self._origins.rfind(each, first) + 1 for each in (FOREIGN, PRIVATE))
        places = first, size - first, size - first + 1, max(own_from - first, 0)
        return Passage(self.text[first:] + "\n", *places)

    def withdraw(self, start: int, end: int) -> list[tuple[int, int]]:
        """Count a span as never learned, and give the stretches of it that had been."""
        found = [(start + a, start + b) for a, b in runs(self._origins[start:end], LEARNED)]
        for a, b in found:
            self._origins[a:b] = bytes([FOREIGN]) * (b - a)
        return found

    def _note_place(self, start: int, end: int, text: str) -> None:
        """Letters that began a word before a run of edits in front of them are still that word."""
        boundary = len(self.text) - self._edited_before
        is_near = self._rest == Rest.NEXT_WORD and end < boundary < end + LONGEST_CHUNK
        if (
            is_near and self.text[end : boundary + 1].isalpha() and self._edited_before > 0
        ):  # the inserted word is being mended
            return
        if _is_letter(self.text[end - 1 : end]):
            self._rest = self.rest_at(end)
        elif not text and _is_letter(self.text[start - 1 : start]):  # two words have been joined
            self._rest = Rest.UNKNOWN
        else:
            self._rest = Rest.NEXT_WORD
        self._edited_before = len(self.text) - end

    def _narrowed(self, start: int, end: int, text: str) -> tuple[int, int, str]:
        """The same edit, without the characters at either end that it leaves as they were."""
        if start == end or not text:
            return start, end, text
        head, tail = shared_ends(self.text[start:end], text)
        return start + head, end - tail, text[head : len(text) - tail]

    def _guessed_origins(self, text: str) -> bytes:
        if self._removals and text:
            return self._removals.pasted(text, self.text, self._origins)
        return bytes(len(text))

    def _splice(self, start: int, end: int, text: str, origins: bytes) -> None:
        old = self.text
        first, last = self._whole_chunks(start, end)
        before, after = old[first:last], old[first:start] + text + old[end:last]
        if self._removals and start < end:
            self._removals.note(start, old[start:end], bytes(self._origins[start:end]))
        # CPython grows a string in place if one local alone holds it: no megabytes are copied.
        self.text, tail = "", old[end:]
        old = old[:start]
        old += text
        old += tail
        self.text = old
        self.word_count += len(after.split()) - len(before.split())
        self._origins[start:end] = origins
        if len(before) + len(after) > 1000 + len(self.text) // 10:
            self._counted = None  # counting afresh is quicker
        elif self._counted is not None:
            self._recount(self._counted, before, -1)
            self._recount(self._counted, after, 1)
        if self._removals:
            for a, b in runs(self._origins[first : first + len(after)], PRIVATE):
                a, b = self._whole_chunks(first + a, first + b, touching=False)
                self._private_keys.update(map(fold, _count_words(self.text[a:b])))

    def _recount(self, counts: WordWeights, text: str, change: int) -> None:
        for chunk in text.split():
            for token in chunk_tokens(chunk):
                if is_word(token):
                    counts.set(token, counts.weights.get(token, 0) + change)

    def _whole_chunks(self, start: int, end: int, touching: bool = True) -> tuple[int, int]:
        """A span widened to white space. Past `LONGEST_CHUNK` a chunk has no words either way.

        Unless `touching`, a chunk that only borders on the span's own white space stays out.
        """
        text, reach = self.text, LONGEST_CHUNK + 1
        if start and not text[start - 1].isspace() and (touching or not text[start].isspace()):
            start -= len(text[max(start - reach, 0) : start].rsplit(None, 1)[-1])
        if (
            end < len(text)
            and not text[end].isspace()
            and (touching or not text[end - 1].isspace())
        ):
            end += len(text[end : end + reach].split(None, 1)[0])
        return start, end

    def _words_around(self, start: int, end: int) -> Iterator[tuple[str, int, int]]:
        """The words that overlap or border on a span, with their starts and ends."""
        at, last = self._whole_chunks(start, end)
        for chunk in self.text[at:last].split():
            at = self.text.index(chunk, at)
            for token, a, b in scan(chunk):
                if is_word(token) and at + a <= end and at + b >= start:
                    yield token, at + a, at + b
            at += len(chunk)

    def _note_mending(self, start: int, end: int) -> None:
        """Remember a learned word that is about to change, so that it can be taken back."""
        origins = self._origins
        if origins.find(LEARNED, max(start - 1, 0), end + 1) < 0:
            return
        if len(self.text[start:end].split(None, 1)) > 1:  # to clear a text is not to mend it
            return
        for word, a, b in self._words_around(start, end):
            if origins.count(LEARNED, a, b) == b - a:
                self._mended[self._landmark(a)] = word
                if a < end and start < b:  # it is cut or split, so what is left is a new word
                    origins[a:b] = bytes([TYPED]) * (b - a)

    def _landmark(self, position: int) -> str:
        return self.text[max(position - _LANDMARK, 0) : position]

    def _take(self, start: int, end: int) -> Passage | None:
        """Mark a typed stretch as learned, with the whole of each word that it is a part of."""
        origins, mended = self._origins, []
        origins[start:end] = bytes([LEARNED]) * (end - start)
        head, tail = self._whole_chunks(start, start), self._whole_chunks(end, end)
        if self.holds_private(*head):
            start = head[1]
        if self.holds_private(*tail):
            end = tail[0]
        if start >= end:
            return None
        first = self._whole_chunks(max(start - _SURROUNDINGS, 0), start)[0]
        for _, a, b in list(self._words_around(start, end)):
            if a < end and start < b:
                origins[a:b] = bytes([LEARNED]) * (b - a)
                start, end = min(start, a), max(end, b)
                if earlier := self._mended.pop(self._landmark(a), None):
                    mended.append((a - first, earlier))
        own_from = max(origins.rfind(origin, first, start) + 1 for origin in (FOREIGN, PRIVATE))
        text = self.text[first : self._whole_chunks(end, end + _SURROUNDINGS)[1]]
        places = first, start - first, end - first, max(own_from - first, 0)
        return Passage(text, *places, tuple(mended))


def _count_words(text: str) -> Counter[str]:
    counts: Counter[str] = Counter()
    for chunk, count in Counter(text.split()).items():
        for token in chunk_tokens(chunk):
            if is_word(token):
                counts[token] = counts.get(token, 0) + count
    return counts


def _is_letter(character: str) -> bool:
    return character.isalpha() or "\u0300" <= character <= "\u036f"
