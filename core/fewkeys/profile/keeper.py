"""Keeping the profile in memory and its file in step, without ever making a key wait.

A change is a function. It is made in memory at once, and made again by a thread to whatever the
file then holds, so changes from several programs add up and none overwrites another's.
"""

import atexit
import sqlite3
from collections.abc import Callable
from pathlib import Path
from threading import Event, Lock, Thread

from fewkeys.errors import FewkeysError, reason
from fewkeys.profile.database import DamagedError, Database
from fewkeys.profile.memory import Memory

Change = Callable[[Memory], None]

PAUSE = 1.0
"""Seconds between looks at what there is to write, and at what others have written."""

_PATIENCE = 20.0  # seconds to wait for another program's transaction
_PATIENCE_AT_START = 2.0
_PAUSES_AFTER_FAILURE = 10


class Keeper:
    def __init__(self, folder: Path | None) -> None:
        self.memory = Memory()
        self._database = Database(folder) if folder else None
        self._unsaved: list[Change] = []
        self._problems: list[str] = []
        self._failure = ""
        self._changing = Lock()  # for `memory` and `_unsaved`; never held while the disk works
        self._storing = Lock()
        self._wake, self._closed = Event(), False
        if self._database:
            self._try_to_save(_PATIENCE_AT_START)
            Thread(target=self._keep_saving, name="profile", daemon=True).start()
            atexit.register(self.close)

    def change(self, change: Change, *, urgent: bool = False) -> None:
        with self._changing:
            change(self.memory)
            self.memory.refresh()
            if self._database:
                self._unsaved.append(change)
        if self._closed:
            self._try_to_save(_PATIENCE)
        elif urgent:
            self._wake.set()

    def save(self, patience: float = _PATIENCE) -> None:
        """Write all changes now, and take in those of other programs."""
        if not (database := self._database):
            return
        with self._storing:
            try:
                try:
                    self._exchange(database, patience)
                except DamagedError:
                    kept = database.set_aside()
                    self._problems.append(
                        f"your profile was damaged, so a new one has been started; "
                        f"the damaged file is kept as {kept}"
                    )
                    self._exchange(database, patience)
            except (OSError, sqlite3.Error, FewkeysError, DamagedError) as error:
                raise FewkeysError(_complaint(database.path, error)) from error
            self._failure = ""

    def erase(self) -> None:
        with self._storing:
            with self._changing:
                self.memory, self._unsaved = Memory(), []
            if self._database:
                self._database.erase()

    def take_problems(self) -> list[str]:
        return [self._problems.pop(0) for _ in range(len(self._problems))]

    def close(self) -> None:
        self._closed = True
        self._wake.set()
        atexit.unregister(self.close)
        if self._unsaved:
            self._try_to_save(_PATIENCE)

    def _keep_saving(self) -> None:
        while True:
            self._wake.wait(PAUSE * (_PAUSES_AFTER_FAILURE if self._failure else 1))
            self._wake.clear()
            if self._closed:
                return
            self._try_to_save(_PATIENCE)

    def _try_to_save(self, patience: float) -> None:
        try:
            self.save(patience)
        except FewkeysError as error:
            if not self._failure:  # once is enough until it has worked again
                self._problems.append(str(error))
            self._failure = str(error)

    def _exchange(self, database: Database, patience: float) -> None:
        if changes := self._unsaved.copy():
            news = database.write(lambda memory: _make(changes, memory), patience)
        else:
            news = database.read(patience)
        if news:
            _ = news.predictor  # here, rather than at the next key
        with self._changing:
            del self._unsaved[: len(changes)]
            if news:
                _make(self._unsaved, news)
                self.memory = news


def _make(changes: list[Change], memory: Memory) -> None:
    for change in changes:
        change(memory)
        memory.refresh()


def _complaint(path: Path, error: Exception) -> str:
    is_damaged = isinstance(error, DamagedError) or isinstance(error.__context__, DamagedError)
    cause = "it is damaged, and cannot be set aside" if is_damaged else reason(error)
    remedy = "" if isinstance(error, FewkeysError) else "; check the disk's space and permissions"
    return f"what Fewkeys learns cannot be kept in {path}: {cause}{remedy}"
