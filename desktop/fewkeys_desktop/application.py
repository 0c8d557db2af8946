"""What outlives any window: the engine, the settings, and the one queue of index jobs."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import asdict, replace
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, Any

from PySide6.QtCore import QObject, Qt, QTimer, Signal, SignalInstance
from PySide6.QtGui import QFont, QGuiApplication

from fewkeys.app import cleared_text, index_registry
from fewkeys.app.settings import RANGES, Settings
from fewkeys.errors import FewkeysError
from fewkeys.suggest.engine import Engine
from fewkeys_desktop.boost_switch import BoostSwitch
from fewkeys_desktop.speech.echo import Echo
from fewkeys_desktop.speech.speaker import Speaker
from fewkeys_desktop.widgets import theme
from fewkeys_desktop.widgets.scheduler import Scheduler

if TYPE_CHECKING:
    from fewkeys.everywhere.worker import Worker
    from fewkeys_desktop.access.resting import Resting
    from fewkeys_desktop.access.second_click import SecondClickFilter
    from fewkeys_desktop.access.switches import Switches
    from fewkeys_desktop.backends.clipboard import LentClipboard
    from fewkeys_desktop.jobs.queue import IndexJobQueue

Connections = list[tuple[SignalInstance, Callable[..., None]]]

_CHECK_MS = 1000
_OF_ONE_WINDOW = ("compact", "geometry", "compact_geometry")


class Application(QObject):
    settings_changed = Signal()
    words_changed = Signal()
    """The profile or the indexes have changed, so the suggestions may have too."""
    erased = Signal()
    privacy_changed = Signal()
    failed = Signal(str)

    def __init__(self, engine: Engine) -> None:
        super().__init__()
        self.engine = engine
        self.scheduler = Scheduler(self)
        self.boost = BoostSwitch(engine, self.change_settings, self)
        self.boost.failed.connect(self.failed)
        self.speaker = Speaker(self)
        self.speaker.configure(self.settings.voice, self.settings.speech_speed)
        self.speaker.failed.connect(self.failed)
        self.echo = Echo(self.speaker, lambda: self.settings, self)
        self._stored, self._stored_at = engine.settings, Settings.stored_at()
        self.private_windows: set[object] = set()
        self._registered: list[Path] | None = None
        self._resting: Resting | None = None
        self._second_click: SecondClickFilter | None = None
        self.switches: Switches | None = None
        self._apply_theme()
        self._follow_access()
        QGuiApplication.styleHints().colorSchemeChanged.connect(self._apply_theme)
        engine.profile.on_erased = self._follow_other_erasure
        self._check = QTimer(self, interval=_CHECK_MS)
        self._check.timeout.connect(self._look_around)
        self._check.start()

    @property
    def settings(self) -> Settings:
        return self.engine.settings

    @cached_property
    def jobs(self) -> "IndexJobQueue":
        from fewkeys_desktop.jobs.queue import IndexJobQueue  # slow to load

        jobs = IndexJobQueue(self)
        jobs.changed.connect(self._reload_indexes)
        return jobs

    @cached_property
    def worker(self) -> "Worker":
        """The thread that talks to other programs. From its start it notes which was in front."""
        from fewkeys.everywhere.worker import Worker
        from fewkeys_desktop.backends import open_backend

        return Worker(open_backend, self.scheduler.post)

    @cached_property
    def lent_clipboard(self) -> "LentClipboard":
        from fewkeys_desktop.backends.clipboard import LentClipboard

        return LentClipboard(self.scheduler.post)

    def change_settings(self, **changes: Any) -> None:
        try:
            replace(Settings.load(), **changes).save()  # keep what another process has changed
            self._stored = replace(self._stored, **changes)
        except FewkeysError as error:
            self.failed.emit(str(error))
        self.override_settings(**changes)

    def override_settings(self, **changes: Any) -> None:
        """For this run alone."""
        self.engine.settings = replace(self.settings, **changes)
        self.speaker.configure(self.settings.voice, self.settings.speech_speed)
        if "theme" in changes or "font_size" in changes:
            self._apply_theme()
        self._follow_access()
        if "boost" in changes:
            self.boost.follow_settings()
        self.settings_changed.emit()

    def set_private(self, window: object, private: bool) -> None:
        (self.private_windows.add if private else self.private_windows.discard)(window)
        self.privacy_changed.emit()

    def zoom(self, steps: int) -> None:
        sizes, size = RANGES["font_size"], self.settings.font_size + 2 * steps
        self.change_settings(font_size=min(max(size, sizes[0]), sizes[-1]))

    def font(self, scale: float = 1.0) -> QFont:
        font = QFont(self.settings.font_family or QGuiApplication.font().family())
        font.setPointSizeF(self.settings.font_size * scale)
        return font

    def tell_problems(self) -> None:
        """Pass on what has gone wrong on the engine's threads."""
        self.boost.check()
        for problem in self.engine.take_problems():
            self.failed.emit(problem)

    def follow_indexes(self) -> None:
        """Take up what another Fewkeys has built or switched since this was last called."""
        before, self._registered = self._registered, index_registry.active_indexes()
        if before not in (None, self._registered):
            self._reload_indexes()

    def after_erasing(self) -> None:
        self._cancel_jobs()
        self.erased.emit()
        self._reload_indexes()

    def close(self) -> None:
        self._check.stop()
        self.boost.cancel()
        self.speaker.close()
        self.engine.settings = replace(
            self.settings, dwell=False, scanning="off", ignore_second_click=False
        )
        self._follow_access()
        self.engine.profile.on_erased = None
        self._cancel_jobs()
        if "worker" in vars(self):
            self.worker.close()
        self.engine.close()

    def _look_around(self) -> None:
        self.tell_problems()
        self.engine.profile.follow_erasure()
        cleared_text.expire()
        self._follow_stored_settings()

    def _follow_stored_settings(self) -> None:
        """Everywhere may be running in another process than the window in which they change."""
        before, self._stored_at = self._stored_at, Settings.stored_at()
        if self._stored_at in (None, before):
            return
        problems: list[str] = []
        stored = Settings.load(problems.append)
        if not problems:
            changes = dict(asdict(stored).items() - asdict(self._stored).items())
            self._stored = stored
            if shared := {name: changes[name] for name in changes.keys() - _OF_ONE_WINDOW}:
                self.override_settings(**shared)

    def _follow_other_erasure(self) -> None:
        self.after_erasing()
        with suppress(OSError):
            cleared_text.erase_all()  # a window may have stored one since, of earlier text

    def _cancel_jobs(self) -> None:
        if "jobs" in vars(self):
            self.jobs.cancel()

    def _reload_indexes(self) -> None:
        try:
            with index_registry.crash_guard() as problem:
                self.engine.use_indexes(None)
                self.engine.warm_up()
                self.words_changed.emit()
        except FewkeysError as error:
            problem = str(error)
        if problem:
            self.failed.emit(problem)

    def _apply_theme(self) -> None:
        theme.apply(self.settings.theme)
        theme.scale_interface(self.settings.font_size)

    def _follow_access(self) -> None:
        settings = self.settings
        if settings.ignore_second_click and not self._second_click:
            from fewkeys_desktop.access.second_click import SecondClickFilter

            self._second_click = SecondClickFilter(lambda: self.settings, self)
        if self._second_click:
            self._second_click.switch(settings.ignore_second_click)
        if (settings.dwell or settings.scanning != "off") and not self.switches:
            from fewkeys_desktop.access.resting import Resting
            from fewkeys_desktop.access.switches import Switches

            self._resting = Resting(lambda: self.settings, self)
            self.switches = Switches(lambda: self.settings, self.speaker.say, self)
        if self._resting and self.switches:
            self._resting.switch(settings.dwell)
            self.switches.switch(settings.scanning)
            # The system's own dialogs can be neither scanned nor rested on.
            is_on = settings.dwell or settings.scanning != "off"
            QGuiApplication.setAttribute(Qt.ApplicationAttribute.AA_DontUseNativeDialogs, is_on)
