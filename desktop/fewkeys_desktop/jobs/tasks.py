"""The slow work of the Sources dialog. It runs in a child process, which never imports Qt.

Each task takes `progress` last, and returns what to tell the person.
"""

import multiprocessing
import os
import shutil
import tempfile
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import replace
from multiprocessing.connection import Connection
from pathlib import Path
from threading import Thread
from typing import TYPE_CHECKING

from fewkeys.app.index_registry import Label
from fewkeys.errors import FewkeysError, counted, reason
from fewkeys.index.model import ORDERS, Index
from fewkeys.indexing import corpus_store
from fewkeys.indexing.options import BuildOptions
from fewkeys.storage import container
from fewkeys.storage.encodings import with_remedy
from fewkeys_assets import ENGLISH_INDEX

if TYPE_CHECKING:
    from fewkeys.analysis.evaluation import Evaluation
    from fewkeys.indexing.pipeline import Summary

Progress = Callable[[str, float], None]
Task = Callable[[Progress], str]

PROGRESS, DONE, FAILED = "progress", "done", "failed"
_MODEL_SUFFIXES = (".fkx", ".arpa", ".arpa.gz", ".arpa.bz2", ".arpa.xz")
_WORDS_TO_TYPE = 5000
_HOW_TO_CHOOSE = "If letters come out wrong, select the file and use Read as."
_HOW_TO_IMPORT = (
    "If letters come out wrong, use `fewkeys index import --encoding`, and add that index."
)


def serve(task: Task, pipe: Connection, scratch: str) -> None:
    """The child process's whole life. Its parent deletes `scratch`, however that ends."""
    tempfile.tempdir = scratch
    Thread(target=_end_with_parent, daemon=True).start()
    try:
        pipe.send((DONE, task(lambda stage, done: pipe.send((PROGRESS, stage, done)))))
    except (FewkeysError, OSError) as error:
        pipe.send((FAILED, reason(error)))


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
        return "The index is now empty."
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
                "put it back, or remove it from the index"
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


def evaluate_on_own_files(label: Label | None, progress: Progress) -> str:
    """Tests on a share of the text that is held out, as the index has seen all of it."""
    from fewkeys.analysis.holdout import evaluate_held_out

    paths, options = _files_at_hand(label), _options(label)
    return _explain(
        evaluate_held_out(paths, options=options, words=_WORDS_TO_TYPE, progress=progress)
    )


def evaluate_on(paths: Sequence[Path], label: Label | None, progress: Progress) -> str:
    from fewkeys.analysis.evaluation import evaluate

    index = label.path if label else ENGLISH_INDEX
    return _explain(evaluate(paths, [index], words=_WORDS_TO_TYPE, progress=progress))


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
        raise FewkeysError("all of this index's files have been moved or deleted: add them again")
    return paths


def _describe(summary: "Summary") -> str:
    lines = [f"Ready: {counted(summary.words, 'word')} from {counted(summary.files, 'file')}."]
    lines += summary.notes
    if summary.skipped:
        lines += f"Skipped {counted(len(summary.skipped), 'file')}:", *summary.skipped
    return "\n".join(lines + with_remedy(summary.doubts, _HOW_TO_CHOOSE))


def _explain(evaluation: "Evaluation") -> str:
    from fewkeys.analysis.summary import as_text

    total = evaluation.total
    return (
        f"Suggestions saved {total.saved:.0f}% of the keystrokes in typing "
        f"{counted(total.words, 'word')}.\n\n{as_text(evaluation)}"
    )
