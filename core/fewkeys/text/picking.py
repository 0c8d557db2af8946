"""The edits around a suggestion: picking it, and the keys after its automatic space."""

import re

from fewkeys.text.cursor import Cursor
from fewkeys.text.edits import Edit
from fewkeys.text.folding import without_possessive
from fewkeys.text.languages import ENGLISH, SPACED_MARKS, Language
from fewkeys.text.tokens import OPENERS

_CLOSERS = frozenset(".,;:!?…)]}”’»%।،؟")
_OPENERS = frozenset(OPENERS) - set("\"'")  # straight quotes close too
_JOINERS = frozenset("-‐‑–—/\\'_")
_DASHES = "-–—"
_BEFORE_SPACE = _CLOSERS - set("’") | set('"“')
_AMBIGUOUS = frozenset(_DASHES + "'’")  # they may belong to this word, or begin the next
_ENDINGS = ("s", "S", "d", "m", "t", "ll", "re", "ve")
_AFTER_APOSTROPHE = re.compile(r"(?<=\w)['’][A-Za-z]{0,2}$")
_MOUTHS = frozenset(")(DP-/|")
_LETTER_FACE = re.compile(r" ([:;])([DP])$")
_STOPS = frozenset(".?!")
_AFTER_OFFERED_STOP = re.compile(r"(?<![\w.])(?!etc\.)[\w'’]+[.?!] $")
_FILE_ENDINGS = "pdf txt docx odt rtf xls ppt csv jpg jpeg png html mp3 mp4".split()
_WORDLIKE_ENDINGS = "com co org net gov edu nhs ac io doc gif zip md py".split()
_LONGEST_ENDING = 4
_AFTER_STOP = re.compile(r"\w\. ([A-Za-z]+)$")
_LONGEST_PENDING = 4
_BEFORE_MARK = re.compile(r"\w([ \u00a0\u202f]?)[?!](?!\w)")
_EMPHASIS = "*_"
_OPEN_EMPHASIS = re.compile(r"(?<!\S)\*+\w[^*]*$")
_PARAGRAPH_REACH = 2000


def pick_edit(
    text: str, cursor: Cursor, pick: str, *, replaces_rest: bool, automatic_space: bool
) -> Edit:
    """Write `pick` in place of the word at the cursor, with the spaces that it needs.

    `replaces_rest` says whether the letters after the cursor are this word's or the next one's.
    """
    start, end = cursor.start, cursor.position
    if replaces_rest:
        end += len(cursor.rest)
        if text[end : end + 2] in ("'s", "’s") and pick != without_possessive(pick):
            end += 2  # or it would have two
    if cursor.chunk and not cursor.typed and not _leads_into_word(text, start, cursor.chunk):
        pick = " " + pick
    following = text[end : end + 1]
    if following in (" ", "\u00a0"):  # step over the space that is there
        return Edit(start, end + 1, pick + following) if automatic_space else Edit(start, end, pick)
    if following and _hugs_last_word(text, end, following):
        return Edit(start, end, pick)
    if following.strip():  # the next word: this space must stay, whatever is typed
        return Edit(start, end, pick + " ")
    return Edit(start, end, pick + " ", True) if automatic_space else Edit(start, end, pick)


def typing_edit(text: str, position: int, key: str, language: Language = ENGLISH) -> Edit | None:
    """What a key does after an edit with `automatic_space`, if anything but insert itself."""
    if text[position - 1] != " ":
        return _return_space(text, position, key)
    if key == " ":
        return Edit(position, position, "")  # typed out of habit: now the space is the typist's
    if key in _STOPS and _AFTER_OFFERED_STOP.search(
        text, max(position - _PARAGRAPH_REACH, 0), position
    ):
        return Edit(position - 2, position, key, True)  # the typist's mark, and not both
    if space := _space_before(text, position, key, language):
        return Edit(position - 1, position, space + key, True)
    if key == "\n" or _hugs_last_word(text, position, key):
        return Edit(position - 1, position, key, key in _BEFORE_SPACE or key in _AMBIGUOUS)
    return None


def _space_before(text: str, position: int, mark: str, language: Language) -> str:
    """The space that a mark such as `?` takes: as in the text so far, or else in its language."""
    if mark not in SPACED_MARKS:
        return ""
    spaces = _BEFORE_MARK.findall(text, max(position - _PARAGRAPH_REACH, 0), position)
    usual = " " if mark in language.spaced_marks else ""
    is_evidence = language.spaced_marks or mark in "?!"
    return max([usual, *reversed(spaces)], key=spaces.count) if is_evidence else usual


def _return_space(text: str, position: int, key: str) -> Edit | None:
    """A mark has taken the automatic space's place, and the next keys show where that belongs."""
    recent = text[max(position - _LONGEST_PENDING, 0) : position]
    if ending := _AFTER_STOP.search(text, max(position - _LONGEST_ENDING - 3, 0), position):
        return _after_stop(position, ending[1].lower(), key)
    if pending := _AFTER_APOSTROPHE.search(recent):
        return _after_apostrophe(position, pending[0], key)
    if face := _LETTER_FACE.search(recent):  # with a letter after it, it was no face
        return Edit(position - 3, position, f"{face[1]} {face[2]}{key}") if key.isalpha() else None
    mark = recent[-1]
    if mark in ":;" and key in _MOUTHS:
        return Edit(position - 1, position, f" {mark}{key}", key.isalpha())
    if (
        mark in _DASHES
    ):  # with a space after it, it was no hyphen; nor with a digit, but in COVID-19
        if key.isdigit() and not recent[-3:-1].isupper():
            return Edit(position - 1, position, f" {mark}{key}")
        return Edit(position - 1, position, f" {mark} ") if key == " " else None
    if _hugs_last_word(text, position, key):
        return Edit(position, position, key, True) if key in _BEFORE_SPACE else None
    if mark == "." and key.isdigit():
        return None
    if mark == "." and key.islower():
        return Edit(position, position, " " + key, True)
    begins_word = key.isalnum() or key in _OPENERS or key == '"'
    return Edit(position, position, " " + key) if begins_word else None


def _after_stop(position: int, letters: str, key: str) -> Edit | None:
    """A sentence has begun, unless its first word proves to end a file's name or an address."""
    stop = position - len(letters) - 2
    if letters + key in _FILE_ENDINGS or (letters in _WORDLIKE_ENDINGS and key in " ./,\n"):
        return Edit(stop, position, f".{letters}{key}")
    may_be_one = any(each.startswith(letters + key) for each in _FILE_ENDINGS + _WORDLIKE_ENDINGS)
    return Edit(position, position, key, True) if may_be_one else None


def _after_apostrophe(position: int, pending: str, key: str) -> Edit | None:
    """It stays with the word for as long as what follows could be an ending such as 's or 'll."""
    if not key.isalnum():
        return None
    if any(ending.startswith(pending[1:] + key) for ending in _ENDINGS):
        return Edit(position, position, key, True)
    return Edit(position - len(pending), position, f" {pending}{key}")


def _hugs_last_word(text: str, position: int, mark: str) -> bool:
    return mark in _CLOSERS or mark in _JOINERS or _closes_pair(text, position, mark)


def _leads_into_word(text: str, position: int, chunk: str) -> bool:
    mark = chunk[-1]
    if mark in '"“':
        return not _closes_pair(text, position - 1, mark)
    if mark in "'" + _EMPHASIS:
        return not any(map(str.isalnum, chunk))
    return mark in _OPENERS or (mark in _JOINERS and chunk.strip(_DASHES) != "")


def _closes_pair(text: str, position: int, mark: str) -> bool:
    """Whether a mark that can open or close a quotation or emphasis would close one here."""
    if mark not in ('"', "“", "*"):
        return False
    paragraph = text[max(0, position - _PARAGRAPH_REACH) : position].rpartition("\n")[2]
    if mark == "*":
        return bool(_OPEN_EMPHASIS.search(paragraph))
    if mark == "“":  # it closes a German „
        return paragraph.count("„") > paragraph.count("“")
    return paragraph.count('"') % 2 == 1
