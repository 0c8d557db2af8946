"""Reading a corpus once, and keeping its tokens on disk to be counted file by file and whole."""

import threading
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import IO

import numpy as np

from fewkeys.analysis.corpus.surface import Surface
from fewkeys.index.vocabulary import END_ID, FIRST_WORD, UNKNOWN_ID
from fewkeys.indexing.backoff_model import AnyInts
from fewkeys.indexing.intake import InputFile, read_files
from fewkeys.indexing.options import BuildOptions
from fewkeys.indexing.spellings import Coding, SpellingCounts

_SUMMED = "size", "stray_characters", "joined_lines", "words", "sentences", "unknown_tokens"


@dataclass
class Text:
    """One file, or all of them."""

    name: str
    size: int
    encoding: str | None
    surface: Surface
    stray_characters: int
    joined_lines: int
    words: int = 0
    sentences: int = 0
    unknown_tokens: int = 0
    places: list[int] = field(default_factory=list)
    """Where its passages are in the survey's file."""


class Survey:
    def __init__(self, spool: IO[bytes]) -> None:
        self.texts: list[Text] = []
        self.skipped: list[str] = []
        self.tally = SpellingCounts()
        self._spool, self._lock = spool, threading.Lock()

    def read(
        self, files: Sequence[Path], options: BuildOptions, progress: Callable[[float], object]
    ) -> None:
        surfaces: defaultdict[Path, Surface] = defaultdict(Surface)

        def watch(source: InputFile, block: bytes) -> None:
            surfaces[source.path].read(block)

        for source, passages in read_files(files, options, progress, watch):
            places, markers, words = [], np.zeros(FIRST_WORD, np.int64), 0
            for passage in passages:
                places.append(self._spool.tell())
                np.save(self._spool, passage.tokens)
                np.save(self._spool, self.tally.add(passage))
                markers += passage.counts[:FIRST_WORD]
                words += passage.words
            found = source.findings
            if source.failure:
                self.skipped.append(str(source.failure))
                continue
            self.skipped += found.skipped
            self.texts.append(
                Text(
                    name=str(source.path),
                    size=source.size,
                    encoding=found.encoding,
                    surface=surfaces[source.path],
                    stray_characters=found.stray_characters,
                    joined_lines=found.joined_lines,
                    words=words,
                    sentences=markers.item(END_ID),
                    unknown_tokens=markers.item(UNKNOWN_ID),
                    places=places,
                )
            )

    def streams(self, text: Text, coding: Coding) -> Iterator[AnyInts]:
        """A text as runs of word ids. Several threads may be reading texts at once."""
        for place in text.places:
            with self._lock:
                self._spool.seek(place)
                tokens, numbers = np.load(self._spool), np.load(self._spool)
            yield coding.encode(tokens, numbers)


def together(texts: Iterable[Text]) -> Text:
    whole, encodings = Text("all", 0, None, Surface(), 0, 0), set()
    for text in texts:
        for name in _SUMMED:
            setattr(whole, name, getattr(whole, name) + getattr(text, name))
        whole.surface.include(text.surface)
        whole.places += text.places
        encodings.add(text.encoding)
    whole.encoding = ", ".join(sorted(filter(None, encodings))) or None
    return whole
