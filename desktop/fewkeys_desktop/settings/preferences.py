"""The settings in force, which all windows and the engine follow."""

from dataclasses import replace
from typing import Any

from PySide6.QtCore import QObject, Signal
from PySide6.QtGui import QFont, QGuiApplication

from fewkeys.errors import FewkeysError
from fewkeys.profile.settings import RANGES, Settings
from fewkeys.suggest.engine import Engine
from fewkeys_desktop import theme


class Preferences(QObject):
    changed = Signal()
    failed = Signal(str)

    def __init__(self, engine: Engine) -> None:
        super().__init__()
        self._engine = engine
        self._apply_theme()
        QGuiApplication.styleHints().colorSchemeChanged.connect(self._apply_theme)

    @property
    def settings(self) -> Settings:
        return self._engine.settings

    def change(self, **changes: Any) -> None:
        self._engine.settings = replace(self.settings, **changes)
        try:
            replace(Settings.load(), **changes).save()  # keep what another process has changed
        except FewkeysError as error:
            self.failed.emit(str(error))
        if "theme" in changes:
            self._apply_theme()
        if "boost" in changes:
            self._engine.set_boost(self.settings.boost)
        self.changed.emit()

    def zoom(self, steps: int) -> None:
        sizes = RANGES["font_size"]
        self.change(font_size=min(max(self.settings.font_size + 2 * steps, sizes[0]), sizes[-1]))

    def font(self, scale: float = 1.0) -> QFont:
        font = QFont(self.settings.font_family or QGuiApplication.font().family())
        font.setPointSizeF(self.settings.font_size * scale)
        return font

    def _apply_theme(self) -> None:
        theme.apply(self.settings.theme)
