"""Exporting and importing a profile or word list. docs/reference/privacy.md has the formats."""

import json
import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path
from typing import NamedTuple

from fewkeys.errors import FewkeysError, counted, reason
from fewkeys.profile import validation, word_lists
from fewkeys.profile.contexts import LONGEST_CONTEXT, MOST_FOLLOWERS, RETIRED_CONTEXT, Followers
from fewkeys.profile.data import ProfileData
from fewkeys.profile.database import NAME
from fewkeys.profile.personal import Profile
from fewkeys.profile.sentences import LONGEST, StoredSentence, checksum_of
from fewkeys.profile.unigrams import Use
from fewkeys.storage.atomic import replacing
from fewkeys.text.folding import spelling
from fewkeys.text.tokens import LONGEST_CHUNK

TITLE, VERSION = "fewkeys-profile", 1

_SMALLEST_WEIGHT, _LARGEST_NUMBER = 1e-9, 1e12


class Imported(NamedTuple):
    words: int
    blocked: int = 0
    snippets: int = 0
    skipped: int = 0
    doubts: tuple[str, ...] = ()
    """A line, if the encoding of the file may be wrong."""

    def __str__(self) -> str:
        nouns = "word", "blocked word", "snippet"
        parts = [counted(n, noun) for n, noun in zip(self[:3], nouns, strict=True) if n]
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
    for uses, stamp, text in sorted(data.sentences.rows.values(), key=lambda row: row.text):
        if text:
            yield "sentence", text, uses, max(clock - stamp, 0)


def import_file(profile: Profile, path: Path, encoding: str | None = None) -> Imported:
    """Merge an exported profile, or add the words of a list. A bad file changes nothing."""
    try:
        data = word_lists.contents(path)
        if word_lists.is_property_list(data):
            return _import_list(profile, word_lists.text_replacements(data))
        decoded = word_lists.text_of(data, path, encoding)
        text = re.sub(r"\r\n?", "\n", decoded.text.strip("\ufeff\0\x1a \t\r\n"))
        if any(line.startswith(TITLE) for line in text.split("\n", 5)[:5]):
            imported = _import_export(profile, text.split("\n"))
        else:
            imported = _import_list(profile, word_lists.parse(text, path.name))
        return imported._replace(doubts=tuple(filter(None, [decoded.doubt(path.name)])))
    except (OSError, FewkeysError) as error:
        raise FewkeysError(f"cannot import {path}: {reason(error)}") from error


def _import_list(profile: Profile, found: word_lists.Entries) -> Imported:
    if not (found.words or found.snippets):
        raise FewkeysError("it holds no words; give a list of them, one a line")
    snippets = validation.checked_snippets(found.snippets, profile.data.snippets)
    profile.add_word(*[word for word in found.words if not profile.blocks(word)])
    if snippets:
        profile.store.update(lambda data: data.set_snippets(snippets), urgent=True)
    return Imported(len(found.words), snippets=len(snippets), skipped=found.skipped)


@dataclass
class _Export:
    added: list[str] = field(default_factory=list)
    blocked: list[str] = field(default_factory=list)
    snippets: dict[str, str] = field(default_factory=dict)
    words: dict[str, Use] = field(default_factory=dict)
    contexts: dict[str, Followers] = field(default_factory=dict)
    sentences: list[StoredSentence] = field(default_factory=list)
    """The stamps of these two are ages."""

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
            case ["sentence", text, uses, age] if text.isprintable() and 0 < len(text) <= LONGEST:
                self.sentences.append(
                    StoredSentence(_count(uses), int(_number(age)), spelling(text))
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
        for uses, age, text in self.sentences:
            if uses >= data.sentences.rows.get(checksum_of(text), StoredSentence(0, 0)).uses:
                data.sentences.put(
                    checksum_of(text), StoredSentence(uses, data.words.clock - age, text)
                )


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
