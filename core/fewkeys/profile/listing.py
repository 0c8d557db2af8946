"""What a profile holds, as lists for people to read."""

from collections.abc import Callable
from typing import NamedTuple

from fewkeys.profile.personal import Profile
from fewkeys.text.folding import fold

_UNUSUAL = 0.9  # of rarity


class Entry(NamedTuple):
    name: str
    detail: str = ""


def words(profile: Profile) -> list[Entry]:
    known = profile.data.words

    def detail(word: str) -> str:
        times = known.rows[word][0] if word in known.rows else 0
        used = ("", "used once")[times] if times < 2 else f"used {times:,} times"
        return ", ".join(filter(None, ["added" * (word in known.added), used]))

    return [Entry(word, detail(word)) for word in known.weights.words]


def words_to_review(profile: Profile) -> list[Entry]:
    """Unusual words first, the latest at the top: names, and mistakes that were learned."""
    known = profile.data.words

    def rank(entry: Entry) -> tuple[float, int]:
        use = known.use_of(entry.name)
        is_unusual = use.rarity >= _UNUSUAL or entry.name in known.added
        return -1.0 if is_unusual else -use.rarity, -use.stamp

    return sorted(words(profile), key=rank)


def blocked(profile: Profile) -> list[Entry]:
    return [Entry(word) for word in sorted(profile.data.blocked, key=fold)]


def snippets(profile: Profile) -> list[Entry]:
    """Each text is shown on one line."""
    texts = profile.data.snippets
    return [
        Entry(short, " ⏎ ".join(texts[short].splitlines())) for short in sorted(texts, key=fold)
    ]


def sentences(profile: Profile) -> list[Entry]:
    rows = sorted(profile.data.sentences.rows.values(), reverse=True)
    return [Entry(row.text, f"written {row.uses:,} times") for row in rows if row.text]


KINDS: dict[str, Callable[[Profile], list[Entry]]] = {
    "words": words,
    "blocked": blocked,
    "snippets": snippets,
    "sentences": sentences,
}
