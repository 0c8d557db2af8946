"""When Boost runs: from the first start wherever it can, and after one offer where it is absent."""

import threading
from collections.abc import Callable
from concurrent.futures import CancelledError, Future
from pathlib import Path

from PySide6.QtCore import QObject, QTimer, Signal

from fewkeys.boost import store
from fewkeys.errors import FewkeysError
from fewkeys.suggest.engine import Engine

DOWNLOAD = f"Download {store.DOWNLOAD_MB} MB"
SWITCH_ON = "Switch Boost on"

_IDLE_MS = 10 * 60_000
_GAIN = "Boost reads your whole paragraph, and saves you more keys."
_STAYS_HERE = "What you write never leaves this computer"


class Installation:
    """Runs on a thread that touches no widget, so that a stalled download can be abandoned."""

    def __init__(self, folder: Path | None) -> None:
        self.progress = ("Looking for", 0.0)
        self.outcome: Future[None] = Future()
        self.is_cancelled = False
        threading.Thread(target=self._run, args=[folder], daemon=True).start()

    def _run(self, folder: Path | None) -> None:
        try:
            from fewkeys.boost.install import install

            install(self._note, folder)
        except Exception as error:
            self.outcome.set_exception(error)
        else:
            self.outcome.set_result(None)

    def _note(self, stage: str, done: float) -> None:
        if self.is_cancelled:
            raise CancelledError
        self.progress = stage, done


class BoostSwitch(QObject):
    changed = Signal()
    failed = Signal(str)
    offered = Signal(str, str, object)
    """What to say, a button's caption, and what it does."""

    def __init__(
        self, engine: Engine, change_settings: Callable[..., None], parent: QObject
    ) -> None:
        super().__init__(parent)
        self._engine, self._change_settings = engine, change_settings
        self.installation: Installation | None = None
        self.may_unload: Callable[[], bool] = lambda: False
        self._was_working = self._is_unloaded = False
        self._ticker = QTimer(self, interval=100)
        self._ticker.timeout.connect(self._follow_installation)
        self._idle = QTimer(self, singleShot=True, interval=_IDLE_MS)
        self._idle.timeout.connect(self._unload)

    @property
    def status(self) -> str:
        """A few words for a corner of the window."""
        if self.installation:
            return f"Getting Boost: {self.installation.progress[1]:.0%}"
        return "Boost" if self._was_working else ""

    def follow_settings(self) -> None:
        self._is_unloaded = False
        self._engine.set_boost(self._engine.settings.boost and store.is_available())
        self._idle.start()
        self.check()

    def offer_once(self) -> None:
        """Version 1.0.0 stored that Boost is off for everyone, whether or not they had chosen."""
        settings, is_installed = self._engine.settings, store.is_installed()
        if settings.boost_offered or (settings.boost and is_installed) or not store.can_keep_up():
            return
        self._change_settings(boost_offered=True)
        if is_installed:
            self.offered.emit(f"{_GAIN} {_STAYS_HERE}", SWITCH_ON, lambda: self.switch(True))
        else:
            news = f"{_GAIN} It needs one download from Hugging Face. {_STAYS_HERE}"
            self.offered.emit(news, DOWNLOAD, lambda: self.install(None))

    def switch(self, on: bool) -> None:
        self._engine.set_boost(False)  # it may have been on already, and have failed
        self._change_settings(boost=on, boost_offered=True, boost_problem="")

    def install(self, folder: Path | None) -> None:
        self.installation = self.installation or Installation(folder)
        self._ticker.start()
        self.changed.emit()

    def cancel(self) -> None:
        if self.installation:
            self.installation.is_cancelled = True
            self.installation = None
            self._ticker.stop()
            self.changed.emit()

    def note_use(self) -> None:
        if self._is_unloaded:
            self.follow_settings()
        self._idle.start()

    def check(self) -> None:
        """A computer that cannot keep up is told so once, not at every start."""
        if problem := self._engine.take_boost_problem():
            self._engine.set_boost(False)
            if problem != self._engine.settings.boost_problem:
                self._change_settings(boost_problem=problem)
                self.failed.emit(problem)
        if self._was_working != self._engine.is_boosted:
            self._was_working = self._engine.is_boosted
            self.changed.emit()

    def _unload(self) -> None:
        if not self.may_unload():
            self._idle.start()
        elif self._engine.is_boosted:
            self._is_unloaded = True
            self._engine.set_boost(False)

    def _follow_installation(self) -> None:
        if (installation := self.installation) and installation.outcome.done():
            self.cancel()
            try:
                installation.outcome.result()
            except FewkeysError as error:
                self.failed.emit(str(error))
            else:
                self.switch(True)
        self.changed.emit()
