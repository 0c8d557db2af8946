"""Opening a window for each text that is waiting, and for a file that is handed over."""

from collections.abc import Sequence
from contextlib import AbstractContextManager, nullcontext
from pathlib import Path

from PySide6.QtCore import Qt

from fewkeys.app import cleared_text, drafts, index_registry, recent_files
from fewkeys_desktop.application import Application
from fewkeys_desktop.window import Window


def open_windows(
    application: Application, file: Path | None, indexes: Sequence[str] | None = None
) -> list[Window]:
    """One for each draft that was left behind, and in front one for the file or a new text."""
    windows: list[Window] = []
    problems = recent_files.problems() + cleared_text.problems()
    for draft_file, draft in drafts.left_behind(problems.append):
        windows.append(Window(application, draft_file))
        with crash_guard(indexes):  # a text on which an index crashes would do so at every start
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


def show_window(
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


def crash_guard(indexes: Sequence[str] | None) -> AbstractContextManager[str | None]:
    """The person's own indexes are not to blame for a crash while others are in use."""
    return nullcontext() if indexes else index_registry.crash_guard()
