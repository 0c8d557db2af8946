"""What must never be learned: passwords, keys, card numbers and addresses.

The tokenizer already leaves out numbers, codes with digits, and web and e-mail addresses. These are
the secrets that it would take for words. A word wrongly held back can still be added.
"""

from collections.abc import Iterator

from fewkeys.spelling.lexicon import Lexicon
from fewkeys.text.tokens import WORD, pattern

_LABEL = (
    r"pass ?(?:words?|codes?|phrases?)|passwd|pwd?|pin|(?:api|secret|private|access|licen[cs]e"
    r"|product|recovery|wi-?fi)[ _-]?(?:key|code|token)|(?:seed|recovery) (?:phrase|words)"
    r"|passwort|kennwort|mot de passe|contraseña|salasana|пароль"
)
_STREET = (
    "Street|St|Road|Rd|Avenue|Ave|Lane|Ln|Drive|Dr|Boulevard|Blvd|Court|Ct|Way|Place|Pl|Close"
    "|Crescent|Terrace|Square|Gardens|Highway|Parkway"
)
_ANNOUNCED = pattern(
    rf"(?i)\b(?:{_LABEL})\b(?:(?: \S+){{0,4}}? (?:is|was|to|ist|est|es)\b:?|(?: \S+){{0,2}}? ?[:=])"
    r"\s*+(?P<secret>\S+(?:(?<![.,;!?]) \S+){0,23})"
)
_LABELLED = pattern(rf"(?i)\b(?:{_LABEL}|token|secret|login)\b\W+(\S+)")
_POSTAL = pattern(
    rf"\b\d{{1,5}}[A-Za-z]?,? (?:(?:\p{{Lu}}[\w'’.]*+ ){{1,3}}(?:{_STREET})"
    r"|(?:[\w'’]++ ){1,2}(?:street|road|avenue|lane|rd|ave))\b"
    r"|\b\p{Lu}[\w-]+(?:straße|strasse|str\.|weg|gasse|katu|straat) \d"
)
_PLAIN = pattern(
    rf"""(?x) [\p{{P}}<>`]*+ (?: \d{{1,3}}- )?
        {WORD} (?: (?: [-‐‑/—–…,.] | -- | \.\.\. ) {WORD} ){{0,2}}
        (?![@#%&\\]) [^\w$^+=|~]*+"""
)
_JUMBLED = pattern(
    r"\p{Ll}\p{Lu}.*\p{Ll}\p{Lu}(?!\p{Ll}{2}|\p{Lu}*$)|(?:\p{Lu}+\p{Ll}{1,2}(?=\p{Lu})){2}"
    r"|(?i:[b-df-hj-np-tv-xz]{7})|.{31}"
)
_WORDS = pattern(WORD)


class Secrets:
    def __init__(self, lexicon: Lexicon) -> None:
        self._knows = lexicon.knows

    def spans(self, text: str) -> Iterator[tuple[int, int]]:
        """The stretches that the words around them show to be secrets."""
        for match in _ANNOUNCED().finditer(text):
            yield match.span("secret")
        for match in _LABELLED().finditer(text):
            if not all(map(self._knows, _WORDS().findall(match[1]))):
                yield match.span(1)
        for match in _POSTAL().finditer(text):
            yield match.span()

    def has_the_shape(self, chunk: str) -> bool:
        """Whether a run of text with no white space in it looks like a password or a key."""
        words = _WORDS().findall(chunk)
        if words and not _PLAIN().fullmatch(chunk):
            return True
        unknown = [word for word in words if not self._knows(word)]
        return bool(unknown) and (len(words) > 2 or any(map(_JUMBLED().search, unknown)))
