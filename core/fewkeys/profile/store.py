"""Keeping the profile in memory and its file in step, without ever making a key wait.

An update is a function. It is made in memory at once, and made again by a thread to whatever the
file then holds, so updates from several programs add up and none overwrites another's.
An update from before the folder was erased is dropped.
"""

import atexit
import sqlite3
from collections.abc import Callable
from pathlib import Path
from threading import Event, Lock, Thread

from fewkeys.errors import FewkeysError, reason
from fewkeys.profile.data import ProfileData
from fewkeys.profile.database import DamagedError, Database
from fewkeys.storage import erasure

Update = Callable[[ProfileData], None]

INTERVAL = 1.0
"""Seconds between looks at what there is to write, and at what others have written."""

_TIMEOUT = 20.0  # seconds to wait for another program's transaction
_TIMEOUT_AT_START = 2.0
_INTERVALS_AFTER_FAILURE = 10


class ProfileStore:
    def __init__(self, folder: Path | None) -> None:
        self.data = ProfileData()
        self._folder, self._erased = folder, erasure.latest(folder)
        self._database = Database(folder) if folder else None
        self._unsaved: list[tuple[Update, int]] = []
        """Each with the latest erasure before it."""
        self._problems: list[str] = []
        self._failure = ""
        self._changing = Lock()  # for `data` and `_unsaved`; never held while the disk works
        self._storing = Lock()
        self._wake, self._closed = Event(), False
        if self._database:
            self._try_to_save(_TIMEOUT_AT_START)
            Thread(target=self._keep_saving, name="profile", daemon=True).start()
            atexit.register(self.close)

    def update(self, update: Update, *, urgent: bool = False) -> None:
        erased = erasure.latest(self._folder)
        with self._changing:
            update(self.data)
            self.data.refresh()
            if self._database:
                self._unsaved.append((update, erased))
        if self._closed:
            self._try_to_save(_TIMEOUT)
        elif urgent:
            self._wake.set()

    def save(self, timeout: float = _TIMEOUT) -> None:
        """Write all updates now, and take in those of other programs."""
        if not (database := self._database):
            return
        with self._storing:
            try:
                try:
                    self._synchronise(database, timeout)
                except DamagedError:
                    kept = database.set_aside()
                    self._problems.append(
                        f"your profile was damaged, so a new one has been started; "
                        f"the damaged file is kept as {kept}"
                    )
                    self._synchronise(database, timeout)
            except (OSError, sqlite3.Error, FewkeysError, DamagedError) as error:
                raise FewkeysError(_complaint(database.path, error)) from error
            self._failure = ""

    def erase(self) -> None:
        with self._storing:
            with self._changing:
                self.data, self._unsaved = ProfileData(), []
            if self._database:
                self._database.erase()

    def take_problems(self) -> list[str]:
        return [self._problems.pop(0) for _ in range(len(self._problems))]

    def close(self) -> None:
        self._closed = True
        self._wake.set()
        atexit.unregister(self.close)
        if self._unsaved:
            self._try_to_save(_TIMEOUT)

    def _keep_saving(self) -> None:
        while True:
            self._wake.wait(INTERVAL * (_INTERVALS_AFTER_FAILURE if self._failure else 1))
            self._wake.clear()
            if self._closed:
                return
            self._try_to_save(_TIMEOUT)

    def _try_to_save(self, timeout: float) -> None:
        try:
            self.save(timeout)
        except FewkeysError as error:
            if not self._failure:  # once is enough until it has worked again
                self._problems.append(str(error))
            self._failure = str(error)

    def _synchronise(self, database: Database, timeout: float) -> None:
        def make(updates: list[tuple[Update, int]], data: ProfileData, erased: int) -> None:
            for update, erased_before in updates:
                if erased_before == erased:
                    update(data)
                    data.refresh()

        updates, erased = self._unsaved.copy(), erasure.latest(self._folder)
        if erased != self._erased:
            database.invalidate()  # so that memory loses the dropped updates too
            self._erased = erased
        if any(erased_before == erased for _, erased_before in updates):
            # The mark is read again in the transaction: a later erasure deletes this very file.
            latest = database.write(
                lambda data: make(updates, data, erasure.latest(self._folder)), timeout
            )
        else:
            latest = database.read(timeout)
        if latest:
            _ = latest.words.weights  # sorted here, rather than at the next key
        erased = erasure.latest(self._folder)
        with self._changing:
            del self._unsaved[: len(updates)]
            if latest:
                make(self._unsaved, latest, erased)
                self.data = latest


def _complaint(path: Path, error: Exception) -> str:
    is_damaged = isinstance(error, DamagedError) or isinstance(error.__context__, DamagedError)
    cause = "it is damaged, and cannot be set aside" if is_damaged else reason(error)
    remedy = "" if isinstance(error, FewkeysError) else "; check the disk's space and permissions"
    return f"what Fewkeys learns cannot be kept in {path}: {cause}{remedy}"
