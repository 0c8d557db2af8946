"""Telling a regular form of a known English word ("podcasted") from a misspelt one ("occured")."""

from collections.abc import Callable, Iterator

_ENDINGS = ("'s", "s", "es", "ed", "ing", "er", "ers", "est", "ly", "ness", "less", "able", "ish")
_SHORTEST_STEM = 3
_VOWELS = "aeiou"


def regular_stems(key: str, knows: Callable[[str], bool]) -> list[str]:
    """The known words that it is a form of; none if that form is known in another spelling."""
    joinings = [
        (stem, ending)
        for ending in _ENDINGS
        if key.endswith(ending)
        for stem in _stems(key.removesuffix(ending), ending)
        if len(stem) >= _SHORTEST_STEM and knows(stem)
    ]
    if any(knows(form) for joining in joinings for form in _forms(*joining)):
        return []
    return [stem for stem, _ in joinings]


def _stems(base: str, ending: str) -> Iterator[str]:
    if ending != "es" or base.endswith(("s", "x", "z", "ch", "sh", "o")):
        yield base
    if base.endswith("i"):
        yield base[:-1] + "y"
    if ending[0] in _VOWELS and ending != "es":
        yield base + "e"
        if base[-1:] == base[-2:-1]:
            yield base[:-1]


def _forms(stem: str, ending: str) -> Iterator[str]:
    """Every way in which English joins an ending to a stem."""
    if ending == "'s":
        return
    yield stem + ending
    yield stem + stem[-1] + ending
    if stem.endswith("e"):
        yield stem[:-1] + ending
    if stem.endswith("y"):
        yield stem[:-1] + ("ies" if ending == "s" else "i" + ending)
    if ending == "s" and stem.endswith(("s", "x", "z", "ch", "sh", "o")):
        yield stem + "es"
    if ending == "ly":
        yield stem + "ally"
