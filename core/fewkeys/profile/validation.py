"""What may be added, blocked or made a snippet, and how much of it."""

from collections.abc import Collection, Iterable, Mapping

from fewkeys.errors import FewkeysError
from fewkeys.text.folding import spelling
from fewkeys.text.tokens import LONGEST_CHUNK, LONGEST_WORD, pattern

MOST_CHOSEN_WORDS = 100_000
MOST_SNIPPETS = 1000
LONGEST_SNIPPET = 10_000

_NO_SPACE = r"[^\s\p{Cc}\p{Cs}\ufffd]"
_WORD = pattern(rf"(?=[^\p{{L}}]*\p{{L}})(?!<){_NO_SPACE}{{1,{LONGEST_WORD}}}")
_ABBREVIATION = pattern(rf"{_NO_SPACE}{{1,{LONGEST_WORD}}}")
_NOT_TEXT = pattern(r"[\p{Cs}\0]")


def is_one_word(text: str) -> bool:
    """More may be added than would be learned: `C++`, `e-mail`, `R2D2`."""
    return _WORD().fullmatch(text) is not None


def _stored(text: str) -> str:
    """What is far too long is left as it is: composing a run of accents takes quadratic time."""
    text = text.strip()
    return text if len(text) > LONGEST_CHUNK else spelling(text)


def checked_words(words: Iterable[str], present: Collection[str], how: str) -> list[str]:
    """The words as they are stored, if all can be."""
    checked = [_stored(word) for word in words]
    for word in checked:
        if not is_one_word(word):
            raise FewkeysError(
                f"{word[:60]!r} cannot be {how}: a word has a letter, no space, "
                f"and at most {LONGEST_WORD} characters"
            )
    if len(present) + len({word for word in checked if word not in present}) > MOST_CHOSEN_WORDS:
        raise FewkeysError(
            f"at most {MOST_CHOSEN_WORDS:,} words can be {how}: build an index from a longer list"
        )
    return checked


def checked_snippets(snippets: Mapping[str, str], present: Mapping[str, str]) -> dict[str, str]:
    """The abbreviations and texts as they are stored, if all can be."""
    checked = {}
    for abbreviation, text in snippets.items():
        if not _ABBREVIATION().fullmatch(abbreviation := _stored(abbreviation)):
            raise FewkeysError(
                f"{abbreviation[:60]!r} cannot be an abbreviation: "
                f"use 1 to {LONGEST_WORD} characters and no space"
            )
        if not text.strip() or len(text) > LONGEST_SNIPPET or _NOT_TEXT().search(text):
            raise FewkeysError(
                f"the snippet {abbreviation!r} needs a text of 1 to {LONGEST_SNIPPET:,} characters"
            )
        checked[abbreviation] = text.replace("\r\n", "\n")
    if len(checked.keys() | present.keys()) > MOST_SNIPPETS:
        raise FewkeysError(f"there can be at most {MOST_SNIPPETS:,} snippets: remove some first")
    return checked
