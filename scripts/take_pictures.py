"""Take the guide's pictures of the window anew: `xvfb-run python scripts/take_pictures.py`."""

import os
import tempfile
from contextlib import closing
from pathlib import Path

from PySide6.QtCore import QRect
from PySide6.QtGui import QCursor
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QWidget

from fewkeys import Engine
from fewkeys.app.starting_points import changes_for
from fewkeys_assets import GUIDE
from fewkeys_desktop.application import Application
from fewkeys_desktop.opening import open_windows
from fewkeys_desktop.window import Window

LETTER = "Dear Sam,\nThank you for the flowers. I will see you after my "
MISTAKES = (
    "Last week my neice and I went to the musuem. We should of left earlier, "
    "becuase the kids forgot there coats."
)
NOTE = "Seen at home today. The Hydrofera dressing was changed, and the wound is healing well.\n"


def save(widget: QWidget, name: str, wait_ms: int = 500, shown: int = 0) -> None:
    QTest.qWait(wait_ms)
    widget.grab(QRect(0, 0, widget.width(), shown or widget.height())).save(
        str(GUIDE / f"{name}.png")
    )


def write(window: Window, text: str, keys: str = "") -> None:
    window.logic.load(text, len(text))
    QTest.keyClicks(window.editor, keys)


def save_dialog(name: str, width: int, height: int, **how: int) -> None:
    dialogs = [each for each in QApplication.topLevelWidgets() if each.inherits("QDialog")]
    [dialog] = filter(QWidget.isVisible, dialogs)
    dialog.resize(width, height)
    save(dialog, name, **how)
    dialog.close()


def take(application: Application, notes: Path) -> None:
    application.change_settings(boost=False, theme="light")
    [window] = open_windows(application, None)
    window.resize(860, 340)
    window.activateWindow()
    write(window, LETTER, "apoin")
    save(window, "screenshot")
    write(window, MISTAKES)
    window.editor.select(at := MISTAKES.index("the kids"), at)
    QTest.qWait(600)
    window.mender.next()
    save(window, "proofreading")
    window.mender.stop()

    application.change_settings(**changes_for("Tremor", True, application.settings))
    window.dialogs.settings()
    save_dialog("starting-points", 860, 380)
    window.dialogs.sources([notes])
    save_dialog("sources", 900, 580, wait_ms=3000)
    application.engine.learn("Tadhg has the nebuliser. Ask Tadhg about the allotment.")
    window.dialogs.my_words()
    save_dialog("my-words", 860, 560, shown=430)  # the rest names a folder

    window.activateWindow()
    write(window, "Dear Sam,\nThank you for the ", "fl")
    application.change_settings(keyboard=True)
    save(window, "keyboard", wait_ms=4500)  # until the footer's news has gone
    application.change_settings(scanning="one", scan_ms=1000)
    save(window, "scanning", wait_ms=3000)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        os.environ["FEWKEYS_HOME"] = str(Path(folder, "home"))
        (notes := Path(folder, "Visit notes")).mkdir()
        for number, day in enumerate(["Monday", "Tuesday", "Friday"], 2):
            (notes / f"{day}.txt").write_text(NOTE * number * 20, encoding="utf-8")
        qt = QApplication([])
        QCursor.setPos(2000, 2000)
        with closing(Application(Engine())) as application:
            take(application, notes)
