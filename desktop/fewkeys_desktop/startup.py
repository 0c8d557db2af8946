"""Starting up: the engine, and a window for each text that is waiting."""

import gc
import os
import sys
from collections.abc import Sequence
from contextlib import AbstractContextManager, closing, nullcontext
from functools import partial
from pathlib import Path
from threading import Thread

from PySide6.QtCore import QEvent, QLocale, QSettings, Qt, QTimer, Signal
from PySide6.QtGui import QFileOpenEvent
from PySide6.QtWidgets import QApplication

from fewkeys.app import cleared_text, drafts, index_registry, recent_files
from fewkeys.app.cleanup import remove_leftovers
from fewkeys.app.settings import Settings
from fewkeys.errors import FewkeysError
from fewkeys.suggest.engine import Engine
from fewkeys_assets import ICONS
from fewkeys_desktop import crashes
from fewkeys_desktop.application import Application
from fewkeys_desktop.backends import wayland
from fewkeys_desktop.everywhere.service import Service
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
        application, lambda: _show_window(application, windows, indexes), shutdown.open_windows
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
        with _guard(indexes) as problem:
            problems += filter(None, [problem])
            engine = Engine(indexes)
            engine.locale = QLocale.system().name()  # Python knows only the environment's
            engine.suggest("")
        return engine
    except FewkeysError as error:
        print(f"fewkeys-desktop: {error}", file=sys.stderr)
        safe_text.warn(None, str(error))
        return start_engine(None, problems) if indexes else None


def open_windows(
    application: Application, file: Path | None, indexes: Sequence[str] | None = None
) -> list[Window]:
    """One for each draft that was left behind, and in front one for the file or a new text."""
    windows: list[Window] = []
    problems = recent_files.problems() + cleared_text.problems()
    for draft_file, draft in drafts.left_behind(problems.append):
        windows.append(Window(application, draft_file))
        with _guard(indexes):  # a text on which an index crashes would do so at every start
            windows[-1].file_controller.restore(draft)
    if file and any(_holds(window, file) for window in windows):
        file = None
    if file or not windows:
        windows.append(Window(application))
    for at, window in enumerate(windows):
        window.show()
        if window.file_controller.is_modified:
            window.footer.say("Your unsaved text is back")
        if at:
            _step_aside(window, windows[at - 1])
    application.tell_problems()
    for problem in problems:
        windows[-1].notice.tell(problem)
    if file:
        windows[-1].file_controller.begin(file)
    return windows


def open_file(application: Application, windows: list[Window], file: Path) -> None:
    """In the window that has it, else in one that was never written in, else in a new one."""
    shown = [window for window in windows if window.isVisible()]
    if window := next((each for each in shown if _holds(each, file)), None):
        _bring_forward(window)
        return
    if not (window := next(filter(_is_unused, shown), None)):
        windows.append(window := Window(application))
        window.show()
        if shown:
            _step_aside(window, shown[-1])
    _bring_forward(window)
    window.file_controller.open(file)


def _open_files(
    files: list[str], application: Application, windows: list[Window], given: str | None
) -> None:
    while files:
        name = files.pop(0)
        # macOS repeats the command line as files: this script's own path, or an index's.
        if name == given or name not in sys.argv:
            open_file(application, windows, Path(name))


def _holds(window: Window, file: Path) -> bool:
    held = window.file_controller.file
    return held is not None and held.path.resolve() == file.resolve()


def _is_unused(window: Window) -> bool:
    """An empty page is not enough, as Undo may hold its text."""
    window.editor.finish_composing()
    return not (window.file_controller.file or window.editor.document().isModified())


def _step_aside(window: Window, behind: Window) -> None:
    window.move(behind.pos() + window.contentsRect().bottomRight() / 16)


def _bring_forward(window: Window) -> None:
    window.setWindowState(window.windowState() & ~Qt.WindowState.WindowMinimized)
    window.raise_()
    window.activateWindow()


def _guard(indexes: Sequence[str] | None) -> AbstractContextManager[str | None]:
    """The person's own indexes are not to blame for a crash while others are in use."""
    return nullcontext() if indexes else index_registry.crash_guard()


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


def _show_window(
    application: Application, windows: list[Window], indexes: Sequence[str] | None
) -> None:
    """Bring a window to the front, or open one as a new start would."""
    for closed in [window for window in windows if not window.isVisible()]:
        windows.remove(closed)
        closed.deleteLater()
    windows += [] if windows else open_windows(application, None, indexes)
    _bring_forward(windows[-1])
    application.boost.note_use()
    application.boost.offer_once()


def _finish_starting(
    application: Application, service: Service, indexes: Sequence[str] | None, windows: list[Window]
) -> None:
    """What the first suggestions need not wait for."""
    from PySide6.QtGui import QIcon

    QApplication.setWindowIcon(QIcon(str(ICONS / "fewkeys.svg")))
    engine = application.engine
    with _guard(indexes):
        engine.suggest("Ready, s")  # so that the first key need not compile patterns
    application.boost.follow_settings()
    if windows:
        windows[-1].welcome()
        application.boost.offer_once()
    application.worker.submit(lambda _: None)  # Send needs to know which program was in front
    service.follow_settings()
    Thread(target=remove_leftovers).start()
