"""The thread that talks to other programs, so that a frozen one never holds up Fewkeys."""

import queue
import threading
from collections.abc import Callable
from functools import partial
from typing import TypeVar

from fewkeys.errors import FewkeysError
from fewkeys.everywhere.backend import Backend

Result = TypeVar("Result")
Post = Callable[[Callable[[], object]], None]
"""Runs an action on the application's thread, in the order of asking. Any thread may ask."""

_CLOSING_SECONDS = 1.0


class Worker:
    def __init__(self, open_backend: Callable[[], Backend], post: Post) -> None:
        self.post = post
        self.on_change: Callable[[], None] | None = None
        """Is called on this thread when there may be news of the focus. Set it from a job."""
        self._backend: Backend | None = None
        self._jobs: queue.SimpleQueue[Callable[[], None] | None] = queue.SimpleQueue()
        self._problem = ""
        self._thread = threading.Thread(target=self._run, args=[open_backend], daemon=True)
        self._thread.start()

    def submit(
        self,
        job: Callable[[Backend], Result],
        done: Callable[[Result], object] = lambda result: None,
        failed: Callable[[str], object] = lambda problem: None,
    ) -> None:
        """Jobs run in order. `done` or `failed` is then called on the application's thread."""

        def run() -> None:
            try:
                if not self._backend:
                    raise FewkeysError(self._problem)
                self.post(partial(done, job(self._backend)))
            except FewkeysError as error:
                self.post(partial(failed, str(error)))
            except Exception:
                self.post(partial(failed, "something went wrong inside Fewkeys"))
                raise

        self._put(run)

    def close(self) -> None:
        """If the thread does not end in time, the system frees its keys when the process does."""
        self._put(None)
        self._thread.join(_CLOSING_SECONDS)

    def _put(self, job: Callable[[], None] | None) -> None:
        self._jobs.put(job)
        if backend := self._backend:
            backend.wake()

    def _run(self, open_backend: Callable[[], Backend]) -> None:
        try:
            self._backend = open_backend()
        except FewkeysError as error:
            self._problem = str(error)
        try:
            while job := self._next_job():
                try:
                    job()
                except Exception as error:
                    self.post(partial(_raise, error))
        finally:
            backend, self._backend = self._backend, None
            if backend:
                backend.close()

    def _next_job(self) -> Callable[[], None] | None:
        while self._backend and self._jobs.empty():
            if self._backend.wait(None) and self.on_change:
                return self.on_change
        return self._jobs.get()


def _raise(error: Exception) -> None:
    raise error
