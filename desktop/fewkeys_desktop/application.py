"""What outlives any window: the engine, the settings, and the one queue of index jobs."""

from contextlib import suppress
from dataclasses import replace
from functools import cached_property
from typing import TYPE_CHECKING, Any

from PySide6.QtCore import QObject, QTimer, Signal
from PySide6.QtGui import QFont, QGuiApplication

from fewkeys.app import cleared_text, index_registry
from fewkeys.app.settings import RANGES, Settings
from fewkeys.errors import FewkeysError
from fewkeys.suggest.engine import Engine
from fewkeys_desktop.widgets import theme

if TYPE_CHECKING:
    from fewkeys_desktop.jobs.queue import IndexJobQueue

_CHECK_MS = 1000


class Application(QObject):
    settings_changed = Signal()
    words_changed = Signal()
    """The profile or the indexes have changed, so the suggestions may have too."""
    erased = Signal()
    failed = Signal(str)

    def __init__(self, engine: Engine) -> None:
        super().__init__()
        self.engine = engine
        self._apply_theme()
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

    def change_settings(self, **changes: Any) -> None:
        self.engine.settings = replace(self.settings, **changes)
        try:
            replace(Settings.load(), **changes).save()  # keep what another process has changed
        except FewkeysError as error:
            self.failed.emit(str(error))
        if "theme" in changes:
            self._apply_theme()
        if "boost" in changes:
            self.engine.set_boost(self.settings.boost)
        self.settings_changed.emit()

    def zoom(self, steps: int) -> None:
        sizes, size = RANGES["font_size"], self.settings.font_size + 2 * steps
        self.change_settings(font_size=min(max(size, sizes[0]), sizes[-1]))

    def font(self, scale: float = 1.0) -> QFont:
        font = QFont(self.settings.font_family or QGuiApplication.font().family())
        font.setPointSizeF(self.settings.font_size * scale)
        return font

    def tell_problems(self) -> None:
        """Pass on what has gone wrong on the engine's threads."""
        for problem in self.engine.take_problems():
            self.failed.emit(problem)

    def after_erasing(self) -> None:
        self._cancel_jobs()
        self.erased.emit()
        self._reload_indexes()

    def close(self) -> None:
        self._check.stop()
        self.engine.profile.on_erased = None
        self._cancel_jobs()
        self.engine.close()

    def _look_around(self) -> None:
        self.tell_problems()
        self.engine.profile.follow_erasure()
        cleared_text.expire()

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
                self.words_changed.emit()
        except FewkeysError as error:
            problem = str(error)
        if problem:
            self.failed.emit(problem)

    def _apply_theme(self) -> None:
        theme.apply(self.settings.theme)
