"""The slow work of the Sources dialog. It runs in a child process, which never imports Qt.

Each task takes `progress` last, and returns what to tell the person.
"""

import multiprocessing
import os
import shutil
import sys
import tempfile
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import replace
from multiprocessing.connection import Connection
from pathlib import Path
from threading import Thread
from typing import TYPE_CHECKING, NamedTuple

from fewkeys.app.index_registry import Label
from fewkeys.errors import FewkeysError, counted, reason
from fewkeys.index.model import ORDERS, Index
from fewkeys.indexing import corpus_store
from fewkeys.indexing.options import BuildOptions
from fewkeys.storage import container
from fewkeys.storage.encodings import with_remedy
from fewkeys_assets import ENGLISH_INDEX

if TYPE_CHECKING:
    from fewkeys.analysis.gain import Gain
    from fewkeys.analysis.tables import Table
    from fewkeys.indexing.pipeline import Summary


class Answer(NamedTuple):
    sentence: str
    tables: "list[Table]"
    notes: list[str]


Progress = Callable[[str, float], None]
Task = Callable[[Progress], str | Answer]

PROGRESS, TABLES, DONE, FAILED = "progress", "tables", "done", "failed"
_MODEL_SUFFIXES = (".fkx", ".arpa", ".arpa.gz", ".arpa.bz2", ".arpa.xz")
_NICEST = 19
_WORDS_TO_TYPE = 5000
_FEW_WORDS = 500  # with fewer, chance moves the answer by several keys in 100
_TOO_LITTLE = (
    "this collection has too little text for a fair test, which needs some to learn from and "
    "some to set aside: add more files"
)
_HOW_TO_CHOOSE = "If letters come out wrong, select the file and use Read as."
_HOW_TO_IMPORT = (
    "If letters come out wrong, use `fewkeys index import --encoding`, and add its result."
)


def serve(task: Task, pipe: Connection, scratch: str) -> None:
    """The child process's whole life. Its parent deletes `scratch`, however that ends."""
    tempfile.tempdir = scratch
    _yield_to_typing()
    Thread(target=_end_with_parent, daemon=True).start()
    try:
        outcome = task(lambda stage, done: pipe.send((PROGRESS, stage, done)))
        if isinstance(outcome, Answer):
            pipe.send((TABLES, outcome.tables, outcome.notes))
            outcome = outcome.sentence
        pipe.send((DONE, outcome))
    except (FewkeysError, OSError) as error:
        pipe.send((FAILED, reason(error)))


def _yield_to_typing() -> None:
    """Workers inherit the low priority, so a key never waits for a core."""
    import psutil

    psutil.Process().nice(getattr(psutil, "IDLE_PRIORITY_CLASS", _NICEST))
    if sys.platform == "linux":  # where even the nicest may hold on to a core for some milliseconds
        with suppress(OSError):
            os.sched_setscheduler(0, os.SCHED_IDLE, os.sched_param(0))


def is_model(path: Path) -> bool:
    """Whether it is someone's finished index or ARPA model, and not text to count."""
    from fewkeys.indexing.reading.formats import is_arpa

    return path.name.lower().endswith(_MODEL_SUFFIXES) or _is_index(path) or is_arpa(path)


def _is_index(path: Path) -> bool:
    with suppress(OSError):
        if path.is_file():
            with path.open("rb") as file:
                return file.read(len(container.MAGIC)) == container.MAGIC
    return False


def add(
    paths: Sequence[Path], encoding: str | None, old: Label, new: Label, progress: Progress
) -> str:
    from fewkeys.indexing import pipeline

    if not old.path.exists():
        return _build(paths, old, new, progress)
    index = _copy(old, new)
    return _describe(pipeline.add(index, paths, progress, strict=False, encoding=encoding))


def remove(paths: Sequence[Path], old: Label, new: Label, progress: Progress) -> str:
    from fewkeys.indexing import pipeline

    if {file.path for file in corpus_store.files(old.path)} <= set(paths):
        return "The collection is now empty."
    return _describe(pipeline.remove(_copy(old, new), paths, progress))


def rebuild(old: Label, new: Label, progress: Progress) -> str:
    """Read the files that have changed, and those that are new in the folders that were added."""
    from fewkeys.indexing import pipeline
    from fewkeys.indexing.reading import find_files

    files = corpus_store.files(old.path)
    known = {file.path for file in files} | set(map(Path, old.removed))
    found = find_files(filter(os.path.isdir, old.watched))
    fresh = [path for path in found if path.resolve() not in known]
    if new.language == old.language:
        return _describe(pipeline.refresh(_copy(old, new), progress, new=fresh))
    for file in files:
        if file.state == "missing":
            raise FewkeysError(
                f"a new language means reading every file again, and {file.path} is gone: "
                "put it back, or remove it from the collection"
            )
    return _build([file.path for file in files] + fresh, old, new, progress)


def adopt(model: Path, _old: Label, new: Label, progress: Progress) -> str:
    from fewkeys.indexing.arpa import import_arpa

    doubts: list[str] = []
    if model.suffix.lower() == ".fkx" or _is_index(model):
        index = Index(model)
        for key in index.contexts.iterkeys():  # a forged one should crash here, where it is safe
            index.contexts.prefixes(key)
        shutil.copyfile(model, new.path)
    else:
        import_arpa(model, new.path, replace(_options(new), order=ORDERS[-1]), doubts.append)
    return "\n".join([f"Added {model.name}.", *with_remedy(doubts, _HOW_TO_IMPORT)])


def report(page: Path, label: Label | None, progress: Progress) -> str:
    from fewkeys.analysis.report import write_report

    write_report(_files_at_hand(label), page, _options(label), progress)
    return f"The report is in {page}."


def evaluate_on_own_files(label: Label | None, progress: Progress) -> Answer:
    """Tests on a share of the text that is held out, as the index has seen all of it."""
    from fewkeys.analysis.gain import gain_held_out
    from fewkeys.analysis.holdout import TooLittleTextError

    try:
        gain = gain_held_out(_files_at_hand(label), _options(label), _WORDS_TO_TYPE, progress)
    except TooLittleTextError as error:
        raise FewkeysError(_TOO_LITTLE) from error
    return _answer(gain, label, "of its files that were kept out of it for the test")


def evaluate_on(paths: Sequence[Path], label: Label | None, progress: Progress) -> Answer:
    from fewkeys.analysis.evaluation import evaluate
    from fewkeys.analysis.gain import gain_on
    from fewkeys.analysis.summary import tables

    if label:
        gain = gain_on(paths, label.path, _WORDS_TO_TYPE, progress)
        return _answer(
            gain, label, "that you chose (a fair test only if it was not made from them)"
        )
    evaluation = evaluate(paths, [ENGLISH_INDEX], words=_WORDS_TO_TYPE, progress=progress)
    total = evaluation.total
    basis = _basis(total.words, "that you chose")
    sentence = f"English alone saves {total.saved:.0f} keys in every 100, {basis}."
    return Answer(sentence, tables(evaluation), evaluation.notes)


def _end_with_parent() -> None:
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(1)


def _build(paths: Sequence[Path], old: Label, new: Label, progress: Progress) -> str:
    from fewkeys.indexing import pipeline

    options = replace(_options(old), language=new.language)
    return _describe(pipeline.build(paths, new.path, options, progress, strict=False))


def _options(label: Label | None) -> BuildOptions:
    if label is None:
        return BuildOptions()
    return BuildOptions(
        language=label.language, file_encodings=corpus_store.file_encodings(label.path)
    )


def _copy(old: Label, new: Label) -> Path:
    shutil.copy(old.path, new.path)
    shutil.copy(corpus_store.location(old.path), corpus_store.location(new.path))
    return new.path


def _files_at_hand(label: Label | None) -> list[Path]:
    files = corpus_store.files(label.path) if label else []
    paths = [file.path for file in files if file.state != "missing"]
    if not paths:
        raise FewkeysError("this collection's files have all been moved or deleted: add them again")
    return paths


def _describe(summary: "Summary") -> str:
    lines = [f"Ready: {counted(summary.words, 'word')} from {counted(summary.files, 'file')}."]
    lines += summary.notes
    if summary.skipped:
        lines += f"Skipped {counted(len(summary.skipped), 'file')}:", *summary.skipped
    return "\n".join(lines + with_remedy(summary.doubts, _HOW_TO_CHOOSE))


def _answer(gain: "Gain", label: Label | None, origin: str) -> Answer:
    name = f"“{label.name}”" if label else "English"
    verdict = compared(round(gain.together.saved), round(gain.alone.saved))
    sentence = f"{name} saves {verdict}, {_basis(gain.together.words, origin)}."
    return Answer(sentence, gain.tables("the collection"), gain.notes)


def compared(saved: int, by_english: int) -> str:
    """Both are keys saved in every 100, rounded first so that the sentence adds up."""
    if saved == by_english:
        return f"no more keys than English alone ({saved} in every 100)"
    keys = counted(abs(saved - by_english), "more key" if saved > by_english else "fewer key")
    return f"{keys} in every 100 than English alone ({saved} instead of {by_english})"


def _basis(words: int, origin: str) -> str:
    lead = "as a rough guess from only" if words < _FEW_WORDS else "measured on"
    return f"{lead} {counted(words, 'word')} {origin}"
