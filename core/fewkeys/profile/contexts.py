"""Which words have followed which, in a hash table that is used just as it is stored.

A bucket is a row of the database, and holds a line of text for each of its contexts:

    thank you <tab> uses <tab> clock at last use <tab> for 3 very 1.5

So starting up parses nothing, and a bucket that outgrows its page drops its own least used lines.
"""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from math import log2
from zlib import crc32

LONGEST_CONTEXT = 3
BUCKETS = 2048
BUCKET_BYTES = 4000  # with SQLite's own bytes, one page
MOST_FOLLOWERS = 100
RETIRED_CONTEXT = "<topic>"
"""Version 1 kept its latest rare words under this. It is dropped on reading."""

_USES_PER_FOLLOWER = 3
_HALF_LIFE = 100_000
_MOST_PARSED = 30_000
_MOST_SEARCHES = 30  # with more words to look for, parsing every line is quicker


@dataclass(slots=True)
class Followers:
    """What has come after one context."""

    weights: dict[str, float]
    uses: int = 0
    stamp: int = 0

    def count(self, word: str, clock: int) -> None:
        """An exponential moving average. With few followers it is short, so a new habit wins."""
        weights = self.weights
        self.uses, self.stamp = self.uses + 1, clock
        if not weights:
            weights[word] = 1.0
            return
        step = self._step(word, self.uses - 1)
        weights[word] = weights.get(word, 0.0) + step
        if step > 1000:
            self.weights = {word: weight / step for word, weight in weights.items()}
        if len(weights) > MOST_FOLLOWERS:
            kept = sorted(weights, key=weights.__getitem__)[-MOST_FOLLOWERS * 9 // 10 :]
            self.weights = {word: self.weights[word] for word in kept}

    def take_back(self, word: str) -> None:
        step = self._step(word, self.uses)
        self.uses = max(self.uses - 1, 1)
        self.weights[word] -= step
        if self.weights[word] < step / 4:
            del self.weights[word]

    def _step(self, word: str, uses: int) -> float:
        followers = len(self.weights) + (word not in self.weights)
        return sum(self.weights.values()) / min(uses, _USES_PER_FOLLOWER * followers)

    @classmethod
    def parse(cls, fields: str) -> "Followers":
        uses, stamp, *pairs = fields.split()
        weights = dict(zip(pairs[::2], map(float, pairs[1::2]), strict=True))
        return cls(weights, int(uses), int(stamp))

    def __str__(self) -> str:
        pairs = [f"{word} {max(weight, 1e-9):.4g}" for word, weight in self.weights.items()]
        return f"{self.uses}\t{self.stamp}\t{' '.join(pairs)}"


def context_keys(history: tuple[str, ...]) -> list[str]:
    """The contexts that end a history, shortest first. Case makes no difference to them."""
    keys, key = [], ""
    for token in history[: -LONGEST_CONTEXT - 1 : -1]:
        key = f"{token.lower()} {key}" if key else token.lower()
        keys.append(key)
    return keys


class Contexts:
    def __init__(self, buckets: dict[int, bytes]) -> None:
        self.buckets = buckets
        self.changed: set[int] = set()
        self._unpacked: dict[str, Followers] = {}  # changed, and not yet back in their buckets

    def get(self, key: str) -> Followers | None:
        if followers := self._unpacked.get(key):
            return followers
        encoded = key.encode()
        bucket = self.buckets.get(crc32(encoded) % BUCKETS, b"")
        if (start := bucket.find(b"\n%b\t" % encoded)) < 0:
            return None
        start += len(encoded) + 2
        return Followers.parse(bucket[start : bucket.index(b"\n", start)].decode())

    def edit(self, key: str) -> Followers:
        """A context's followers, to be changed."""
        followers = self._unpacked.get(key)
        if not followers:
            if len(self._unpacked) >= _MOST_PARSED:
                self.pack()
            followers = self._unpacked[key] = self.get(key) or Followers({})
        return followers

    def items(self, holding: Callable[[str], bool] = bool) -> Iterator[tuple[str, Followers]]:
        """Each context whose stored line passes `holding`, which first screens whole buckets."""
        self.pack()
        for text in filter(holding, map(bytes.decode, list(self.buckets.values()))):
            for line in filter(holding, text.split("\n")[1:-1]):
                key, _, fields = line.partition("\t")
                yield key, Followers.parse(fields)

    def purge(self, is_unwanted: Callable[[str], bool], stems: set[str]) -> None:
        """Remove words, each holding a lower-case stem, as followers and from contexts."""

        def may_hold(text: str) -> bool:
            return len(stems) > _MOST_SEARCHES or any(map(text.lower().__contains__, stems))

        for key, found in self.items(may_hold):
            is_lost = any(map(is_unwanted, key.split()))
            kept = {w: weight for w, weight in found.weights.items() if not is_unwanted(w)}
            if is_lost or len(kept) < len(found.weights):
                self.edit(key).weights = {} if is_lost else kept

    def pack(self) -> None:
        """Put the changed contexts back into their buckets."""
        by_bucket: dict[int, dict[bytes, bytes]] = {}
        for key, followers in self._unpacked.items():
            encoded = key.encode()
            fields = str(followers).encode() if followers.weights else b""
            by_bucket.setdefault(crc32(encoded) % BUCKETS, {})[encoded] = fields
        for number, changed in by_bucket.items():
            lines = self.buckets.get(number, b"").split(b"\n")[1:-1]
            lines = [line for line in lines if line[: line.index(b"\t")] not in changed]
            lines += [key + b"\t" + fields for key, fields in changed.items() if fields]
            self.buckets[number] = b"\n".join([b"", *_fitting(lines), b""])
        self.changed.update(by_bucket)
        self._unpacked = {}


def _fitting(lines: list[bytes]) -> list[bytes]:
    """The lines most worth keeping, with some room to spare if any had to go."""
    size = sum(map(len, lines)) + len(lines)
    if size >= BUCKET_BYTES:
        lines.sort(key=_worth, reverse=True)
        while size > BUCKET_BYTES * 0.9:
            size -= len(lines.pop()) + 1
    return lines


def _worth(line: bytes) -> float:
    key, uses, stamp, _ = line.split(b"\t")
    return log2(int(uses)) + int(stamp) / _HALF_LIFE - key.count(b" ")
