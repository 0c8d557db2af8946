"""Text to token ids.

A chunk is the text between spaces. Each distinct one is tokenized once, and numpy does the rest.
"""

import gc
from array import array
from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import cache, partial
from itertools import chain, count, islice
from typing import TypeVar

import numpy as np
from numpy.typing import NDArray

from fewkeys.index.vocabulary import END_ID, FIRST_WORD
from fewkeys.indexing.backoff_model import AnyInts
from fewkeys.indexing.chunks import ChunkNumbers, SplitText
from fewkeys.indexing.parallel import in_processes
from fewkeys.text.languages import language
from fewkeys.text.secrets import LINE_END, secret_runs, sign
from fewkeys.text.tokens import COLON, LINE_ENDS, MARKERS, chunk_tokens

Tag = TypeVar("Tag")

_LINE_END = b"\xff"  # a chunk that UTF-8 cannot hold
_STRETCH = 1 << 18  # bytes split at a time: their chunks stay in the processor's cache
_MOST_CACHED = 800_000  # chunks, in about 170 MB
LEAST_BYTES_FOR_WORKERS = 3_000_000
_LINE_END_ID = 0
_COLON_ID = MARKERS.index(COLON)


@dataclass(frozen=True)
class TokenBlock:
    """The tokens of a block of text, as they were written."""

    spellings: list[str]
    """`MARKERS`, then the words that occur."""
    tokens: AnyInts
    """Positions in `spellings`. `END_ID` closes each sentence, and no sentence is empty."""
    counts: NDArray[np.uint32]
    case_evidence: NDArray[np.uint32]
    """The uses of each spelling whose case is due neither to a sentence's start nor to shouting."""
    secrets: int = 0
    """How many stretches were left out, as they may hold one. It is not stored."""

    @property
    def words(self) -> int:
        return int(self.counts[FIRST_WORD:].sum())


def numbering(first: Iterable[Tag]) -> defaultdict[Tag, int]:
    """A mapping that gives each new key the next number."""
    numbers: defaultdict[Tag, int] = defaultdict(count().__next__)
    for key in first:
        numbers[key]
    return numbers


def newest(numbers: dict[Tag, int], known: int) -> list[Tag]:
    return list(islice(reversed(numbers), len(numbers) - known))[::-1]


def spans(starts: AnyInts, lengths: AnyInts) -> NDArray[np.int64]:
    """The positions in several ranges, one range after another."""
    places = np.repeat(starts - lengths.cumsum(dtype=np.int64) + lengths, lengths).astype(np.int64)
    places += np.arange(len(places))
    return places


class _ChunkTexts:
    """A block's chunks as strings, of which only the few near a label are ever looked up."""

    def __init__(self, ids: memoryview, texts: list[str]) -> None:
        self._ids, self._texts = ids, texts

    def __len__(self) -> int:
        return len(self._ids)

    def __getitem__(self, at: int) -> str:
        return self._texts[self._ids[at]]


class Tokenizer:
    def __init__(
        self, language_code: str, keep_secrets: bool = False, most_cached: int = _MOST_CACHED
    ) -> None:
        self._language, self._keep_secrets = language(language_code), keep_secrets
        self._most_cached = most_cached
        self._clear_cache()

    def _clear_cache(self) -> None:
        self._chunk_ids = numbering([_LINE_END])
        self._chunk_numbers = ChunkNumbers(self._chunk_ids.__getitem__)
        self._spelling_ids = numbering(MARKERS)
        self._spellings = list(MARKERS)
        self._in_capitals = bytearray(len(MARKERS))
        self._tokens = array("i", [END_ID])  # of each chunk in turn
        self._bounds = array("i", [0, 1])
        self._chunk_texts, self._signs = [LINE_END], bytearray(1)

    def tokenize(self, block: bytes) -> TokenBlock:
        """Tokenize some whole lines of UTF-8."""
        if len(self._chunk_ids) > self._most_cached:
            self._clear_cache()
        chunks = self._chunks(block)
        self._cache_chunks(newest(self._chunk_ids, len(self._bounds) - 1))
        secrets = self._leave_out_secrets(chunks)
        bounds = np.frombuffer(self._bounds, np.intc)
        starts = bounds.take(chunks)
        tokens = np.frombuffer(self._tokens, np.intc).take(
            spans(starts, bounds.take(chunks + 1) - starts)
        )
        ends = tokens == END_ID
        return self._token_block(tokens[~(ends & np.roll(ends, 1))], secrets)

    def _chunks(self, block: bytes) -> NDArray[np.int64]:
        text = block + b"\n"
        for end in LINE_ENDS:
            if end.encode()[-1] in text:  # one byte is found several times sooner than three
                text = text.replace(end.encode(), b" " + _LINE_END + b" ")
        found, start = [], 0
        while start < len(text):
            stop = text.find(b" ", start + _STRETCH) + 1 or len(text)
            chunks = SplitText(text[start:stop])
            found.append(self._chunk_numbers.of(chunks, chunks.starts, chunks.stops))
            start = stop
        return np.concatenate(found)

    def _cache_chunks(self, chunks: list[bytes]) -> None:
        texts = list(map(bytes.decode, chunks))
        if not self._keep_secrets:
            self._chunk_texts += texts
            self._signs.extend(map(sign, texts))
        tokens: list[str] = []
        ends, known = [], len(self._tokens)
        for text in texts:
            for part in text.split():  # bytes know only ASCII's white space
                tokens += chunk_tokens(part, self._language)
            ends.append(known + len(tokens))
        self._tokens.extend(map(self._spelling_ids.__getitem__, tokens))
        self._bounds.extend(ends)
        spellings = newest(self._spelling_ids, len(self._spellings))
        self._spellings += spellings
        self._in_capitals.extend(map(str.isupper, spellings))

    def _leave_out_secrets(self, chunks: NDArray[np.int64]) -> int:
        """Put line ends in their place, and count them."""
        if self._keep_secrets:
            return 0
        signs = np.frombuffer(self._signs, np.uint8).take(chunks)
        places = np.flatnonzero(signs)
        suspects = zip(places.tolist(), signs[places].tolist(), strict=True)
        runs = list(secret_runs(_ChunkTexts(chunks.data, self._chunk_texts), suspects))
        for start, stop in runs:
            chunks[start:stop] = _LINE_END_ID
        return len(runs)

    def _token_block(self, tokens: AnyInts, secrets: int) -> TokenBlock:
        occurs = np.zeros(len(self._spellings), np.bool_)
        occurs[tokens] = occurs[:FIRST_WORD] = True
        used = np.flatnonzero(occurs)
        renumbered = np.empty(len(occurs), np.min_scalar_type(len(used)))
        renumbered[used] = np.arange(len(used))
        capitals = np.frombuffer(self._in_capitals, np.bool_).take(tokens)
        tokens = renumbered.take(tokens)
        shouted = capitals & (np.roll(capitals, 1) | np.roll(capitals, -1))
        opening = np.roll((tokens == END_ID) | (tokens == _COLON_ID), 1)
        counts = np.bincount(tokens, minlength=len(used))
        case_evidence = counts - np.bincount(tokens[shouted | opening], minlength=len(used))
        spellings = [self._spellings[id_] for id_ in used.tolist()]
        return TokenBlock(
            spellings, tokens, counts.astype(np.uint32), case_evidence.astype(np.uint32), secrets
        )


def peek(
    blocks: Iterable[tuple[Tag, bytes]],
) -> tuple[list[tuple[Tag, bytes]], Iterator[tuple[Tag, bytes]]]:
    """The blocks of the first few megabytes, and all of the blocks."""
    rest = iter(blocks)
    first, size = [], 0
    while size < LEAST_BYTES_FOR_WORKERS and (tagged := next(rest, None)):
        first.append(tagged)
        size += len(tagged[1])
    return first, chain(first, rest)


def tokenize(
    blocks: Iterable[tuple[Tag, bytes]],
    language_code: str,
    workers: int,
    keep_secrets: bool = False,
) -> Iterator[tuple[Tag, TokenBlock]]:
    """The tokens of each block of text, in order, with the tag that it came with."""
    first, blocks = peek(blocks)
    if sum(len(block) for _, block in first) >= LEAST_BYTES_FOR_WORKERS and workers > 1:
        yield from in_processes(partial(_in_worker, language_code, keep_secrets), blocks, workers)
    else:
        # Unlike a worker's, this process's memory is not all given back before the counting.
        tokenizer = Tokenizer(language_code, keep_secrets, _MOST_CACHED // 2)
        yield from ((tag, tokenizer.tokenize(block)) for tag, block in blocks)


_workers_tokenizer = cache(Tokenizer)


def _in_worker(
    language_code: str, keep_secrets: bool, tagged: tuple[Tag, bytes]
) -> tuple[Tag, TokenBlock]:
    gc.disable()  # this makes no cycles, and a collection would walk all of the caches
    return tagged[0], _workers_tokenizer(language_code, keep_secrets).tokenize(tagged[1])
