"""Opening a text file to edit it, and saving it with its bytes kept wherever it was not edited."""

import codecs
import errno
import os
import re
from contextlib import suppress
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Self

from fewkeys.errors import FewkeysError, reason
from fewkeys.storage.atomic import replacing
from fewkeys.storage.decoding import Decoded, NotTextError, encoding_of
from fewkeys.storage.encodings import CHOICES, codec, marked_in, title
from fewkeys.text.edits import shared_ends

LARGEST_FILE = 20_000_000
LONGEST_RUN = 50_000
"""Characters without a space or a line break, at which to divide them for the screen."""

_LINE_END = re.compile("(\r\n|\r|\n)")
_SPACELESS = re.compile(rf"(?<![^ \n])[^ \n]{{{LONGEST_RUN + 1}}}")
_WIDE = ("utf-16", "utf-32")
_COMPARED = 1 << 20
_MOST_COMPARED_WORDS = 200
_BAD_BYTE = re.compile("[\ud800-\udfff]")

Stamp = tuple[int, int]


class UnwritableCharacterError(FewkeysError):
    """The text has a character that its file's encoding lacks."""


@dataclass(frozen=True)
class TextFile:
    """A file as it was when last read or written."""

    path: Path
    encoding: str = "utf-8"
    content: str = ""
    """With its own line ends and byte-order mark."""
    stamp: Stamp | None = None
    guess: str | None = None
    """The encoding in which it was read, if that was a guess."""

    @classmethod
    def open(cls, path: Path, encoding: str | None = None) -> Self:
        """In any encoding, bytes that do not fit it are kept, and are written back unchanged."""
        path, chosen = path.absolute(), None if encoding is None else codec(encoding)
        try:
            stamp = _stamp(path)
            data = _read(path)
            encoding, is_guess = _exact_encoding(data, chosen)
            content = data.decode(encoding, _lossless(encoding))
            file = cls(path, encoding, content, stamp, encoding if is_guess else None)
            check_editable(file.text)
        except UnicodeError as error:
            if chosen:
                raise FewkeysError(f"{path} is not in {title(chosen)}: choose another") from error
            raise FewkeysError(f"{path} is damaged or not text: choose another file") from error
        except (OSError, FewkeysError) as error:
            raise FewkeysError(
                f"cannot open {path} ({reason(error)}): choose another file"
            ) from error
        return file

    @property
    def text(self) -> str:
        return with_newlines(self.content.removeprefix("\ufeff"))

    @property
    def doubt(self) -> str | None:
        """What the person should be told, if the text may be wrong."""
        has_bad_bytes = not self.content.isascii() and bool(_BAD_BYTE.search(self.content))
        return Decoded("", self.encoding, bool(self.guess), has_bad_bytes).doubt(self.path.name)

    def as_read_for(self, draft: str) -> Self:
        """The file in the encoding that a draft of it was made in, going by their words."""
        if self.content.isascii() or self.content.startswith("\ufeff"):
            return self
        telling = (word for word in draft[:_COMPARED].split() if not word.isascii())
        words = list(dict.fromkeys(telling))[:_MOST_COMPARED_WORDS]
        data = self.content[:_COMPARED].encode(self.encoding, _lossless(self.encoding))

        def shared_words(encoding: str) -> int:
            with suppress(UnicodeError):
                return len(set(data.decode(encoding, _lossless(encoding)).split()) & set(words))
            return 0

        best = max([self.encoding, *CHOICES], key=shared_words)
        return self if best == self.encoding else self.open(self.path, best)

    def changed_on_disk(self) -> bool:
        return _stamp(self.path) not in (self.stamp, None)

    def saved(self, text: str) -> Self:
        """Write `text` in this file's manner, and return the file as it then is."""
        is_converted = self.guess not in (None, self.encoding)
        if is_converted and self.stamp and _stamp(self.path) == self.stamp:
            raise FewkeysError(
                f"the encoding of {self.path.name} was a guess, so it must stay as it is: "
                "save under another name, or confirm the encoding with File > Reopen as"
            )
        mark = "\ufeff" if self.content.startswith("\ufeff") else ""
        content = mark + _restore_line_ends(text, self.content.removeprefix(mark))
        try:
            content = content if mark else self._recognisable(content)
            data = content.encode(self.encoding, _lossless(self.encoding))
            if self.path.exists() and not os.access(self.path, os.W_OK):
                raise PermissionError(errno.EACCES, "it is read-only")
            with replacing(self.path) as file:
                file.write(data)
        except UnicodeEncodeError as error:
            raise UnwritableCharacterError(
                f"{self.path.name} is in {title(self.encoding)}, "
                f"which has no “{content[error.start]}”"
            ) from error
        except OSError as error:
            raise FewkeysError(
                f"cannot save {self.path} ({reason(error)}): use Save as, and choose another place"
            ) from error
        guess = None if is_converted else self.guess
        return replace(self, content=content, stamp=_stamp(self.path), guess=guess)

    def _recognisable(self, content: str) -> str:
        """With a byte-order mark, if without one the file would not open as this text."""
        data = content.encode(self.encoding, _lossless(self.encoding))
        try:
            found = _exact_encoding(data, None)[0]
        except NotTextError:
            found = None
        if not self.encoding.startswith("utf"):
            if found is None or found.startswith(_WIDE):
                raise UnwritableCharacterError(
                    f"{self.path.name} is in {title(self.encoding)}, "
                    "in which this would not pass for text"
                )
            return content
        if found and not marked_in(data):
            has_bad_bytes = self.encoding == "utf-8" and _BAD_BYTE.search(content)
            if has_bad_bytes or data.decode(found, "replace") == content:
                return content
        return "\ufeff" + content


def with_newlines(text: str) -> str:
    return text.replace("\r\n", "\n").replace("\r", "\n")


def check_editable(text: str) -> None:
    """Refuse what would make every key slow."""
    if len(text) > LARGEST_FILE:
        raise FewkeysError(f"it has more than {LARGEST_FILE:,} characters")
    if _SPACELESS.search(text):
        raise FewkeysError(f"it has more than {LONGEST_RUN:,} characters in a row with no space")


def _read(path: Path) -> bytes:
    if path.stat().st_size > LARGEST_FILE:
        raise FewkeysError(f"it is larger than {LARGEST_FILE // 1_000_000} MB")
    if not path.is_file():  # reading a pipe or a device may never end
        raise FewkeysError("it is not a file")
    return path.read_bytes()


def _stamp(path: Path) -> Stamp | None:
    try:
        status = path.stat()
    except OSError:
        return None
    return status.st_mtime_ns, status.st_size


def _exact_encoding(data: bytes, chosen: str | None) -> tuple[str, bool]:
    """A codec that leaves the byte-order mark as it is, and whether it is a guess."""
    marked = marked_in(data)
    if chosen and not (marked and chosen.startswith(marked)):
        return chosen, False
    encoding, is_guess = encoding_of(data)
    if encoding in _WIDE:
        return f"{encoding}-{'le' if data.startswith(codecs.BOM_LE) else 'be'}", False
    return "utf-8" if encoding == "ascii" else encoding.removesuffix("-sig"), is_guess


def _lossless(encoding: str) -> str:
    """The error handler under which a damaged character is written back as it was read."""
    return "surrogatepass" if encoding.startswith(_WIDE) else "surrogateescape"


def _restore_line_ends(text: str, original: str) -> str:
    """Lines that were there keep their ends, edited or not. New lines take the commonest."""
    parts = _LINE_END.split(original)
    old_lines, old_ends = parts[::2], parts[1::2]
    kinds = sorted(set(old_ends))
    usual = max(kinds, key=old_ends.count, default=os.linesep)
    if len(kinds) < 2:
        return text.replace("\n", usual)
    old_ends.append(usual)
    lines = text.split("\n")
    ends: list[str] = []
    for _, old_start, old_stop, start, stop in _line_changes(old_lines, lines):
        ends += (old_ends[old_start:old_stop] + [usual] * (stop - start))[: stop - start]
    ends[-1] = ""
    for at in range(1, len(lines)):
        if not lines[at] and (ends[at - 1], ends[at]) == ("\r", "\n"):  # would be read as one
            ends[at] = "\r"
    return "".join(line + end for line, end in zip(lines, ends, strict=True))


def _line_changes(old: list[str], new: list[str]) -> list[tuple[str, int, int, int, int]]:
    """difflib's opcodes. It is slow on repeated lines, so it sees only the part that differs."""
    from difflib import SequenceMatcher

    head, tail = shared_ends(old, new)
    old_stop, stop = len(old) - tail, len(new) - tail
    middle = SequenceMatcher(None, old[head:old_stop], new[head:stop]).get_opcodes()
    return [
        ("equal", 0, head, 0, head),
        *((tag, a + head, b + head, c + head, d + head) for tag, a, b, c, d in middle),
        ("equal", old_stop, len(old), stop, len(new)),
    ]
