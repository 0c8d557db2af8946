"""A profile as a text file, and plain word lists. docs/privacy.md describes the format."""

import json
import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path
from typing import NamedTuple

from fewkeys.errors import FewkeysError, counted, reason
from fewkeys.profile import validation
from fewkeys.profile.contexts import LONGEST_CONTEXT, MOST_FOLLOWERS, RETIRED_CONTEXT, Followers
from fewkeys.profile.data import ProfileData
from fewkeys.profile.database import NAME
from fewkeys.profile.personal import Profile
from fewkeys.profile.unigrams import Use
from fewkeys.storage.atomic import replacing
from fewkeys.storage.decoding import decode
from fewkeys.text.folding import spelling
from fewkeys.text.tokens import LONGEST_CHUNK

TITLE, VERSION = "fewkeys-profile", 1
LARGEST_FILE = 64 * 2**20

_SMALLEST_WEIGHT, _LARGEST_NUMBER = 1e-9, 1e12
_NUMBERED = re.compile(r"^(\d+[.)]|[-*•])\s+")
_SEPARATORS = re.compile(r"[,;\t]")


class Imported(NamedTuple):
    words: int
    blocked: int = 0
    snippets: int = 0
    skipped: int = 0

    def __str__(self) -> str:
        nouns = "word", "blocked word", "snippet"
        parts = [counted(n, noun) for n, noun in zip(self, nouns, strict=False) if n]
        skipped = f"; skipped {counted(self.skipped, 'item')} with no word" if self.skipped else ""
        return f"Imported {', '.join(parts) or 'nothing'}{skipped}"


def export_profile(profile: Profile, path: Path) -> None:
    """Write all of a profile to a file that only its owner can read."""
    if profile.folder and path.resolve() == (profile.folder / NAME).resolve():
        raise FewkeysError(f"{path} is the profile itself: choose another name")
    try:
        with replacing(path, private=True) as file:
            file.write(exported(profile).encode())
    except OSError as error:
        raise FewkeysError(f"cannot write {path}: {reason(error)}") from error


def exported(profile: Profile) -> str:
    return "".join("\t".join(map(str, row)) + "\n" for row in _rows(profile.data.copy()))


def _rows(data: ProfileData) -> Iterator[tuple[object, ...]]:
    words, clock = data.words, data.words.clock
    yield TITLE, VERSION
    yield from (("added", word) for word in sorted(words.added))
    yield from (("blocked", word) for word in sorted(data.blocked))
    for abbreviation, text in sorted(data.snippets.items()):
        yield "snippet", abbreviation, json.dumps(text, ensure_ascii=False)
    for word in sorted(words.rows):
        use = words.use_of(word).at(clock)
        weights = [f"{number:.6g}" for number in (use.weight, 0, use.rarity)]
        yield "word", word, use.times, *weights, *["unsure"] * use.unsure
    for key, found in sorted(data.contexts.items(), key=lambda item: item[0]):
        yield "after", key, Followers(found.weights, found.uses, max(clock - found.stamp, 0))


def import_file(profile: Profile, path: Path) -> Imported:
    """Merge an exported profile, or add the words of a list. A bad file changes nothing."""
    try:
        with path.open("rb") as file:
            data = file.read(LARGEST_FILE + 1)
        if len(data) > LARGEST_FILE:
            raise FewkeysError(f"it is larger than {LARGEST_FILE >> 20} MB")
        lines = re.split(r"\r\n?|\n", decode(data).text.strip("\ufeff\0\x1a \t\r\n"))
        is_export = any(line.startswith(TITLE) for line in lines[:5])
        return _import_export(profile, lines) if is_export else _import_list(profile, lines)
    except (OSError, FewkeysError) as error:
        raise FewkeysError(f"cannot import {path}: {reason(error)}") from error


def _import_list(profile: Profile, lines: list[str]) -> Imported:
    words: dict[str, None] = {}
    skipped = 0
    for line in map(str.strip, lines):
        if line.startswith(("#", "personal_ws-")):  # a comment, or the title of Aspell's lists
            continue
        for cell in _SEPARATORS.split(_NUMBERED.sub("", line)):
            items = [item.strip('"“”\ufeff\u200b') for item in cell.split()]
            if len(items) > 4 or len(words) > validation.MOST_CHOSEN_WORDS:
                raise FewkeysError(
                    f"it is not a list of at most {validation.MOST_CHOSEN_WORDS:,} words, "
                    "one a line; to learn from running text, build an index of it"
                )
            found = [spelling(item) for item in items if validation.is_one_word(item)]
            words.update(dict.fromkeys(found))
            skipped += any(items) and not found
    if not words:
        raise FewkeysError("it holds no words; give a list of them, one a line")
    profile.add_word(*[word for word in words if not profile.blocks(word)])
    return Imported(len(words), skipped=skipped)


@dataclass
class _Export:
    added: list[str] = field(default_factory=list)
    blocked: list[str] = field(default_factory=list)
    snippets: dict[str, str] = field(default_factory=dict)
    words: dict[str, Use] = field(default_factory=dict)
    contexts: dict[str, Followers] = field(default_factory=dict)
    """Their stamps are ages."""

    def read(self, line: str) -> None:
        match [field.strip() for field in line.split("\t")]:
            case ["added", word]:
                self.added.append(_word(word))
            case ["blocked", word]:
                self.blocked.append(_word(word))
            case ["snippet", abbreviation, text] if text.startswith('"'):
                self.snippets[_token(abbreviation)] = json.loads(text)
            case ["word", word, times, weight, _, rarity, *flags] if flags in ([], ["unsure"]):
                counts = _count(times), _number(weight)
                rare = min(max(_number(rarity), 1e-9), 1.0)
                self.words[_word(word)] = Use(*counts, 0, rare, bool(flags))
            case ["after", context, *_] if context == RETIRED_CONTEXT:
                pass
            case ["after", context, uses, age, followers]:
                self._read_context(
                    context.split(), _count(uses), int(_number(age)), followers.split()
                )
            case ["trust", _, _, _]:  # version 1.0.0 wrote these
                pass
            case _:
                raise ValueError(line)

    def _read_context(self, tokens: list[str], uses: int, age: int, pairs: list[str]) -> None:
        weights = dict(zip(map(_token, pairs[::2]), map(_number, pairs[1::2]), strict=True))
        if not (0 < len(tokens) <= LONGEST_CONTEXT and 0 < len(weights) <= MOST_FOLLOWERS):
            raise ValueError(tokens)
        if min(weights.values()) < _SMALLEST_WEIGHT:  # dividing by less may overflow
            raise ValueError(weights)
        self.contexts[" ".join(map(_token, tokens)).lower()] = Followers(weights, uses, age)

    def merge_into(self, data: ProfileData) -> None:
        """Where both know a word or a context, the one that has seen more of it wins."""
        data.add(self.added)
        data.block(self.blocked)
        data.set_snippets(self.snippets)
        data.words.merge(self.words)
        for key, theirs in self.contexts.items():
            if theirs.uses >= (ours := data.contexts.edit(key)).uses:
                ours.weights, ours.uses = theirs.weights.copy(), theirs.uses
                ours.stamp = data.words.clock - theirs.stamp


def _import_export(profile: Profile, lines: list[str]) -> Imported:
    export = _Export()
    for number, line in enumerate(map(str.strip, lines), 1):
        if line.startswith(TITLE):
            if line.split()[1:] != [str(VERSION)]:
                raise FewkeysError(
                    f"line {number} names a format other than {VERSION}; update Fewkeys"
                )
        elif line and not line.startswith("#"):
            try:
                export.read(line)
            except ValueError as error:
                raise FewkeysError(
                    f"line {number} is not a profile's ({line[:40]!r}); mend it or export again"
                ) from error
    data = profile.data
    export.added = validation.checked_words(export.added, data.words.added, "added")
    export.blocked = validation.checked_words(export.blocked, data.blocked, "blocked")
    export.snippets = validation.checked_snippets(export.snippets, data.snippets)
    profile.store.update(export.merge_into, urgent=True)
    return Imported(len({*export.words, *export.added}), len(export.blocked), len(export.snippets))


def _word(text: str) -> str:
    if not validation.is_one_word(text):
        raise ValueError(text)
    return spelling(text)


def _token(text: str) -> str:
    # Composing a long run of accents takes quadratic time.
    if len(text) > LONGEST_CHUNK or not (token := spelling(text)):
        raise ValueError(text)
    return token


def _number(text: str) -> float:
    if not 0 <= (number := float(text)) <= _LARGEST_NUMBER:
        raise ValueError(text)
    return number


def _count(text: str) -> int:
    return max(int(_number(text)), 1)
