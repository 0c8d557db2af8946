"""Building an index on most of a text, and typing the rest against it."""

import hashlib
import json
import random
import tempfile
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import IO

from fewkeys.analysis.evaluation import (
    WORDS,
    Evaluation,
    Figures,
    figures_of,
    measure,
    pieces,
    read_documents,
)
from fewkeys.analysis.typist import word_spans
from fewkeys.errors import FewkeysError
from fewkeys.indexing.options import BuildOptions
from fewkeys.indexing.pipeline import Progress, build, part_of
from fewkeys.indexing.reading import Findings, UnreadableError, find_files
from fewkeys.storage.encodings import with_remedy
from fewkeys.storage.temporary import temporary_folder
from fewkeys.suggest.engine import Engine

SHARE = 0.1

_EXCERPT = 2000  # characters: short, so that a sample of the held-out text draws on many documents
_SHORTEST_EXCERPT = 200


class TooLittleTextError(FewkeysError):
    """No words could be held out."""


def evaluate_held_out(
    paths: Iterable[str | Path],
    share: float = SHARE,
    options: BuildOptions | None = None,
    *,
    boost: bool = False,
    words: int = WORDS,
    progress: Progress | None = None,
) -> Evaluation:
    """The seed in `options` decides which documents are held out. About `words` are typed."""
    options = options or BuildOptions()
    with split(paths, share, options.seed, words, options) as parts:
        index = parts.training.with_name("the rest")
        build([parts.training], index, options, part_of(progress, 0.0, 0.6))
        figures = figures_against(index, parts.tests, boost, part_of(progress, 0.6, 1.0))
    return Evaluation([figures], figures, parts.notes)


def figures_against(
    index: Path, tests: list[str], boost: bool, progress: Progress, *, after: Sequence[Path] = ()
) -> Figures:
    """`after` are indexes that go before this one in the blend."""
    words = sum(1 for text in tests for _ in word_spans(text))
    if not words:
        raise TooLittleTextError("no words were held out: choose a larger share, or another seed")
    with Engine([*after, index], boost=boost, personal=False) as engine:
        return figures_of("held out", measure(engine, tests, words, progress), engine)


@dataclass(frozen=True)
class Split:
    training: Path
    """A file in a temporary folder, where indexes of it may go too."""
    tests: list[str]
    notes: list[str]


@contextmanager
def split(
    paths: Iterable[str | Path],
    share: float,
    seed: int,
    words: int,
    options: BuildOptions | None = None,
) -> Iterator[Split]:
    """Hold out a share of the documents, and keep about so many of their words to test with.

    Documents are ranked by a hash of the seed and their text, so copies fall on the same side.
    Where whole documents miss the share by far, excerpts take their place.
    """
    options = options or BuildOptions()
    if not 0 < share < 1:
        raise FewkeysError("the share to hold out must be above 0 and below 1, such as 0.1")
    with temporary_folder() as folder:
        training = Path(folder, "training.txt")
        with tempfile.TemporaryFile(dir=folder) as file:
            notes = _spool_documents(find_files(paths), file, options)
            assignment = _Assignment(file, share, seed)
            if not share / 3 < assignment.share_held < (1 + share) / 2:
                cut_to = min(
                    max(int(share * assignment.characters / 4), _SHORTEST_EXCERPT), _EXCERPT
                )
                assignment = _Assignment(file, share, seed, cut_to)
            if not assignment.share_held:
                too_short = "there is too little text to hold any out: name more"
                raise TooLittleTextError(notes[0] if notes else too_short)
            # A byte-order mark outranks an encoding that was chosen for the files.
            with training.open("w", encoding="utf-8-sig" if options.encoding else "utf-8") as out:
                out.writelines(text + "\n\n" for text in assignment.texts(held_out=False))
            tests = _sample(assignment, words, random.Random(seed))
        yield Split(training, tests, [assignment.summary, *notes])


def _spool_documents(files: list[Path], spool: IO[bytes], options: BuildOptions) -> list[str]:
    """Write each document as a line of JSON, and tell what was skipped or may be misread."""
    findings = Findings()
    for path in files:
        start, findings.chosen = spool.tell(), options.encoding_of(path)
        try:
            for document in read_documents(path, findings):
                spool.write(json.dumps(document, ensure_ascii=False).encode() + b"\n")
        except UnreadableError as error:
            spool.truncate(spool.seek(start))
            findings.skipped.append(str(error))
    return findings.skipped + with_remedy(findings.doubts)


class _Assignment:
    """Which documents are held out or, if they are first cut to a length, which excerpts."""

    def __init__(
        self, spool: IO[bytes], share: float, seed: int, cut_to: int | None = None
    ) -> None:
        self._spool, self._seed, self._cut_to = spool, seed, cut_to
        sizes: Counter[bytes] = Counter()
        for text in self._units():
            sizes[self._hash(text)] += len(text)
        keys = sorted(sizes)
        held = keys[: min(max(round(share * len(keys)), 1), len(keys) - 1)]
        self._last_held = held[-1] if held else b""
        self.characters = sizes.total()
        self.share_held = sum(sizes[key] for key in held) / max(self.characters, 1)
        units = "passages, as the documents were too few or uneven" if cut_to else "documents"
        self.summary = f"Held out {len(held):,} of {len(keys):,} different {units} (seed {seed})."

    def texts(self, *, held_out: bool) -> Iterator[str]:
        return (text for text in self._units() if (self._hash(text) <= self._last_held) == held_out)

    def _units(self) -> Iterator[str]:
        self._spool.seek(0)
        for document in map(json.loads, self._spool):
            yield from map(str.strip, pieces(document, self._cut_to or len(document)))

    def _hash(self, text: str) -> bytes:
        return hashlib.sha256(f"{self._seed} {text}".encode()).digest()[:8]


def _sample(assignment: _Assignment, words: int, rng: random.Random) -> list[str]:
    """All that was held out or, if that is too much, excerpts from all over it."""
    held = list(assignment.texts(held_out=True))
    share = words / sum(len(text.split()) for text in held)
    if share >= 1:
        return held
    excerpts = [excerpt.strip() for text in held for excerpt in pieces(text, _EXCERPT)]
    return rng.sample(excerpts, max(round(share * len(excerpts)), 1))
