"""Making and changing an index: files -> tokens -> counts -> smoothing -> pruning -> packing.

Every job first brings the index's corpus store up to date, and then makes the index from that
alone. So adding or removing a file gives the very index that building afresh would.

Large inputs start worker processes: call from under `if __name__ == "__main__"`.
"""

import os
from collections.abc import Callable, Iterable, Sequence
from concurrent.futures import BrokenExecutor
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path

from fewkeys.errors import FewkeysError, counted
from fewkeys.index.vocabulary import FIRST_WORD
from fewkeys.indexing.corpus import Corpus
from fewkeys.indexing.corpus_store import CorpusFile
from fewkeys.indexing.counts import Counts
from fewkeys.indexing.intake import read_files
from fewkeys.indexing.modelling import Modelled, Modeller
from fewkeys.indexing.options import BuildOptions
from fewkeys.indexing.packing import pack_within
from fewkeys.indexing.parallel import workers_within
from fewkeys.indexing.reading import STANDARD_INPUT, find_files
from fewkeys.indexing.smoothing import estimator
from fewkeys.storage import container
from fewkeys.storage.temporary import temporary_folder

Progress = Callable[[str, float], object]
"""Told the stage, and the share of the whole job that is done. To cancel the job, raise."""
Paths = Iterable[str | Path]

_STAGES = {
    "Reading": (0.0, 0.55),
    "Choosing words": (0.55, 0.62),
    "Counting": (0.62, 0.82),
    "Smoothing": (0.82, 0.86),
    "Packing": (0.86, 0.98),
    "Writing": (0.98, 1.0),
}
_MOST_NAMED = 100  # files in the header


@dataclass(frozen=True)
class Summary:
    """The index as it now is."""

    files: int
    words: int
    vocabulary: int
    ngrams: int
    size: int
    skipped: list[str]
    """A line for each file that could not be read."""
    doubts: list[str] = field(default_factory=list)
    """A line for each file whose encoding was guessed, or did not fit it."""
    secrets: int = 0
    """How many stretches of the files just read were left out, as they may hold a secret."""

    @property
    def notes(self) -> list[str]:
        count = counted(self.secrets, "passage")
        return [f"Left out {count} that may hold a password or the like."] if self.secrets else []


def build(
    paths: Paths,
    out: str | Path,
    options: BuildOptions | None = None,
    progress: Progress | None = None,
    *,
    strict: bool = True,
    revise: Callable[[Modelled], Modelled] | None = None,
) -> Summary:
    """Index files and folders. If that fails, any earlier index at `out` stays as it was.

    An unreadable file in a folder is skipped. So is one that was named, unless `strict`.
    `revise` may change the model before it is pruned, for this build alone.
    """
    out, options = Path(out), options or BuildOptions()
    estimator(options.smoothing)
    _check_replaceable(out)
    with Corpus.new(out, options) as corpus:
        skipped = _add_paths(corpus, paths, progress, strict)
        for pattern in (pattern for _, patterns in options.favour for pattern in patterns):
            if not corpus.texts_named([pattern]):
                raise FewkeysError(f"no file of text is named {pattern!r}: check what to favour")
        return _write_index(corpus, skipped, progress, revise)


def add(
    out: str | Path,
    paths: Paths,
    progress: Progress | None = None,
    *,
    strict: bool = True,
    encoding: str | None = None,
) -> Summary:
    """Add files and folders. A file that is in the index already is read anew.

    An `encoding` takes the place of the build's for these files, and is remembered.
    """
    with Corpus.of(Path(out)) as corpus:
        skipped = _add_paths(corpus, paths, progress, strict, encoding)
        return _write_index(corpus, skipped, progress)


def remove(out: str | Path, paths: Paths, progress: Progress | None = None) -> Summary:
    """Take out files, by path, folder or name. They need not exist any more."""
    with Corpus.of(Path(out)) as corpus:
        files = corpus.files()
        for path in paths:
            for file in _matching(files, Path(path), corpus.index):
                corpus.remove(file)
        if not any(words for _, words in corpus.texts()):
            raise FewkeysError(f"that would leave no words in {out}: delete the index instead")
        return _write_index(corpus, [], progress)


def refresh(
    out: str | Path,
    progress: Progress | None = None,
    *,
    new: Paths = (),
    encoding: str | None = None,
) -> Summary:
    """Read the files that have changed, and any `new`. One gone or unreadable keeps its text.

    Unchanged files are read again too with an `encoding`, or if version 1.0 last read them.
    """
    with Corpus.of(Path(out)) as corpus:
        stale = ("changed", "unchanged") if encoding or corpus.is_outdated else ("changed",)
        corpus.mark_up_to_date()
        known = [f.path for f in corpus.files() if f.state in stale and f.path.is_absolute()]
        _, skipped = _read(corpus, find_files([*known, *new]), [], progress, encoding)
        return _write_index(corpus, skipped, progress)


def count(paths: Paths, options: BuildOptions, progress: Progress | None = None) -> Counts:
    """All of a build up to the estimator, leaving nothing on disk."""
    with (
        temporary_folder() as folder,
        Corpus.new(Path(folder, "index"), options) as corpus,
    ):
        _add_paths(corpus, paths, progress, strict=True)
        return Modeller(corpus, partial(_stage, progress)).count()


def _check_replaceable(out: Path) -> None:
    if not os.path.isdir(out.parent):  # noqa: PTH112  # never raises
        raise FewkeysError(f"there is no folder {out.parent}: make it, or choose another place")
    if out.is_file() and out.suffix != ".fkx":
        with out.open("rb") as file:
            replaceable = container.MAGIC.startswith(file.read(len(container.MAGIC)))
    else:
        replaceable = out.is_file() or not out.exists()
    if not replaceable:
        raise FewkeysError(f"{out} exists and is not an index: choose another name, ending in .fkx")


def _matching(files: list[CorpusFile], path: Path, index: Path) -> list[Path]:
    real = os.path.realpath(path)
    found = [file.path for file in files if file.path.is_relative_to(real)]
    by_name = [file.path for file in files if file.path.name == str(path)]
    if not found and len(by_name) != 1:
        fault = f"names {len(by_name)} files" if by_name else "is not"
        raise FewkeysError(f"{path} {fault} in {index}: `fewkeys index info` lists their paths")
    return found or by_name


def _add_paths(
    corpus: Corpus,
    paths: Paths,
    progress: Progress | None,
    strict: bool,
    encoding: str | None = None,
) -> list[str]:
    named = list(map(Path, paths))
    words, skipped = _read(corpus, find_files(named), named if strict else [], progress, encoding)
    if not words:
        names = ", ".join("standard input" if p == STANDARD_INPUT else str(p) for p in named[:3])
        remedy = "choose a larger sample" if corpus.options.sample < 1 else "choose files of text"
        cause = f" ({len(skipped)} skipped; {skipped[0]})" if skipped else ""
        raise FewkeysError(f"found no words in {names}{cause}: {remedy}")
    return skipped


def _read(
    corpus: Corpus,
    files: Sequence[Path],
    required: Sequence[Path],
    progress: Progress | None,
    encoding: str | None,
) -> tuple[int, list[str]]:
    """How many words the files held, and what was skipped."""
    words, skipped, language = 0, [], corpus.options.language
    if encoding is not None:
        corpus.choose_encoding(files, encoding)
    try:
        for file, blocks in read_files(files, corpus.options, _stage(progress, "Reading")):
            found, language = corpus.add(file, blocks), file.language
            if file.failure and file.path in required:
                raise file.failure
            words += 0 if file.failure else found
            skipped += [str(file.failure)] if file.failure else file.findings.skipped
            corpus.doubts += [] if file.failure else file.findings.doubts
    except BrokenExecutor as error:
        raise FewkeysError("a worker process died: try again, with less `--memory`") from error
    corpus.choose_language(language)
    return words, skipped


def _write_index(
    corpus: Corpus,
    skipped: list[str],
    progress: Progress | None,
    revise: Callable[[Modelled], Modelled] | None = None,
) -> Summary:
    options = corpus.options
    header = _header(corpus)
    modelled = Modeller(corpus, partial(_stage, progress)).model()
    model, extras, header["min_counts"] = revise(modelled) if revise else modelled
    del modelled
    _stage(progress, "Packing")
    workers = workers_within(options.memory)
    header, sections = pack_within(model, header, options.size, extras, workers)
    _stage(progress, "Writing")
    container.write(corpus.index, header, sections, before_swap=corpus.commit)
    vocabulary, *longer = header["ngrams"]
    size = corpus.index.stat().st_size
    totals = header["files"], header["words"], vocabulary - FIRST_WORD, sum(longer), size
    return Summary(*totals, skipped, corpus.doubts, corpus.secrets)


def _header(corpus: Corpus) -> container.Header:
    """An index may be shared, so its header has the names of files but not their paths."""
    options, texts = corpus.options, corpus.texts()
    largest = sorted(texts, key=lambda text: (-text[1], text[0]))[: options.size // 2000]
    return {
        "language": options.language,
        "smoothing": options.smoothing,
        "sample": float(options.sample),
        "files": len(texts),
        "words": sum(words for _, words in texts),
        "sources": [{"name": name, "words": words} for name, words in largest[:_MOST_NAMED]],
        "seal": corpus.seal(),
    }


def _stage(progress: Progress | None, name: str) -> Callable[[float], object]:
    """Report that a stage begins, and return a callback for the share of it that is done."""
    report = partial(part_of(progress, *_STAGES[name]), name)
    report(0.0)
    return report


def part_of(progress: Progress | None, start: float, stop: float) -> Progress:
    """The callback for a step that takes a job's progress from `start` to `stop`."""
    return lambda stage, done: progress and progress(stage, start + (stop - start) * done)
