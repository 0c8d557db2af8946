"""How Everywhere stands, and its menu: in the tray, or in a small window where there is none."""

from collections.abc import Callable, Mapping

from PySide6.QtCore import QObject, Qt, QTimer, Signal
from PySide6.QtGui import QAction, QCloseEvent, QIcon
from PySide6.QtWidgets import QHBoxLayout, QMenu, QSystemTrayIcon, QVBoxLayout, QWidget

from fewkeys.app.settings import Settings
from fewkeys_assets import ICONS
from fewkeys_desktop.dialogs.everywhere_panel import PROGRAM_CHOICES
from fewkeys_desktop.widgets import safe_text
from fewkeys_desktop.widgets.buttons import SmallButton

_TITLE = "Fewkeys Everywhere"
_LATE_TRAY_MS = 10_000  # at log-in the tray may come after us
_ENTRIES = {
    "open": "&Open Fewkeys",
    "pause": "&Pause",
    **PROGRAM_CHOICES,
    "dock": "&Keep the suggestions in one place",
    "settings": "&Settings…",
    "off": "S&witch Everywhere off",
    "quit": "&Quit",
}
_SWITCHES = {"pause", "dock", *PROGRAM_CHOICES}


class Tray(QObject):
    def __init__(self, commands: Mapping[str, Callable[[bool], object]]) -> None:
        """Each command is told whether its entry is now ticked."""
        super().__init__()
        self.menu = QMenu()
        self._status = self.menu.addAction("")
        self._status.setEnabled(False)
        self.actions: dict[str, QAction] = {}
        for name, text in _ENTRIES.items():
            if name in ("open", "pause", "settings"):
                self.menu.addSeparator()
            action = self.actions[name] = self.menu.addAction(text)
            action.setCheckable(name in _SWITCHES)
            action.triggered.connect(lambda on=False, name=name: commands[name](on))
        icon = QIcon(str(ICONS / "fewkeys.svg"))
        self._icons = {False: icon, True: QIcon(icon.pixmap(64, QIcon.Mode.Disabled))}
        self._shown: tuple[object, ...] = ()
        self._is_paused = False
        self._icon = QSystemTrayIcon(icon, self)
        self._icon.setContextMenu(self.menu)
        self._icon.activated.connect(self._follow_click)
        self._icon.show()
        self.window = StatusWindow(self.actions, self.menu)
        self.window.closed.connect(self.actions["quit"].trigger)
        self._choose_place()
        QTimer.singleShot(_LATE_TRAY_MS, self, self._choose_place)

    def show_state(self, status: str, program: str, is_paused: bool, settings: Settings) -> None:
        if self._shown == (shown := (status, program, is_paused, settings)):
            return
        self._shown = shown
        self._status.setText(safe_text.caption(status))
        self._icon.setToolTip(f"{_TITLE}: {status}")
        self.window.status.setText(status)
        if is_paused != self._is_paused:
            self._is_paused = is_paused
            self._icon.setIcon(self._icons[is_paused])
        self.actions["pause"].setChecked(is_paused)
        self.actions["pause"].setText(f"{_ENTRIES['pause']}\t{settings.pause_key}")
        self.actions["dock"].setChecked(bool(settings.everywhere_dock))
        for choice, text in PROGRAM_CHOICES.items():
            self.actions[choice].setText("&" + text.format(safe_text.caption(program)))
            self.actions[choice].setChecked(program in getattr(settings, choice))
            self.actions[choice].setVisible(bool(program))

    def close(self) -> None:
        self._icon.hide()
        self.window.hide()
        for part in self.window, self.menu, self:
            part.deleteLater()

    def _choose_place(self) -> None:
        if QSystemTrayIcon.isSystemTrayAvailable() == self.window.isVisible():
            self.window.setVisible(not self.window.isVisible())

    def _follow_click(self, reason: QSystemTrayIcon.ActivationReason) -> None:
        if reason == QSystemTrayIcon.ActivationReason.Trigger:
            self.actions["open"].trigger()


class StatusWindow(QWidget):
    closed = Signal()

    def __init__(self, actions: Mapping[str, QAction], menu: QMenu) -> None:
        super().__init__()
        self.setWindowTitle(_TITLE)
        self.setAttribute(Qt.WidgetAttribute.WA_ShowWithoutActivating)
        self.status = safe_text.label()
        more = SmallButton("More…")
        more.clicked.connect(lambda: menu.popup(more.mapToGlobal(more.rect().bottomLeft())))
        row = QHBoxLayout()
        row.addWidget(SmallButton.of(actions["open"], "Open Fewkeys"))
        row.addWidget(SmallButton.of(actions["pause"], "Pause"))
        row.addWidget(more)
        column = QVBoxLayout(self)
        column.setSizeConstraint(QVBoxLayout.SizeConstraint.SetFixedSize)
        column.addWidget(self.status)
        column.addLayout(row)

    def closeEvent(self, event: QCloseEvent) -> None:
        """With no window and no tray, nothing would show that Everywhere runs."""
        if event.spontaneous():
            event.ignore()
            self.closed.emit()
