"""What outlives any window: the engine, the settings, and the one queue of index jobs."""

from dataclasses import replace
from functools import cached_property
from typing import TYPE_CHECKING, Any

from PySide6.QtCore import QObject, QTimer, Signal
from PySide6.QtGui import QFont, QGuiApplication

from fewkeys.app import index_registry
from fewkeys.app.settings import RANGES, Settings
from fewkeys.errors import FewkeysError
from fewkeys.suggest.engine import Engine
from fewkeys_desktop.widgets import theme

if TYPE_CHECKING:
    from fewkeys_desktop.jobs.queue import IndexJobQueue

_PROBLEM_CHECK_MS = 1000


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
        self._problem_check = QTimer(self, interval=_PROBLEM_CHECK_MS)
        self._problem_check.timeout.connect(self.tell_problems)
        self._problem_check.start()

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
        self._problem_check.stop()
        self._cancel_jobs()
        self.engine.close()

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
