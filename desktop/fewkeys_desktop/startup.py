"""Starting up: the engine, and a window for each text that is waiting."""

import gc
import sys
from collections.abc import Sequence
from contextlib import AbstractContextManager, closing, nullcontext
from pathlib import Path
from threading import Thread

from PySide6.QtCore import QLocale, QTimer
from PySide6.QtWidgets import QApplication

from fewkeys.app import cleared_text, drafts, index_registry, recent_files
from fewkeys.app.cleanup import remove_leftovers
from fewkeys.app.settings import Settings
from fewkeys.errors import FewkeysError
from fewkeys.suggest.engine import Engine
from fewkeys_assets import ICONS
from fewkeys_desktop import crashes
from fewkeys_desktop.application import Application
from fewkeys_desktop.shutdown import Shutdown
from fewkeys_desktop.widgets import safe_text
from fewkeys_desktop.window import Window

_SMALLEST_POINTS = 11
_AFTER_FIRST_PAINT_MS = 100


def run(file: str | None, indexes: Sequence[str] | None) -> int:
    qt = QApplication(["fewkeys"])
    qt.setApplicationName("Fewkeys")
    qt.setDesktopFileName("org.fewkeys.Fewkeys")
    font = qt.font()
    font.setPointSizeF(max(font.pointSizeF(), _SMALLEST_POINTS))
    qt.setFont(font)

    windows: list[Window] = []
    shutdown = Shutdown(windows, qt)
    crashes.install(shutdown.save_drafts)
    qt.commitDataRequest.connect(shutdown.commit_data)
    problems: list[str] = []
    Settings.load(problems.append)
    engine = start_engine(indexes, problems)
    if engine is None:
        return 1
    with closing(Application(engine)) as application:
        windows += open_windows(application, Path(file) if file else None, indexes)
        for problem in problems:
            windows[-1].notice.tell(problem)
        shutdown.watch_signals()
        QTimer.singleShot(_AFTER_FIRST_PAINT_MS, lambda: _finish_starting(engine, indexes))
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
    restored = [
        window.file_controller.file.path.resolve()
        for window in windows
        if window.file_controller.file
    ]
    if file and file.resolve() in restored:
        file = None
    if file or not windows:
        windows.append(Window(application))
    for at, window in enumerate(windows):
        window.show()
        if window.file_controller.is_modified:
            window.footer.say("Your unsaved text is back")
        if at:
            window.move(windows[at - 1].pos() + window.contentsRect().bottomRight() / 16)
    application.tell_problems()
    for problem in problems:
        windows[-1].notice.tell(problem)
    if file:
        windows[-1].file_controller.begin(file)
    return windows


def _guard(indexes: Sequence[str] | None) -> AbstractContextManager[str | None]:
    """The person's own indexes are not to blame for a crash while others are in use."""
    return nullcontext() if indexes else index_registry.crash_guard()


def _finish_starting(engine: Engine, indexes: Sequence[str] | None) -> None:
    """What the first suggestions need not wait for."""
    from PySide6.QtGui import QIcon

    QApplication.setWindowIcon(QIcon(str(ICONS / "fewkeys.svg")))
    with _guard(indexes):
        engine.suggest("Ready, s")  # so that the first key need not compile patterns
    engine.set_boost(engine.settings.boost)
    Thread(target=remove_leftovers).start()
