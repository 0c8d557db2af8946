"""The one tokenizer, for indexing and for typing.

Text is cut at white space into chunks, and a chunk's tokens depend on nothing outside it. So the
indexer tokenizes each distinct chunk only once, and a keystroke reads only the last few.
"""

from collections.abc import Callable, Iterator
from functools import cache, lru_cache
from typing import TYPE_CHECKING

from fewkeys.text.folding import spelling
from fewkeys.text.languages import ENGLISH, INNER_MARKS, Language

if TYPE_CHECKING:
    from regex import Pattern


def pattern(source: str) -> "Callable[[], Pattern[str]]":
    @cache
    def compiled() -> "Pattern[str]":
        import regex

        return regex.compile(source)

    return compiled


UNKNOWN = "<unk>"  # also stands where an address, a code or an overlong word was left out
START = "<s>"
END = "</s>"
NUMBER = "<num>"
COMMA = ","
COLON = ":"
HYPHEN = "-"
PAUSE = "—"  # a dash, an ellipsis, a semicolon or an opening bracket
MARKERS = (UNKNOWN, START, END, NUMBER, COMMA, COLON, HYPHEN, PAUSE)
"""Tokens that are context and never suggestions. In an index these have the first ids."""

LONGEST_WORD = 48
LONGEST_CHUNK = 400
LINE_ENDS = "\n\r\v\f\x1c\x1d\x1e\x85\u2028\u2029"

OPENERS = "\"'“‘„‚«([{¿¡"
"""Marks that may stand before a word's first letter."""

LETTERS = r"\p{L}[\p{L}\p{M}\u00ad\u200c\u200d]*+"
JOINER = f"['’{INNER_MARKS}]"
WORD = rf"{LETTERS}(?:{JOINER}{LETTERS})*+"
_UNSPACED = r"[\p{Han}\p{Hiragana}\p{Katakana}\p{Thai}\p{Lao}\p{Khmer}\p{Myanmar}]"
_LAST_OF_ADDRESS = r"""(?<![.,;:!?)\]}>"'”’»])"""
_TOKEN = pattern(
    rf"""(?x)
      (?P<initials> (?:\p{{L}}\.){{2,}}+ (?!\w) | \p{{L}} (?:\.\p{{L}})++ (?![\w.@]) )
    | (?P<address> (?: [a-zA-Z]++:// | www\. | [\w.+-]*+@ | \#(?=\w) | [A-Z]:\\ | ^~?/(?=\w)
                     | \p{{L}}[\w-]*+\.(?=\p{{Ll}}) ) .* {_LAST_OF_ADDRESS} )
    | (?P<number> \d++ (?:[.,:/-]\d++)*+ (?:['’]?\p{{L}}{{1,2}})? (?!\w) )
    | (?P<word> (?!{_UNSPACED}) {WORD} (?!\d|_\w) )
    | (?P<code> [\p{{L}}\d] \w*+ )
    | (?P<pause> \.{{2,}} | -{{2,}} | […—–;(] | ^-$ )
    | (?P<stop> [.!?।؟۔։።]++ )
    | (?P<comma> [,،] )
    | (?P<colon> (?<=.): (?![-)(DP/]) )
    | (?P<hyphen> (?<=\w) [-‐‑] )
    """
)
_MARKER_OF = {
    "address": UNKNOWN,
    "code": UNKNOWN,
    "number": NUMBER,
    "pause": PAUSE,
    "stop": END,
    "comma": COMMA,
    "colon": COLON,
    "hyphen": HYPHEN,
}
_BEFORE_A_WORD, _ANY_WORD, _AFTER_A_WORD = OPENERS + "*", "word", "\"'”’)],.;:!?*"
_MARKER_SET = frozenset(MARKERS)


def is_word(token: str) -> bool:
    return token not in _MARKER_SET


def scan(chunk: str, language: Language = ENGLISH) -> Iterator[tuple[str, int, int]]:
    """Each token of a chunk with its start and end. `END` marks where a sentence ends."""
    if len(chunk) > LONGEST_CHUNK:
        yield UNKNOWN, 0, len(chunk)
        return
    for match in _TOKEN().finditer(chunk):
        start, end = match.span()
        token = _MARKER_OF.get(match.lastgroup or "")
        if token is None:
            token = spelling(match[0]) if end - start <= LONGEST_WORD else UNKNOWN
        elif match[0] == "." and _takes_a_dot(chunk[:start].lstrip(OPENERS), language):
            continue
        yield token, start, end


def _takes_a_dot(text: str, language: Language) -> bool:
    if text.isdecimal():
        return language.ordinal_dots and len(text) <= 2
    is_initial = len(text) == 1 and text.isupper() and text != "I"
    return is_initial or text.lower() in language.abbreviations


def chunk_tokens(chunk: str, language: Language = ENGLISH) -> tuple[str, ...]:
    """The tokens of a run of text with no white space in it."""
    if chunk.isascii() and chunk.isalpha() and len(chunk) <= LONGEST_WORD:
        return (chunk,)
    word = chunk.lstrip(_BEFORE_A_WORD).rstrip(_AFTER_A_WORD)
    is_plain = word.isascii() and word.isalpha() and 1 < len(word) < len(chunk) <= LONGEST_WORD
    if is_plain and (key := word.lower()) != "www" and key not in language.abbreviations:
        before, after = _tokens_around(chunk.replace(word, _ANY_WORD), language)
        return (*before, word, *after)
    return tuple([token for token, _, _ in scan(chunk, language)])


@lru_cache(maxsize=1024)
def _tokens_around(chunk: str, language: Language) -> tuple[list[str], list[str]]:
    """The same marks give the same tokens around any plain word, so few need a scan."""
    found = [token for token, _, _ in scan(chunk, language)]
    return found[: found.index(_ANY_WORD)], found[found.index(_ANY_WORD) + 1 :]


_remembered_tokens = lru_cache(maxsize=4096)(chunk_tokens)


def tokens(text: str, language: Language = ENGLISH) -> list[str]:
    """All the tokens of a text, with `END` at each sentence's end and each line break."""
    found: list[str] = []
    for line in (text + " ").splitlines():
        for chunk in line.split():
            found += _remembered_tokens(chunk, language)
        found.append(END)
    found.pop()
    return found


def sentences(text: str, language: Language = ENGLISH) -> Iterator[list[str]]:
    """The tokens of each sentence that has any, without `START` and `END`."""
    sentence: list[str] = []
    for token in [*tokens(text, language), END]:
        if token != END:
            sentence.append(token)
        elif sentence:
            yield sentence
            sentence = []
