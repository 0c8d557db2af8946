"""Which words and phrases are not offered unless the person allows them."""

import re
from collections.abc import Iterator, Sequence
from functools import cache, lru_cache

from fewkeys.suggest import offensive_words
from fewkeys.text.folding import fold

_STRETCH = re.compile(r"(.)\1{2,}")


@lru_cache(maxsize=8192)
def is_offensive(word: str) -> bool:
    """Whether a word is on the list, in any case, inflection or compound, stretched or not."""
    key = fold(word).partition("'")[0]
    listed, roots, look_alikes = _list()
    forms = [key]
    if _STRETCH.search(key):
        forms += _STRETCH.sub(r"\1", key), _STRETCH.sub(r"\1\1", key)
    for form in forms:
        if form in listed or (roots.search(form) and roots.search(look_alikes.sub(" ", form))):
            return True
    return False


def is_offensive_phrase(words: Sequence[str]) -> bool:
    """Whether any of the words is offensive, or some of them are so together."""
    if any(map(is_offensive, words)):
        return True
    keys = tuple(map(fold, words))
    return any(
        keys[at : at + len(phrase)] == phrase
        for at, key in enumerate(keys)
        for phrase in _phrases().get(key, ())
    )


@cache
def _list() -> tuple[frozenset[str], re.Pattern[str], re.Pattern[str]]:
    listed = set(offensive_words.WORDS.split())
    for noun in offensive_words.NOUNS.split():
        listed.update((noun, _plural(noun)))
    for verb in offensive_words.VERBS.split():
        listed.update(inflections(verb))
    roots, look_alikes = (
        re.compile("|".join(words.split()))
        for words in (offensive_words.ROOTS, offensive_words.LOOK_ALIKES)
    )
    return frozenset(listed), roots, look_alikes


@cache
def _phrases() -> dict[str, list[tuple[str, ...]]]:
    """The phrases by their first words."""
    phrases: dict[str, list[tuple[str, ...]]] = {}
    for phrase in offensive_words.PHRASES.split(","):
        first, *rest, last = phrase.split()
        phrases.setdefault(first, []).extend((first, *rest, end) for end in (last, _plural(last)))
    return phrases


def _plural(word: str) -> str:
    if re.search("[^aeiou]y$", word):
        return word[:-1] + "ies"
    return word + ("es" if word.endswith(("s", "x", "z", "ch", "sh")) else "s")


def inflections(verb: str) -> Iterator[str]:
    """The word itself and its plural come first."""
    yield from (verb, _plural(verb))
    doubles = re.search("[^aeiou][aeiouy][gkmpt]$", verb)
    stem = verb + verb[-1] if doubles else verb.removesuffix("e")
    yield from (stem + ending for ending in ("ed", "ing", "in", "er", "ers"))
