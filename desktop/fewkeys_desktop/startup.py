"""Starting up: Qt, the engine and the application, and then what can wait for the first paint."""

import gc
import os
import sys
from collections.abc import Sequence
from contextlib import closing
from functools import partial
from pathlib import Path
from threading import Thread

from PySide6.QtCore import QEvent, QLocale, QSettings, Qt, QTimer, Signal
from PySide6.QtGui import QFileOpenEvent
from PySide6.QtWidgets import QApplication

from fewkeys.app.cleanup import remove_leftovers
from fewkeys.app.settings import Settings
from fewkeys.errors import FewkeysError
from fewkeys.suggest.engine import Engine
from fewkeys_assets import ICONS
from fewkeys_desktop import crashes
from fewkeys_desktop.application import Application
from fewkeys_desktop.backends import wayland
from fewkeys_desktop.everywhere.service import Service
from fewkeys_desktop.opening import crash_guard, open_file, open_windows, show_window
from fewkeys_desktop.shutdown import Shutdown
from fewkeys_desktop.widgets import safe_text
from fewkeys_desktop.window import Window

_AFTER_FIRST_PAINT_MS = 100


class _Qt(QApplication):
    """macOS hands over files by events. A filter would see them too, but slow every other event."""

    file_came = Signal()

    def __init__(self, arguments: list[str]) -> None:
        self.files: list[str] = []
        super().__init__(arguments)

    def event(self, event: QEvent) -> bool:
        if not isinstance(event, QFileOpenEvent):
            return super().event(event)
        self.files += filter(None, [event.file()])
        self.file_came.emit()
        return True


def run(
    file: str | None,
    indexes: Sequence[str] | None,
    *,
    everywhere: bool = False,
    **overrides: object,
) -> int:
    """`overrides` are settings for this run alone."""
    problems: list[str] = []
    settings = Settings.load(problems.append)
    qt = _start_qt(stays_on_top=everywhere or settings.everywhere or settings.compact)
    windows: list[Window] = []
    shutdown = Shutdown(windows, qt)
    crashes.install(shutdown.save_drafts)
    qt.commitDataRequest.connect(shutdown.commit_data)
    engine = start_engine(indexes, problems)
    if engine is None:
        return 1
    application = Application(engine)
    application.override_settings(**overrides)
    service = Service(
        application, lambda: show_window(application, windows, indexes), shutdown.open_windows
    )
    application.boost.may_unload = lambda: not shutdown.open_windows()
    with closing(application), closing(service):
        if everywhere and not _start_everywhere(application, service) and not file:
            return 1
        if file or not everywhere:
            windows += open_windows(application, Path(file) if file else None, indexes)
        for problem in problems:
            application.failed.emit(problem)
        shutdown.watch_signals()
        open_files = partial(_open_files, qt.files, application, windows, file)
        qt.file_came.connect(open_files)
        QTimer.singleShot(0, open_files)  # those that came while a problem was being shown
        finish = partial(_finish_starting, application, service, indexes, windows)
        QTimer.singleShot(_AFTER_FIRST_PAINT_MS, finish)
        gc.freeze()  # or a collection would look through all of it in the middle of a key
        gc.enable()
        return qt.exec()


def start_engine(indexes: Sequence[str] | None, problems: list[str]) -> Engine | None:
    """If a named index cannot be used, say why, and go on with the person's own set."""
    try:
        with crash_guard(indexes) as problem:
            problems += filter(None, [problem])
            engine = Engine(indexes)
            engine.locale = QLocale.system().name()  # Python knows only the environment's
            engine.suggest("")
        return engine
    except FewkeysError as error:
        print(f"fewkeys-desktop: {error}", file=sys.stderr)
        safe_text.warn(None, str(error))
        return start_engine(None, problems) if indexes else None


def _open_files(
    files: list[str], application: Application, windows: list[Window], given: str | None
) -> None:
    while files:
        name = files.pop(0)
        # macOS repeats the command line as files: this script's own path, or an index's.
        if name == given or name not in sys.argv:
            open_file(application, windows, Path(name))


def _start_qt(*, stays_on_top: bool) -> _Qt:
    qt = _Qt(["fewkeys", *(wayland.platform_arguments() if stays_on_top else [])])
    qt.setApplicationName("Fewkeys")
    # Or Qt's file dialog would keep the folders that were visited, out of Erase everything's reach.
    QSettings.setPath(QSettings.Format.NativeFormat, QSettings.Scope.UserScope, os.devnull)
    qt.setDesktopFileName("org.fewkeys.Fewkeys")
    # Or on macOS no key would reach a button, unless a setting of the system's was on.
    qt.styleHints().setTabFocusBehavior(Qt.TabFocusBehavior.TabFocusAllControls)
    return qt


def _start_everywhere(application: Application, service: Service) -> bool:
    try:
        if service.start():
            application.override_settings(everywhere=True)
            return True
        problem = "it is running already"
    except FewkeysError as error:
        problem = str(error)
    print(f"fewkeys-desktop: Everywhere cannot start, as {problem}", file=sys.stderr)
    return False


def _finish_starting(
    application: Application, service: Service, indexes: Sequence[str] | None, windows: list[Window]
) -> None:
    """What the first suggestions need not wait for."""
    from PySide6.QtGui import QIcon

    QApplication.setWindowIcon(QIcon(str(ICONS / "fewkeys.svg")))
    engine = application.engine
    with crash_guard(indexes):
        engine.suggest("Ready, s")  # so that the first key need not compile patterns
        engine.warm_up()
    application.boost.follow_settings()
    if windows:
        windows[-1].welcome()
        application.boost.offer_once()
    application.worker.submit(lambda _: None)  # Send needs to know which program was in front
    service.follow_settings()
    Thread(target=remove_leftovers).start()
