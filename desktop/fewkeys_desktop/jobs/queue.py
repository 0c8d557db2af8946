"""Changes to the index registry. The slow ones wait their turn, and run in a child process."""

import multiprocessing
from collections import deque
from collections.abc import Callable, Sequence
from contextlib import ExitStack
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Any, BinaryIO, NamedTuple

from PySide6.QtCore import QObject, QTimer, Signal

from fewkeys.app import index_registry
from fewkeys.app.index_registry import Label
from fewkeys.errors import reason
from fewkeys.storage import container, temporary
from fewkeys.text.languages import AUTOMATIC
from fewkeys_desktop.jobs import tasks

_POLL_MS = 20  # a socket notifier cannot watch a pipe on Windows
_LOCK_RETRY_MS = 200
_DIED = "the work stopped unexpectedly: a file may be damaged, or memory short. Nothing has changed"


class Job(QObject):
    progressed = Signal(str, float)
    tabulated = Signal(object, object)
    ended = Signal(bool, str)
    """Whether the task succeeded, and what to tell the person."""

    def __init__(self, task: tasks.Task, parent: QObject) -> None:
        super().__init__(parent)
        context = multiprocessing.get_context("spawn")
        with ExitStack() as stack:
            scratch = str(stack.enter_context(temporary.temporary_folder()))
            self._pipe, theirs = context.Pipe(duplex=False)
            # Not a daemon, which could start no workers of its own.
            self._process = context.Process(target=tasks.serve, args=(task, theirs, scratch))
            self._process.start()
            self._scratch = stack.pop_all()
        theirs.close()
        self._timer = QTimer(self, interval=_POLL_MS)
        self._timer.timeout.connect(self._poll)
        self._timer.start()

    def cancel(self) -> None:
        self._end(False, "Cancelled. Nothing has changed.")

    def _poll(self) -> None:
        try:
            while self._pipe.poll():
                kind, *details = self._pipe.recv()
                if kind in (tasks.DONE, tasks.FAILED):
                    self._end(kind == tasks.DONE, *details)
                    return
                (self.tabulated if kind == tasks.TABLES else self.progressed).emit(*details)
        except (EOFError, OSError):
            self._end(False, _DIED)

    def _end(self, succeeded: bool, message: str) -> None:
        self._timer.stop()
        self._process.kill()
        self._process.join()
        self._pipe.close()
        self._scratch.close()
        temporary.sweep()  # the process may have been writing a file
        self.ended.emit(succeeded, message)
        self.deleteLater()


Builder = Callable[[Label, Label, tasks.Progress], str]
"""Makes the next generation of an index from the present one."""
Study = Callable[[Label | None, tasks.Progress], str | tasks.Answer]
"""Its index is None for the bundled one."""


class _Turn(NamedTuple):
    key: str
    begin: Callable[[], None]
    is_new: bool = False


def find(key: str | None) -> Label | None:
    return next((label for label in index_registry.labels() if label.key == key), None)


class IndexJobQueue(QObject):
    changed = Signal()
    """The set of indexes in use is another. Let go of the old ones, so that they can be deleted."""
    updated = Signal()
    """Anything that the dialog shows may be different."""
    progressed = Signal(str, float)
    tabulated = Signal(object, object)
    told = Signal(bool, str)

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self._job: Job | None = None
        self._waiting: deque[_Turn] = deque()
        self._lock_retry = QTimer(self, singleShot=True, interval=_LOCK_RETRY_MS)
        self._lock_retry.timeout.connect(self._carry_on)

    @property
    def busy(self) -> bool:
        """Between two jobs as well."""
        return self._is_occupied or bool(self._waiting)

    @property
    def _is_occupied(self) -> bool:
        return self._job is not None or self._lock_retry.isActive()

    def relabel(self, key: str, **fields: Any) -> None:
        if label := find(key):
            self._at_once(replace(label, **fields).save, in_use_changes="on" in fields)

    def switch_english(self, on: bool) -> None:
        self._at_once(partial(index_registry.switch_english, on))

    def delete(self, label: Label) -> None:
        self._at_once(partial(index_registry.delete, label))

    def create(self, name: str, language: str) -> Label | None:
        try:
            label = index_registry.create(name, language)
        except OSError as error:
            self._complain(error)
            return None
        self.updated.emit()
        return label

    def add(
        self, key: str, paths: Sequence[Path], *, is_new: bool, encoding: str | None = None
    ) -> None:
        def labelled(label: Label) -> Label:
            folders = [str(path) for path in paths if path.is_dir()]
            removed = [
                file for file in label.removed if not any(map(Path(file).is_relative_to, paths))
            ]
            watched = tuple(dict.fromkeys([*label.watched, *folders]))
            return replace(label, watched=watched, removed=tuple(removed))

        self._change(key, partial(tasks.add, paths, encoding), labelled, is_new=is_new)

    def adopt(self, key: str, model: Path) -> None:
        self._change(key, partial(tasks.adopt, model), is_new=True)

    def remove(self, key: str, paths: Sequence[Path]) -> None:
        def labelled(label: Label) -> Label:
            removed = [str(path) for path in paths if any(map(path.is_relative_to, label.watched))]
            return replace(label, removed=(*label.removed, *removed))

        self._change(key, partial(tasks.remove, paths), labelled)

    def rebuild(self, key: str, language: str) -> None:
        self._change(key, tasks.rebuild, partial(replace, language=language))

    def run(self, key: str, study: Study, on_success: Callable[[], object] = lambda: None) -> None:
        """Look into an index without changing it."""

        def finish(succeeded: bool) -> None:
            if succeeded:
                on_success()

        self._queue(_Turn(key, lambda: self._start(partial(study, find(key)), finish)))

    def cancel(self) -> None:
        """Stop the work under way, and drop any that waits."""
        unbegun = [turn.key for turn in self._waiting if turn.is_new]
        self._waiting.clear()
        if self._job:
            self._job.cancel()
        elif self.busy:
            self._lock_retry.stop()
            self.updated.emit()
        for label in filter(None, map(find, unbegun)):
            if not label.path.exists():
                self.delete(label)

    def _change(
        self,
        key: str,
        change: Builder,
        labelled: Callable[[Label], Label] = lambda label: label,
        *,
        is_new: bool = False,
    ) -> None:
        def begin() -> None:
            if not find(key):
                return
            if not (lock := index_registry.lock(key)):
                self._waiting.appendleft(_Turn(key, begin, is_new))
                self._lock_retry.start()
                self.progressed.emit("Waiting for another window", 0.0)
                return
            with ExitStack() as stack:
                stack.callback(index_registry.sweep)
                stack.enter_context(lock)
                if old := find(key):  # again, now that no other window can replace it
                    new = labelled(index_registry.begin_generation(old))
                    self._start(partial(change, old, new), partial(finish, new, lock))
                    stack.pop_all()

        def finish(new: Label, lock: BinaryIO, succeeded: bool) -> None:
            latest = find(key)  # it may have been renamed, switched or erased meanwhile
            is_awaited = any(turn.key == key for turn in self._waiting)
            try:
                if succeeded and latest:
                    if new.language == AUTOMATIC and new.path.exists():
                        new = replace(new, language=container.read(new.path)[0]["language"])
                    replace(new, name=latest.name, on=latest.on).save()
                    self.changed.emit()
                elif is_new and latest and not (is_awaited or latest.path.exists()):
                    index_registry.delete(latest)
            finally:
                lock.close()
                index_registry.sweep()

        self._queue(_Turn(key, begin, is_new))

    def _queue(self, turn: _Turn) -> None:
        self._waiting.append(turn)
        self._carry_on()

    def _carry_on(self) -> None:
        while self._waiting and not self._is_occupied:
            try:
                self._waiting.popleft().begin()
            except OSError as error:
                self._complain(error)
        self.updated.emit()

    def _start(self, task: tasks.Task, finish: Callable[[bool], object]) -> None:
        self._job = Job(task, self)
        self._job.progressed.connect(self.progressed)
        self._job.tabulated.connect(self.tabulated)
        self._job.ended.connect(partial(self._ended, finish))
        self.progressed.emit("Starting", 0.0)

    def _ended(self, finish: Callable[[bool], object], succeeded: bool, message: str) -> None:
        self._job = None
        try:
            finish(succeeded)
            self.told.emit(succeeded, message)
        except OSError as error:
            self._complain(error)
        self._carry_on()

    def _at_once(self, action: Callable[[], None], *, in_use_changes: bool = True) -> None:
        try:
            action()
        except OSError as error:
            self._complain(error)
        if in_use_changes:
            self.changed.emit()
            index_registry.sweep()
        self.updated.emit()

    def _complain(self, error: OSError) -> None:
        remedy = "free some space, or check the folder's permissions"
        self.told.emit(False, f"cannot change your collections ({reason(error)}): {remedy}")
