"""Lists of words, as people type them and as spelling checkers and keyboards export them."""

import csv
import io
import json
import re
from collections.abc import Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path, PurePath
from typing import Any

from fewkeys.errors import FewkeysError
from fewkeys.profile import validation
from fewkeys.storage.decoding import Decoded, decode
from fewkeys.storage.encodings import labelled
from fewkeys.text.folding import spelling
from fewkeys.text.tokens import LONGEST_WORD

LARGEST_FILE = 64 * 2**20

_MOST_LINES = 10 * validation.MOST_CHOSEN_WORDS
_MOST_CELLS = 20 * validation.MOST_CHOSEN_WORDS
_LONGEST_ENTRY = 4  # words
_NOT_A_LIST = (
    f"it is not a list of at most {validation.MOST_CHOSEN_WORDS:,} words, one a line; "
    "to learn from running text, build an index of it"
)
_MISSPELLINGS = (
    "it lists words to avoid, not words to learn; block any of them that Fewkeys suggests"
)

_ASPELL_ENCODING = re.compile(rb"personal_ws-\S+ \S+ \d+ ([-\w]+)")
_HUNSPELL_ENCODING = re.compile(rb"^SET[ \t]+(?:microsoft-)?([-\w]+)", re.MULTILINE)
_HUNSPELL_AFFIXES = re.compile(r"^(?:[PS]FX \S+ [YN] \d|SET (?:UTF|ISO))", re.MULTILINE)
_HUNSPELL_ANNOTATIONS = re.compile(r"(?<!\\)/.*|\t.*|(?<! ) ++(?:\w\w:|#).*")
_FLAGS = re.compile(r"(?<=[^\W\dA-Z])/[A-Z]+$")
_HYPHENATION = re.compile(r"=|\[[^\[\]]*\]")
_NOT_AN_ENTRY = re.compile(r"#|```|personal_ws-|checksum_v1 = |sep=.$|\*\S|\S+/!$")
_NUMBERED = re.compile(r"^(\d+[.)]|[-*•])\s+")
_SEPARATORS = re.compile(r"[,;\t]")
_MARKUP = re.compile(r"[=<>{}\[\]|\\\x01-\x08\x0e-\x1f]|\w:(?:\s|$)|\w\(")
_LANGUAGE = r"[a-z]{2,3}[-_][A-Z]{2}$"
_NO_WORD = re.compile(rf"[#@]|.+@.+\.|\w+://|{_LANGUAGE}")
_WORD_HEADINGS = ("word", "words", "term", "terms", "phrase")
_MOST_TITLE_LINES = 6
_GBOARD, _GBOARD_HEADINGS = "# Gboard Dictionary", "# Gboard Dictionary format:"
_PADDING = re.compile(r"(?<!\0)\0++(?=[,;\t\n])|\x1a")


@dataclass
class Entries:
    words: dict[str, None] = field(default_factory=dict)
    snippets: dict[str, str] = field(default_factory=dict)
    skipped: int = 0

    def add(self, entry: str) -> None:
        """Take a word, or the words of a short name."""
        if len(entry.split(maxsplit=_LONGEST_ENTRY)) > _LONGEST_ENTRY:
            self.skipped += 1
            return
        items = [item.strip('"“”(),;*\ufeff\u200b') for item in entry.split()]
        found = [
            spelling(item)
            for item in items
            if validation.is_one_word(item) and not (_NO_WORD.match(item) or _MARKUP.search(item))
        ]
        self.words.update(dict.fromkeys(found))
        self.skipped += any(items) and not found
        if len(self.words) > validation.MOST_CHOSEN_WORDS:
            raise FewkeysError(_NOT_A_LIST)

    def add_shortcut(self, shortcut: str, text: str) -> None:
        if not shortcut.strip():
            self.add(text)
        elif len(shortcut.split()) == 1 and text.strip():
            self.snippets[shortcut] = text
        else:
            self.skipped += 1


def contents(path: Path) -> bytes:
    """A file's bytes or, as keyboards export a zip, those of the list that is in it."""
    with path.open("rb") as file:
        data = file.read(LARGEST_FILE + 1)
    _check_size(len(data))
    return _unzipped(data) if data.startswith(b"PK\3\4") else data


def _check_size(size: int) -> None:
    if size > LARGEST_FILE:
        raise FewkeysError(f"it is larger than {LARGEST_FILE >> 20} MB; give a shorter list")


def _unzipped(data: bytes) -> bytes:
    from fewkeys.indexing.reading.unpacking import OverLimitError, open_zip

    try:
        with open_zip(io.BytesIO(data)) as archive:
            members = [
                member
                for member in archive.infolist()
                if not (member.is_dir() or PurePath(member.filename).name.startswith("."))
            ]
            if len(members) != 1:
                raise FewkeysError("it is a document or an archive; give a list of words by itself")
            _check_size(members[0].file_size)
            return archive.read(members[0])
    except (FewkeysError, OverLimitError) as error:
        raise FewkeysError(str(error)) from error
    except Exception as error:  # each method of compression has its own kinds
        raise FewkeysError("it is damaged or locked; unpack it yourself") from error


def text_of(data: bytes, path: Path, chosen: str | None) -> Decoded:
    """Aspell declares the encoding in a list's title, and Hunspell in the .aff beside it."""
    match = _ASPELL_ENCODING.match(data)
    if path.suffix == ".dic" and (affixes := path.with_suffix(".aff")).is_file():
        match = _HUNSPELL_ENCODING.search(contents(affixes))
    return decode(data, chosen, labelled(match[1].decode()) if match else None)


def guessed_encoding(path: Path) -> str | None:
    """The guess that importing a file would rest on, if any."""
    with suppress(OSError, FewkeysError):  # the import will tell of it
        data = contents(path)
        if not is_property_list(data) and (decoded := text_of(data, path, None)).is_guess:
            return decoded.encoding
    return None


def is_property_list(data: bytes) -> bool:
    return data.startswith(b"bplist0") or (data.startswith(b"<?xml") and b"<plist" in data[:400])


def text_replacements(data: bytes) -> Entries:
    """Those of macOS and iOS."""
    import plistlib

    try:
        rows = [(row["shortcut"], row["phrase"]) for row in plistlib.loads(data)]
        if not all(isinstance(cell, str) for row in rows for cell in row):
            raise TypeError
    except Exception as error:  # damage shows as many kinds
        raise FewkeysError(
            "it is not a list of text replacements; drag those out of System Settings"
        ) from error
    _check_size(sum(len(cell) for row in rows for cell in row))  # rows may share one long text
    entries = Entries()
    for shortcut, phrase in rows:
        entries.add_shortcut(shortcut, phrase)
    return entries


def parse(text: str, name: str) -> Entries:
    if text.startswith(("{", "[")):
        return _entries(_json_terms(text))
    text = _PADDING.sub("", text).replace("\0", "\n")  # old Macs part words with NUL
    if text.count("\n") > _MOST_LINES or sum(map(text.count, ",;\t")) > _MOST_CELLS:
        raise FewkeysError(_NOT_A_LIST)
    if text.startswith("personal_repl-") or name.startswith("ExcludeDictionary"):
        raise FewkeysError(_MISSPELLINGS)
    if _HUNSPELL_AFFIXES.search(text):
        raise FewkeysError("it holds Hunspell's rules; give the .dic file that goes with it")
    lines = [line for line in dict.fromkeys(text.split("\n")) if line.strip()]
    if text.startswith("OOoUserDict"):
        return _entries(_libreoffice(lines))
    if lines and lines[0].strip().isdecimal() and (name.endswith(".dic") or "/" in text):
        stems = [_HUNSPELL_ANNOTATIONS.sub("", line).replace("\\/", "/") for line in lines[1:]]
        return _entries(_cells(stems))
    return _table(lines) or _entries(_cells(lines))


def _entries(found: Iterable[str]) -> Entries:
    entries = Entries()
    for entry in found:
        entries.add(entry)
    return entries


def _json_terms(text: str) -> list[str]:
    """SwiftKey's export, or a bare array."""
    try:
        found = json.loads(text)
    except (ValueError, RecursionError):
        found = None
    terms = found.get("terms", found.get("words")) if isinstance(found, dict) else found
    if not isinstance(terms, list) or len(terms) > _MOST_LINES:
        raise FewkeysError(_NOT_A_LIST)
    if not all(isinstance(term, str) and len(term.split()) <= _LONGEST_ENTRY for term in terms):
        raise FewkeysError(_NOT_A_LIST)
    return terms


def _table(lines: list[str]) -> Entries | None:
    """The column that is headed "word", with any shortcuts. Gboard's export is such a table."""
    lines = [line for line in lines if not line.startswith("```")]
    is_gboard = any(_GBOARD in line for line in lines[:_MOST_TITLE_LINES])
    if is_gboard and not any(_GBOARD_HEADINGS in line for line in lines[:_MOST_TITLE_LINES]):
        lines.insert(0, "shortcut\tword")
    for at, line in enumerate(lines[:_MOST_TITLE_LINES]):
        delimiter = max("\t;,", key=line.count)
        cells = line.replace(_GBOARD_HEADINGS, "").lower().split(delimiter, 99)
        headings = [cell.strip(' "') for cell in cells]
        column = next((n for n, each in enumerate(headings) if each in _WORD_HEADINGS), None)
        # In a list with commas, "word" may be just one of the words.
        is_heading = f"{delimiter} " not in line and (len(cells) > 1 or not at)
        if column is not None and is_heading and len(cells) < 20:
            quoting: Any = csv.QUOTE_NONE if is_gboard and '"' not in line else csv.QUOTE_MINIMAL
            rows = csv.reader(lines[at + 1 :], delimiter=delimiter, quoting=quoting)
            try:
                return _table_entries(list(rows), headings, column)
            except csv.Error as error:
                raise FewkeysError(_NOT_A_LIST) from error
    if is_gboard:
        raise FewkeysError("it has no column of words; export it again")
    return None


def _table_entries(rows: list[list[str]], headings: list[str], column: int) -> Entries:
    entries = Entries()
    if len(headings) > 1 and rows and rows[-1][0].strip().lower() == "total":
        rows.pop()
    for row in rows:
        cells = dict(zip(headings, map(str.strip, row), strict=False))
        shortcut, text = cells.get("shortcut", ""), cells.get(headings[column], "")
        if len(row) <= column or re.match(_LANGUAGE, text):  # an editor trimmed its first tab
            shortcut, text = "", row[0]
        if not row[0].startswith("# "):
            entries.add_shortcut(shortcut, text)
    return entries


def _libreoffice(lines: list[str]) -> list[str]:
    lines = [line.strip() for line in lines]
    if "---" not in lines:
        raise FewkeysError("it is cut short; copy it again")
    end = lines.index("---")
    if "type: negative" in lines[:end]:
        raise FewkeysError(_MISSPELLINGS)
    words = (line.partition("==")[0] for line in lines[end + 1 :] if not line.startswith("#"))
    return [_HYPHENATION.sub("", word) for word in words]


def _cells(lines: list[str]) -> Iterator[str]:
    rows: list[list[str]] = []
    for line in lines:
        if (entry := line.strip()) and not _NOT_AN_ENTRY.match(entry):
            if _MARKUP.search(entry) and (rows or not entry.endswith(":")):
                raise FewkeysError(
                    f"{entry[:40]!r} is no word; give a list of words alone, one a line"
                )
            if not entry.endswith(":"):  # a title
                cells = _SEPARATORS.split(_NUMBERED.sub("", entry), _MOST_LINES)
                rows.append([_FLAGS.sub("", cell.strip(' "')) for cell in cells])
    for row in _without_headings(rows):
        for cell in row:
            count = len(cell.split(maxsplit=_LONGEST_ENTRY))
            is_sentence = count > 2 and cell.endswith((".", "!", "?"))
            if count > _LONGEST_ENTRY or is_sentence or (count == 1 and _is_encoded(cell)):
                raise FewkeysError(_NOT_A_LIST)
            yield cell


def _is_encoded(cell: str) -> bool:
    return len(cell) >= LONGEST_WORD and cell.isascii() and not (cell.isalpha() or "://" in cell)


def _without_headings(rows: list[list[str]]) -> list[list[str]]:
    """A row of words is one of headings if numbers stand below one of them."""
    for at, row in enumerate(rows[:3]):
        below = rows[at + 1 :]
        if not below or any(len(each) != len(row) for each in below[:20]):
            continue
        numeric = [not any(_has_letters(each[n]) for each in below[:20]) for n in range(len(row))]
        if len(row) > 1 and any(numeric) and all(map(_has_letters, row)):
            if numeric.count(False) > 1:
                raise FewkeysError("it is a table; head its column of words “word”")
            return below
    return rows


def _has_letters(cell: str) -> bool:
    return any(map(str.isalpha, cell))
