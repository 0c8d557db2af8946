"""Typing text against indexes: accuracy, keystrokes saved, latency and perplexity."""

import math
import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from itertools import accumulate
from pathlib import Path
from unicodedata import normalize

from fewkeys.analysis.tables import percent
from fewkeys.analysis.typist import MOST_SLOTS, SLOTS, Score, Typist
from fewkeys.app import index_registry
from fewkeys.errors import FewkeysError
from fewkeys.index.model import Index
from fewkeys.index.vocabulary import UNKNOWN_ID
from fewkeys.indexing.pipeline import Progress, part_of
from fewkeys.indexing.reading import Findings, UnreadableError, find_files, read_text
from fewkeys.storage.encodings import codec, with_remedy
from fewkeys.suggest.engine import Engine
from fewkeys.text.tokens import END, START, is_word, sentences

WORDS = 20_000  # of each file: enough for accuracy to within about half a point
MOST_LETTERS = 6

LONGEST_DOCUMENT = 50_000  # characters; a longer one is taken as several
_BLANK_LINES = re.compile(r"\n\s*\n")


@dataclass
class LogLikelihood:
    """Sums over a text's words, punctuation and sentence ends. Unknown words are not scored."""

    tokens: int = 0
    log_probability: float = 0.0
    words: int = 0
    unknown_words: int = 0

    def __add__(self, other: "LogLikelihood") -> "LogLikelihood":
        return LogLikelihood(
            **{name: sum_ + getattr(other, name) for name, sum_ in vars(self).items()}
        )

    @property
    def perplexity(self) -> float:
        return math.exp(-self.log_probability / max(self.tokens, 1))


def log_likelihood(index: Index, text: str) -> LogLikelihood:
    found = LogLikelihood()
    for sentence in sentences(text, index.language):
        tokens = [START, *sentence, END]
        ids = index.encode(tokens)
        for at, token in enumerate(tokens[1:], 1):
            history = ids[max(0, at + 1 - index.order) : at]
            probability = 0.0 if ids[at] == UNKNOWN_ID else index.probability(history, ids[at])
            if probability:
                found.tokens += 1
                found.log_probability += math.log(probability)
            if is_word(token):
                found.words += 1
                found.unknown_words += not probability
    return found


@dataclass(frozen=True)
class Fit:
    """How well one index, with no other source, models a text."""

    index: str
    perplexity: float | None
    """None if the index holds scores that are no probabilities, as under Stupid Backoff."""
    out_of_vocabulary: float


@dataclass(frozen=True)
class Figures:
    """Accuracies and keystrokes saved are percentages."""

    file: str
    words: int
    top1: float
    top3: float
    saved: float
    by_letters: dict[int, float]
    """Words that have been offered by the time that so many of their letters are typed."""
    by_suggestions: dict[int, float]
    """Words that are among so many suggestions before their first letter."""
    fits: list[Fit]
    p50_microseconds: int
    p99_microseconds: int


@dataclass(frozen=True)
class Evaluation:
    files: list[Figures]
    total: Figures
    notes: list[str] = field(default_factory=list)


@dataclass(frozen=True)
class Measurement:
    """The raw counts from typing one text, which can be summed over texts."""

    score: Score
    likelihoods: list[LogLikelihood]
    """One for each of the engine's indexes."""

    def __add__(self, other: "Measurement") -> "Measurement":
        pairs = zip(self.likelihoods, other.likelihoods, strict=True)
        return Measurement(self.score + other.score, [mine + theirs for mine, theirs in pairs])


def evaluate(
    paths: Iterable[str | Path],
    indexes: Sequence[str | Path] | None = None,
    *,
    boost: bool = False,
    words: int = WORDS,
    progress: Progress | None = None,
    encoding: str | None = None,
) -> Evaluation:
    """Type each file against these indexes, or the person's own set, with an empty profile.

    A file is left at the end of the document in which it reaches `words`.
    """
    files = find_files(paths)
    measurements: dict[str, Measurement] = {}
    notes: list[str] = []
    findings = Findings(None if encoding is None else codec(encoding))
    with Engine(indexes or index_registry.active_indexes(), boost=boost, personal=False) as engine:
        for done, path in enumerate(files):
            step = part_of(progress, done / len(files), (done + 1) / len(files))
            documents = read_documents(path, findings)
            try:
                measurement = measure(engine, documents, words, step)
                is_cut_short = any(documents)
            except UnreadableError as error:
                notes.append(str(error))
                continue
            if measurement.score.words:
                measurements[str(path)] = measurement
            else:
                notes.append(f"found no words in {path}: choose files of text")
            if is_cut_short:
                notes.append(
                    f"Only the first {measurement.score.words:,} words of {path} were typed."
                )
        if not measurements:
            raise FewkeysError(notes[0] if notes else "found no files: choose files of text")
        first, *others = measurements.values()
        return Evaluation(
            [figures_of(name, measurement, engine) for name, measurement in measurements.items()],
            figures_of("all", sum(others, first), engine),
            notes + findings.skipped + with_remedy(findings.doubts) + engine.take_problems(),
        )


def measure(
    engine: Engine, documents: Iterable[str], words: int, progress: Progress
) -> Measurement:
    measurement = Measurement(Score(), [LogLikelihood() for _ in engine.indexes])
    engine.suggest("")  # starting up is not latency

    def report(typed: int) -> None:
        progress("Typing", min((measurement.score.words + typed) / words, 1.0))

    for document in documents:
        likelihoods = [log_likelihood(index, document) for index in engine.indexes]
        measurement += Measurement(Typist(engine, document).type(report), likelihoods)
        if measurement.score.words >= words:
            break
    return measurement


def figures_of(name: str, measurement: Measurement, engine: Engine) -> Figures:
    score = measurement.score
    by_suggestions = _running_shares(score.places, range(1, MOST_SLOTS + 1), score.words)
    fits = [
        Fit(
            index.path.name,
            round(found.perplexity, 2) if index.header.get("normalised", True) else None,
            percent(found.unknown_words, found.words),
        )
        for index, found in zip(engine.indexes, measurement.likelihoods, strict=True)
    ]
    return Figures(
        file=name,
        words=score.words,
        top1=by_suggestions[1],
        top3=by_suggestions[SLOTS],
        saved=percent(score.keys_saved, score.characters),
        by_letters=_running_shares(score.letters, range(MOST_LETTERS + 1), score.words),
        by_suggestions=by_suggestions,
        fits=fits,
        p50_microseconds=_percentile(score.microseconds, 50),
        p99_microseconds=_percentile(score.microseconds, 99),
    )


def _running_shares(counts: Counter[int], steps: range, whole: int) -> dict[int, float]:
    sums = accumulate(counts[step] for step in steps)
    return {step: percent(sum_, whole) for step, sum_ in zip(steps, sums, strict=True)}


def _percentile(counts: Counter[int], rank: int) -> int:
    values = sorted(counts.elements()) or [0]
    return values[len(values) * rank // 100]


def read_documents(path: Path, findings: Findings | None = None) -> Iterator[str]:
    """The documents in a file: runs of lines between blank ones."""
    unfinished = ""
    for block in read_text(path, findings):
        *finished, rest = _BLANK_LINES.split(unfinished + normalize("NFC", block.decode()))
        *whole, unfinished = pieces(rest, LONGEST_DOCUMENT)
        whole[:0] = [piece for text in finished for piece in pieces(text, LONGEST_DOCUMENT)]
        yield from filter(None, map(str.strip, whole))
    if unfinished.strip():
        yield unfinished.strip()


def pieces(text: str, longest: int) -> Iterator[str]:
    """All of a text, cut at line ends where it has them, or else at spaces."""
    start = 0
    while (stop := start + longest) < len(text):
        stop = text.rfind("\n", start, stop) + 1 or text.rfind(" ", start, stop) + 1 or stop
        yield text[start:stop]
        start = stop
    yield text[start:]
