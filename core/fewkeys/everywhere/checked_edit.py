"""Changing another program's text: check, send keys once, and check again."""

import re
import unicodedata
from collections.abc import Callable

from fewkeys.errors import FewkeysError
from fewkeys.everywhere.backend import Backend, Clipboard, Focus, Text, wait_until
from fewkeys.everywhere.sending import CONTROL_CHARACTER, paste
from fewkeys.text.edits import Edit, shared_length
from fewkeys.text.folding import fold

_MODIFIER_SECONDS = 10.0  # for a slow hand to let go of Shift
_BLUR_SECONDS = 0.4  # a key that we hold takes the focus from a field for a moment
_SHOWING_SECONDS = 1.5
_LONGEST_TYPED = 200
_LANDMARK, _TYPED_SINCE = 30, 20  # characters
_NOT_A_LETTER = re.compile(r"[\W_]+")


class CheckedEditor:
    """Runs on the back end's thread."""

    def __init__(
        self, backend: Backend, clipboard: Clipboard, may_read: Callable[[str], bool]
    ) -> None:
        self._backend, self._clipboard, self._may_read = backend, clipboard, may_read
        self.latest = Focus()
        """What was last read."""

    def read(self) -> Focus:
        self.latest = self._backend.read(self._may_read)
        return self.latest

    def settle(self, seen: Focus) -> None:
        """Read the focus as it is once a pick key has done with it."""
        wait_until(self._backend, lambda: self.read().field == seen.field, _BLUR_SECONDS)

    def edit(self, seen: Focus, edit: Edit) -> None:
        """Make an edit of `seen.text`, or nothing if that is no longer just what has the focus."""
        assert seen.text
        before, after, _ = seen.text
        kept = edit.start + shared_length(before[edit.start :], edit.text)
        erased, deleted = before[kept:], after[: edit.end - len(before)]
        text = edit.text[kept - edit.start :]
        if not edit.start <= len(before) <= edit.end or any(
            map(_counts_unsurely, erased + deleted)
        ):
            raise FewkeysError(f"that word cannot be changed safely in {seen.program}")
        if not self._is_still(seen):
            return
        backend = self._backend
        is_pasted = backend.has_keys and (
            len(text) > _LONGEST_TYPED or CONTROL_CHARACTER.search(text)
        )
        if erased or deleted:
            backend.erase(len(erased), len(deleted))
            if is_pasted and not self._wait_for_erasure(seen, before[:kept]):
                raise _unexpected(seen)
        if is_pasted:
            paste(backend, self._clipboard, text, seen.program)
            self.read()
        elif text or erased or deleted:
            backend.write(text)
            self._check_result(seen, before[:kept] + text)

    def _is_still(self, seen: Focus) -> bool:
        """Whether it is unchanged, once no modifier is held and no key can be on its way."""
        backend = self._backend

        def is_unchanged() -> bool:
            return (self.latest.field, self.latest.text) == (seen.field, seen.text)

        def is_decided() -> bool:
            self.settle(seen)
            is_free = not backend.is_modifier_held() and backend.is_reading_current()
            return is_free or not is_unchanged()

        return wait_until(backend, is_decided, _MODIFIER_SECONDS) and is_unchanged()

    def _wait_for_erasure(self, seen: Focus, before: str) -> bool:
        def is_erased() -> bool:
            now = self.read()
            if now.field != seen.field or not now.text or now.text == seen.text:
                return False
            return now.text.before.endswith(before[-_LANDMARK:]) if before else not now.text.before

        return wait_until(self._backend, is_erased, _SHOWING_SECONDS)

    def _check_result(self, seen: Focus, before: str) -> None:
        expected = before[-_LANDMARK:]

        def shows(simplified: Callable[[str], str]) -> bool:
            now = self.latest.text
            recent = now.before[-len(expected) - _TYPED_SINCE :] if now else ""
            return now not in (None, seen.text) and simplified(expected) in simplified(recent)

        if wait_until(self._backend, lambda: self.read() and shows(fold), _SHOWING_SECONDS):
            return
        has_left = self.latest.field != seen.field or self.latest.text in (None, Text("", ""))
        if not (has_left or shows(_letters)):  # a word processor changes quotes and dashes
            raise _unexpected(seen)


def _counts_unsurely(character: str) -> bool:
    """Programs disagree on how much of an emoji, or of a letter with its marks, one key erases."""
    is_part = unicodedata.category(character) in ("Mn", "Mc", "Me", "Cf", "Cc")
    return is_part or character >= "\ufffc"


def _letters(text: str) -> str:
    return _NOT_A_LETTER.sub("", fold(text))


def _unexpected(seen: Focus) -> FewkeysError:
    return FewkeysError(f"{seen.program} did not take that as expected: check your last word")
