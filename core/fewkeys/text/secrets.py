"""Finding the stretches of a text that may hold a password, a PIN or the like.

No sentence shapes are listed. A sentence that speaks of a secret is left out whole, with the next
one and with the lines that it introduces. So is anything that looks like a password by itself.
"""

import re
from collections.abc import Iterable, Iterator, Sequence
from enum import IntEnum
from functools import cache, lru_cache
from string import ascii_lowercase
from typing import Protocol

from fewkeys.text.folding import fold
from fewkeys.text.tokens import END, LONGEST_CHUNK, chunk_tokens, pattern

LINE_END = "\n"
REACH = 4000
"""Characters before or after a place within which a label can make it secret."""

_LABELS = frozenset(
    "password passcode passphrase passkey passwd pword pswd pwd pw pin otp totp cvv cvc keycode "
    "credentials login logon username "
    "passwort kennwort zugangscode geheimzahl mdp contrasena senha wachtwoord "
    "salasana losenord haslo sifre пароль пароля паролем пин".split()
)
# One of the first words, then one of the second.
_TWO_WORD_LABELS = {
    "pass": "word code phrase key",
    "access entry entrance door gate alarm safe lock unlock locker padlock keypad wifi login "
    "verification confirmation authentication activation reset backup time factor sort": "code",
    "recovery": "phrase word code key seed",
    "seed backup wallet": "phrase word",
    "memorable": "word information info name place date answer phrase",
    "security": "answer question code word number phrase key",
    "secret": "word answer question code phrase key number",
    "api access private licence license product network wifi encryption": "key token",
    "safe code": "word",
    "maiden": "name",
    "card": "number",
    "key kee": "safe code box",
    "log logs logged logging sign signed": "in into",
    "de": "passe",
}
_HINTS = frozenset("wifi ssid router code token secret combination".split())
_HINTS_AT_A_NUMBER = _HINTS | {"alarm", "safe", "lock", "padlock", "keypad", "door", "gate", "pin"}
_BEFORE_ANOTHER_PIN = frozenset("a safety rolling drawing hair bobby".split())
_AFTER_ANOTHER_PIN = frozenset("the it them this up down".split())
_LABELS_BEFORE_A_COLON = _HINTS | {"key", "pass", "user"}
_NOT_LABELS = {"passport", "passports", "route", "routes", "roster", "predict", "produce"}
_SHORTEST_MISSPELT = 5
_SHORTEST_PASSWORD = 8  # with no label

_MOST_CHUNKS = 300  # in one sentence, or in the lines that one introduces
_SHORT_LINE = 4  # chunks. A longer line that ends as a sentence does is prose, and no list's item.
_LOOK_ALIKE_DIGITS = str.maketrans("@4305$", "aaeoss", ".-/_*")
_LIKE_SOUNDS = str.maketrans("kzy", "csi")
_DOUBLED = re.compile(r"(.)(?=\1)")
_VOWELS = str.maketrans("", "", "aeiou")
_LETTERS = re.compile(r"[^\W\d_]+")
_ENCLOSING = "\"'“”‘’«»()[]{}<>.,;:!?*"

_CHUNKS = re.compile(r"\S+|\n")
_CARD_NUMBER = re.compile(r"(?<!\d)(?:\d{4}[ -]?){3}\d{3,7}(?!\d)")
_SENTENCE = re.compile(r"[^.!?\n]+")
_CODE_NUMBER = re.compile(r"(?<![\w£$€,:/-])[A-Z]?\d{4,8}[A-Z#*]?(?![\w/-])")
_PASSWORD_SHAPE = pattern(
    r"""(?x) (?! .*(?: ^www\. | @[\w.-]+\.\w ) )  # no address
    (?: .* \p{Ll}\p{Lu} .* \p{Ll}\p{Lu} (?! \p{Ll}{2} | \p{Lu}*$ )  # jumbled case
      | .* (?: \p{Lu}+ \p{Ll}{1,2} (?=\p{Lu}) ){2}
      | (?= .*\p{Ll}{2} ) .* [\p{L}\d] [$\#@!%^&*+=]+ [\p{L}\d]  # a symbol inside
      | (?= [\p{L}\d]+$ ) (?= .*\p{Ll} ) (?= .*\p{Lu} ) .* \d  # both cases, and a digit
      | \p{L}{4,} (?: - \p{L}{4,} ){3,} $  # a passphrase
      | (?i: [b-df-hj-np-tv-xz]{8} )
    )"""
)
_CONSONANTS = re.compile("[b-df-hj-np-tv-xz]{8}")
_GLUED_WORDS = pattern(r"\p{L}\p{Ll}{3,}(?:\p{Lu}\p{Ll}{2,})+")  # but not MacDonald


class Chunks(Protocol):
    """A text's runs of characters between white space, with `LINE_END` for each line end."""

    def __len__(self) -> int: ...

    def __getitem__(self, at: int, /) -> str: ...


class Sign(IntEnum):
    """What one chunk may show. Any but `NONE` calls for a look at its neighbours."""

    NONE = 0
    FIRST_WORD = 1
    GLUED_WORDS = 2
    SHAPE = 3
    LABEL = 4


def sign(chunk: str) -> Sign:
    """For a run of text with no white space in it."""
    if len(chunk) > LONGEST_CHUNK or "://" in chunk:
        return Sign.NONE
    inner = chunk.strip(_ENCLOSING)
    if inner.isalpha() and (inner.istitle() or inner.islower()):  # most are, and recur
        return _plain_sign(inner.lower())
    return _sign_of(_words(chunk), inner)


@lru_cache(maxsize=1 << 17)
def _plain_sign(word: str) -> Sign:
    return _sign_of([_meant(fold(word))], word if _CONSONANTS.match(word) else "")


def _sign_of(words: Sequence[str], inner: str) -> Sign:
    if not _LABELS.isdisjoint(words):
        return Sign.LABEL
    may_begin_label = not _first_words().isdisjoint(words)
    if may_begin_label and any(map(_is_pair, words, words[1:])):
        return Sign.LABEL
    if len(inner) >= _SHORTEST_PASSWORD:
        if _PASSWORD_SHAPE().match(inner):
            return Sign.SHAPE
        if _GLUED_WORDS().fullmatch(inner):
            return Sign.GLUED_WORDS
    return Sign.FIRST_WORD if may_begin_label else Sign.NONE


def secret_runs(chunks: Chunks, signs: Iterable[tuple[int, int]]) -> Iterator[tuple[int, int]]:
    """The ranges of chunks to leave out, given those with a sign."""
    done = 0
    for at, its_sign in signs:
        if at < done - _MOST_CHUNKS // 2:  # or a text full of labels would be read again for each
            continue
        chunk, after = chunks[at], chunks[at + 1] if at + 1 < len(chunks) else ""
        if chunk.rstrip(".,") == "pin" and _is_another_pin(
            chunks[at - 1] if at else "", chunk, after
        ):
            continue
        if its_sign == Sign.LABEL or _is_label_in_context(chunk, after):
            start, stop = _sentence_start(chunks, at, done), _secret_end(chunks, at)
        elif its_sign == Sign.SHAPE or (its_sign == Sign.GLUED_WORDS and _is_alone(chunks, at)):
            start, stop = at, at + 1
        else:
            continue
        if stop > done:
            yield max(start, done), stop
            done = stop


def secret_spans(text: str) -> list[tuple[int, int]]:
    """Where a text may hold secrets, in order. None overlap."""
    found = list(_CHUNKS.finditer(text))
    chunks = [match[0] for match in found]
    signs = [(at, its_sign) for at, chunk in enumerate(chunks) if (its_sign := sign(chunk))]
    return [(found[a].start(), found[b - 1].end()) for a, b in secret_runs(chunks, signs)]


def without_secrets(text: str, mark: str = "[…]") -> str:
    """The text with a mark in place of each stretch that may be secret."""
    edges = [0, *(edge for span in secret_spans(text) for edge in span), len(text)]
    kept = [text[start:end] for start, end in zip(edges[::2], edges[1::2], strict=True)]

    def without_codes(sentence: re.Match[str]) -> str:
        has_hint = not _HINTS_AT_A_NUMBER.isdisjoint(_LETTERS.findall(sentence[0].lower()))
        return _CODE_NUMBER.sub(mark, sentence[0]) if has_hint else sentence[0]

    return _SENTENCE.sub(without_codes, _CARD_NUMBER.sub(mark, mark.join(kept)))


def names_a_secret(title: str) -> bool:
    """Whether a file's name says that it is a list of passwords."""
    words = _LETTERS.findall(title)
    return len(words) <= _SHORT_LINE and any(
        _meant(fold(word)) in ("password", "passcode", "login", "credentials") for word in words
    )


def hints_at_a_secret(word: str) -> bool:
    """Whether an unknown word in the same sentence may be one: "the wifi is zorvax"."""
    return fold(word) in _HINTS


def _sentence_start(chunks: Chunks, at: int, least: int) -> int:
    start, may_wrap = at, True  # once only: in a chat, every line looks wrapped
    while start > max(at - _MOST_CHUNKS, least):
        if may_wrap and _is_wrapped(chunks, start):
            may_wrap = False
        elif _ends_sentence(chunks, start - 1):
            break
        start -= 1
    return start


def _is_wrapped(chunks: Chunks, at: int) -> bool:
    """Whether a line begins here that carries on the sentence of the line before."""
    if at < 2 or chunks[at - 1] != LINE_END or not chunks[at][0].islower():
        return False
    return not _ends_sentence(chunks, at - 2)


def _secret_end(chunks: Chunks, label: int) -> int:
    """The end of a label's sentence, the next sentence, and the lines that either introduces."""
    first = _sentence_end(chunks, label)
    word = first
    while word < min(len(chunks), first + _MOST_CHUNKS) and not _LETTERS.search(chunks[word]):
        word += 1
    second = _sentence_end(chunks, word) if word < len(chunks) else word
    end = max(second, _introduced_end(chunks, first), _introduced_end(chunks, second))
    while chunks[end - 1] == LINE_END:
        end -= 1
    return end


def _sentence_end(chunks: Chunks, at: int) -> int:
    last = min(at + _MOST_CHUNKS, len(chunks)) - 1
    while at < last and not _ends_sentence(chunks, at) and chunks[at + 1] != LINE_END:
        at += 1
    return at + 1


def _introduced_end(chunks: Chunks, end: int) -> int:
    """After a colon, all lines up to a blank one. Otherwise, up to one that is prose."""
    if end == len(chunks) or chunks[end] != LINE_END:
        return end
    takes_all, at, limit = chunks[end - 1].endswith(":"), end + 1, end + _MOST_CHUNKS
    while takes_all and at < len(chunks) and chunks[at] == LINE_END:
        at += 1
    while at < min(limit, len(chunks)) and chunks[at] != LINE_END:
        start, last = at, min(at + _MOST_CHUNKS, len(chunks))
        while at < last and chunks[at] != LINE_END:
            at += 1
        is_ended = chunks[at - 1][-1] in '.!?"”' or at - start == _MOST_CHUNKS
        is_prose = at - start > _SHORT_LINE and is_ended
        if is_prose and not (takes_all or chunks[start][0].isdigit() or _is_wrapped(chunks, start)):
            break
        end, at = at, at + 1
    return end


def _ends_sentence(chunks: Chunks, at: int) -> bool:
    chunk = chunks[at]
    if chunk == LINE_END:
        return True
    if chunk[-1].isalnum() or chunk_tokens(chunk)[-1:] != (END,) or chunk[:-1].isdigit():
        return False  # "1." numbers an item
    return "." in chunk or not (at + 1 < len(chunks) and chunks[at + 1][0].islower())


def _is_another_pin(before: str, chunk: str, after: str) -> bool:
    """As in "a pin in her hip" and "pin it up"."""
    is_verb = chunk == "pin" and after in _AFTER_ANOTHER_PIN
    return is_verb or (before in _BEFORE_ANOTHER_PIN and after not in ("code", "number"))


def _is_alone(chunks: Chunks, at: int) -> bool:
    return all(chunks[i] == LINE_END for i in (at - 1, at + 1) if 0 <= i < len(chunks))


@lru_cache(maxsize=1 << 14)
def _is_label_in_context(chunk: str, after: str) -> bool:
    words, is_marked = _words(chunk), ":" in chunk or "=" in chunk or after in (":", "=")
    if is_marked and not _LABELS_BEFORE_A_COLON.isdisjoint(words):
        return True
    following = _words(after) if chunk[-1].isalpha() and len(after) <= LONGEST_CHUNK else ()
    return any(_is_pair(first, second) for first in words for second in following)


@lru_cache(maxsize=1024)
def _words(chunk: str) -> tuple[str, ...]:
    """The listed words that a chunk's words may be spellings of; the others as they are."""
    key = fold(chunk)
    if key.isalpha():
        return (_meant(key),)
    joined = key.strip(_ENCLOSING).translate(_LOOK_ALIKE_DIGITS)  # p.i.n, wi-fi, p@ssw0rd
    return (*map(_meant, _LETTERS.findall(key)), _meant(joined))


def _meant(word: str) -> str:
    exact, misspelt = _spellings()
    if found := exact.get(word):
        return found
    if len(word) < _SHORTEST_MISSPELT or word in _NOT_LABELS:
        return word
    sounds = _sounds(word)
    return misspelt.get(sounds) or misspelt.get(_consonants(sounds).upper(), word)


def _consonants(sounds: str) -> str:
    return sounds[:1] + sounds[1:].translate(_VOWELS)


def _sounds(word: str) -> str:
    return _DOUBLED.sub("", word.replace("ph", "f").replace("x", "cs").translate(_LIKE_SOUNDS))


def _is_pair(first: str, second: str) -> bool:
    """After the first word, the second need only have the right consonants."""
    seconds = _second_words().get(first)
    return bool(seconds and (second in seconds or _consonants(_sounds(second)).upper() in seconds))


@cache
def _first_words() -> frozenset[str]:
    return _LABELS_BEFORE_A_COLON.union(_second_words())


@cache
def _second_words() -> dict[str, set[str]]:
    """By the first word: the second ones, and in capitals the consonants of the longer ones."""
    found: dict[str, set[str]] = {}
    for firsts, listed in _TWO_WORD_LABELS.items():
        seconds = listed.split()
        seconds += [_consonants(_sounds(word)).upper() for word in seconds if len(word) > 3]
        for first in firsts.split():
            found.setdefault(first, set()).update(seconds)
    return found


@cache
def _spellings() -> tuple[dict[str, str], dict[str, str]]:
    """The listed word for each right spelling, and for each near miss.

    A near miss sounds alike within one edit, or has the same consonants, given in capitals.
    """
    pairs = [(a, b) for a, seconds in _second_words().items() for b in seconds if b.islower()]
    listed = sorted({*_LABELS, *_LABELS_BEFORE_A_COLON, *(word for pair in pairs for word in pair)})
    exact = {first + second: "password" for first, second in pairs if first != "de"}
    exact |= {word + ending: word for ending in ("s", "") for word in listed}
    misspelt = {_sounds(word): word for word in listed if len(word) > _SHORTEST_MISSPELT}
    for sounds, word in list(misspelt.items()):
        if len(sounds) > _SHORTEST_MISSPELT and sounds.isascii():
            misspelt |= {near: word for near in _one_edit_from(sounds) if near[0] == sounds[0]}
        if len(_consonants(sounds)) >= 5:
            misspelt[_consonants(sounds).upper()] = word
    return {word: meant for word, meant in exact.items() if word != "pins"}, misspelt


def _one_edit_from(word: str) -> Iterator[str]:
    for at in range(len(word) + 1):
        head, tail = word[:at], word[at:]
        yield from (head + tail[1:], head + tail[1:2] + tail[:1] + tail[2:])
        yield from (head + letter + rest for letter in ascii_lowercase for rest in (tail, tail[1:]))
