"""Reading a corpus once, and keeping its tokens on disk to be counted file by file and whole."""

import threading
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from functools import cache, lru_cache
from pathlib import Path
from typing import IO

import numpy as np

from fewkeys.index.vocabulary import END_ID, FIRST_WORD, UNKNOWN_ID
from fewkeys.indexing.backoff_model import AnyInts
from fewkeys.indexing.intake import InputFile, read_files
from fewkeys.indexing.options import BuildOptions
from fewkeys.indexing.spellings import SpellingCounts, WordMap
from fewkeys.text.languages import ENGLISH, language
from fewkeys.text.tokens import LONGEST_CHUNK, NUMBER, UNKNOWN, scan

_FIRST_UNSPACED = "\u0e00"  # Thai; Lao, Burmese, Khmer, Japanese and Chinese come after it

_SUMMED = "size", "stray_characters", "joined_lines", "words", "sentences", "unknown_tokens"


@dataclass
class RawStatistics:
    """What tokens do not show of a text: its lines, and the strings that become markers."""

    lines: int = 0
    characters: int = 0
    longest_line: int = 0
    numbers: Counter[str] = field(default_factory=Counter)
    unspaced: Counter[str] = field(default_factory=Counter)
    """Runs of letters in scripts that put no spaces between words."""

    def read(self, block: bytes) -> None:
        """Count some whole lines of UTF-8."""
        text = block.decode()
        lengths = list(map(len, text.split("\n")))
        self.lines += len(lengths) - 1
        self.characters += len(text)
        self.longest_line = max(self.longest_line, *lengths)
        for chunk, times in _candidate_chunks(block).items():
            for marker, written in _unspelled(chunk):
                (self.numbers if marker == NUMBER else self.unspaced)[written] += times

    def include(self, other: "RawStatistics") -> None:
        self.lines += other.lines
        self.characters += other.characters
        self.longest_line = max(self.longest_line, other.longest_line)
        self.numbers.update(other.numbers)
        self.unspaced.update(other.unspaced)


def _candidate_chunks(block: bytes) -> Counter[bytes]:
    kinds = np.frombuffer(block.translate(_byte_kinds()), np.uint8)
    spaces = np.append(-1, np.flatnonzero(kinds == ord(" ")))
    after = np.unique(spaces.searchsorted(np.flatnonzero(kinds == ord("0"))))
    starts, stops = (spaces[after - 1] + 1).tolist(), spaces[after].tolist()
    return Counter([block[start:stop] for start, stop in zip(starts, stops, strict=True)])


@cache
def _byte_kinds() -> bytes:
    """A table that makes white space " ", and "0" of what may begin a digit or unspaced letter."""
    digits = {each.encode()[0] for each in map(chr, range(0xE00)) if each.isdecimal()}
    lead_bytes = digits | set(range(0xE0, 0x100)) - {0xE2}  # 0xE2 begins dashes and quotes
    return bytes(
        ord(" " if bytes([byte]).isspace() else "0" if byte in lead_bytes else "a")
        for byte in range(256)
    )


@lru_cache(maxsize=1 << 16)
def _unspelled(chunk: bytes) -> list[tuple[str, str]]:
    found = []
    for part in chunk.decode().split():
        for token, start, end in scan(part):
            written = part[start:end][:LONGEST_CHUNK]
            is_unspaced = (
                token == UNKNOWN and written[0] >= _FIRST_UNSPACED and written[0].isalpha()
            )
            if token == NUMBER or is_unspaced:
                found.append((token, written))
    return found


@dataclass
class Text:
    """One file, or all of them."""

    name: str
    size: int
    encoding: str | None
    raw: RawStatistics
    stray_characters: int
    joined_lines: int
    words: int = 0
    sentences: int = 0
    unknown_tokens: int = 0
    places: list[int] = field(default_factory=list)
    """The offsets of its token blocks in the spool file."""


class TokenizedCorpus:
    """A corpus as tokens in a temporary file, with the statistics of each of its files."""

    def __init__(self, spool: IO[bytes]) -> None:
        self.texts: list[Text] = []
        self.skipped: list[str] = []
        self.doubts: list[str] = []
        self.language = ENGLISH
        self.spelling_counts = SpellingCounts()
        self._spool, self._lock = spool, threading.Lock()

    def read(
        self, files: Sequence[Path], options: BuildOptions, progress: Callable[[float], object]
    ) -> None:
        raw_by_path: defaultdict[Path, RawStatistics] = defaultdict(RawStatistics)

        def watch(file: InputFile, block: bytes) -> None:
            raw_by_path[file.path].read(block)

        for file, blocks in read_files(files, options, progress, watch):
            places, markers, words = [], np.zeros(FIRST_WORD, np.int64), 0
            for block in blocks:
                places.append(self._spool.tell())
                np.save(self._spool, block.tokens)
                np.save(self._spool, self.spelling_counts.add(block))
                markers += block.counts[:FIRST_WORD]
                words += block.words
            found, self.language = file.findings, language(file.language)
            if file.failure:
                self.skipped.append(str(file.failure))
                continue
            self.skipped += found.skipped
            self.doubts += found.doubts
            self.texts.append(
                Text(
                    name=str(file.path),
                    size=file.size,
                    encoding=found.encoding,
                    raw=raw_by_path[file.path],
                    stray_characters=found.stray_characters,
                    joined_lines=found.joined_lines,
                    words=words,
                    sentences=markers.item(END_ID),
                    unknown_tokens=markers.item(UNKNOWN_ID),
                    places=places,
                )
            )

    def streams(self, text: Text, word_map: WordMap) -> Iterator[AnyInts]:
        """A text as runs of word ids. Several threads may be reading texts at once."""
        for place in text.places:
            with self._lock:
                self._spool.seek(place)
                tokens, numbers = np.load(self._spool), np.load(self._spool)
            yield word_map.encode(tokens, numbers)


def together(texts: Iterable[Text]) -> Text:
    whole, encodings = Text("all", 0, None, RawStatistics(), 0, 0), set()
    for text in texts:
        for name in _SUMMED:
            setattr(whole, name, getattr(whole, name) + getattr(text, name))
        whole.raw.include(text.raw)
        whole.places += text.places
        encodings.add(text.encoding)
    whole.encoding = ", ".join(sorted(filter(None, encodings))) or None
    return whole
