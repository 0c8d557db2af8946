"""What the cursor is in: the word being written, and the tokens that lead up to it."""

from functools import lru_cache
from typing import TYPE_CHECKING, NamedTuple

from fewkeys.text.casing import Shape, is_shouting, typed_shape
from fewkeys.text.folding import fold, spelling, without_possessive
from fewkeys.text.languages import Language
from fewkeys.text.tokens import (
    END,
    JOINER,
    LONGEST_CHUNK,
    LONGEST_WORD,
    NUMBER,
    START,
    UNKNOWN,
    WORD,
    pattern,
    scan,
    tokens,
)

if TYPE_CHECKING:
    from regex import Pattern

HISTORY = 4  # tokens: enough for a 5-gram
_REACH = 2 * LONGEST_CHUNK  # characters read before the cursor
_WORD_AT_END = pattern(rf"(?:(?P<quote>['‘])|(?<![\p{{L}}\p{{M}}]))(?P<word>{WORD}{JOINER}?)$")
_REST_OF_WORD = pattern(rf"\p{{M}}*(?:{JOINER}?{WORD})?")
_NOT_SPACE = pattern(r"\S*")


class Cursor(NamedTuple):
    start: int
    """Where the word being written starts, or would start."""
    typed: str
    """Its letters before the cursor."""
    rest: str
    """The letters that touch the cursor on its other side, if `typed` has any. Without `'s`."""
    chunk: str
    """Everything between the last white space and the cursor."""
    history: tuple[str, ...]
    is_prose: bool
    """False in an address, a number or a code, which a picked word would damage."""
    key: str
    """`typed`, folded."""
    shape: Shape
    language: Language

    @property
    def position(self) -> int:
        return self.start + len(self.typed)

    @property
    def opens_sentence(self) -> bool:
        return self.history[-1] == START


def read_cursor(text: str, position: int, language: Language) -> Cursor:
    """Read a bounded stretch around `position`, so that a long text costs no more."""
    before = text[max(0, position - _REACH) : position]
    chunks = before.rsplit(None, HISTORY + 1)
    line = before[len(chunks.pop(0)) :] if len(chunks) > HISTORY + 1 else before
    if not line.isprintable():  # it may hold a line break
        line = (line + " ").splitlines()[-1][:-1]
        chunks = line.split()
    chunk = chunks.pop() if line and not line[-1].isspace() else ""
    touching = _touching(text, position)
    is_plain = not chunk or (chunk.isascii() and chunk.isalpha() and len(chunk) <= LONGEST_WORD)
    if is_plain and not touching:
        typed, rest, is_prose = chunk, "", True
    else:
        typed = _word_at_end(chunk, language)
        rest = without_possessive(_leading(_REST_OF_WORD(), touching)) if typed else ""
        is_prose = _is_prose(chunk + touching, len(chunk), typed, language)
    chunks.append(chunk[: len(chunk) - len(typed)])
    history = _history(" ".join(chunks), language)
    key, shape = fold(spelling(typed)), typed_shape(typed, history)
    if shape != "lower" and is_shouting(before[: len(before) - len(typed)], typed, history):
        shape = "shouted"
    return Cursor(
        position - len(typed), typed, rest, chunk, history, is_prose, key, shape, language
    )


@lru_cache(maxsize=2)  # it is the same for every letter of a word
def _history(text: str, language: Language) -> tuple[str, ...]:
    history = [END, *tokens(text, language)][-HISTORY:]
    while END in history:
        history[: history.index(END) + 1] = [START]
    return tuple(history)


def _touching(text: str, position: int) -> str:
    after = text[position : position + LONGEST_CHUNK + 1]
    return after and _leading(_NOT_SPACE(), after)


def _leading(expected: "Pattern[str]", text: str) -> str:
    match = expected.match(text)
    return match[0] if match else ""


def _word_at_end(chunk: str, language: Language) -> str:
    match = _WORD_AT_END().search(chunk[-2 * LONGEST_WORD :])
    if not match or (chunk[-1] in "'’" and (match["quote"] or _is_plural(match["word"], language))):
        return ""  # a closing quote ends the word, as does the apostrophe of "parents'"
    return match["word"]


def _is_plural(word: str, language: Language) -> bool:
    return word[-2] in "sS" and not language.elision(spelling(word))


def _is_prose(chunk: str, offset: int, typed: str, language: Language) -> bool:
    if not typed and 0 < offset == len(chunk) and chunk.endswith(("@", "#", ":/", "://", "www.")):
        return False
    for token, start, end in scan(chunk, language):
        if start < offset <= end:
            is_dotted = "." in token and (bool(typed) or offset < end)  # e.g., U.S.
            return not is_dotted and token not in (UNKNOWN, NUMBER)
    return True
