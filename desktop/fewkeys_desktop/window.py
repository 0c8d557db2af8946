"""The main window: it lays out the parts, and connects them."""

from PySide6.QtCore import QByteArray, QPoint, QSize, Qt
from PySide6.QtGui import QCloseEvent, QDropEvent, QGuiApplication
from PySide6.QtWidgets import QMainWindow, QMenu, QVBoxLayout, QWidget

from fewkeys.profile.drafts import Slot
from fewkeys.suggest.engine import Engine
from fewkeys_desktop import places
from fewkeys_desktop.dialogs import Dialogs
from fewkeys_desktop.editing import clipboard
from fewkeys_desktop.editing.editor import Editor
from fewkeys_desktop.editing.find_bar import FindBar
from fewkeys_desktop.footer import Footer
from fewkeys_desktop.keeping.filing import Filing
from fewkeys_desktop.keeping.keeper import Keeper
from fewkeys_desktop.menus import Menus
from fewkeys_desktop.settings.preferences import Preferences
from fewkeys_desktop.suggestions.bar import SuggestionBar
from fewkeys_desktop.suggestions.pick_keys import PickKeys
from fewkeys_desktop.suggestions.suggester import Suggester
from fewkeys_desktop.suggestions.word_menu import WordMenu
from fewkeys_desktop.surfaces import Notice, Page

_SIZE, _COMPACT_SIZE = QSize(860, 600), QSize(660, 250)


class Window(QMainWindow):
    def __init__(self, engine: Engine, preferences: Preferences, slot: Slot | None = None) -> None:
        super().__init__()
        self.engine, self.preferences = engine, preferences
        self.editor = Editor()
        self.notice = Notice(self.editor)
        self.find_bar = FindBar(self.editor)
        self.page = Page(self.editor)
        self.bar = SuggestionBar()
        self.footer = Footer()
        self.filing = Filing(self.editor)
        self.keeper = Keeper(engine, self.editor, self.filing, slot or Slot())
        self.suggester = Suggester(engine, self.editor, self.bar)
        self.word_menu = WordMenu(engine, self.editor)
        self.dialogs = Dialogs(engine, preferences, self)
        self.menus = Menus(self)
        self._pick_keys = PickKeys(self, self.editor)
        self._is_compact: bool | None = None
        self._lay_out()
        self._connect()
        self._follow_settings()
        self._show_state()
        self.editor.setFocus()

    def copy_all(self) -> None:
        self.editor.finish_composing()
        if self.editor.text:  # a second click must not empty the clipboard
            everything = clipboard.pack(self.editor.writing, 0, len(self.editor.text))
            QGuiApplication.clipboard().setMimeData(everything)
            self.keeper.learn_all()
            self.footer.say("Copied")

    def copy_and_clear(self) -> None:
        self.copy_all()
        if self.editor.text:
            self.editor.clear()
            self.filing.adopt(None)  # or the next save would empty the file
            self.footer.say("Copied. Undo brings it back")

    def toggle_private(self) -> None:
        self.editor.finish_composing()
        private = not self.editor.writing.private
        self.keeper.set_private(private)
        self.page.set_private(private)
        self.footer.say("Private mode is on" if private else "Private mode is off")
        self._show_state()

    def toggle_compact(self) -> None:
        self.preferences.change(compact=not self._is_compact, **self._place())

    def show_my_words(self) -> None:
        self.keeper.learn_all()
        self.dialogs.my_words()

    def show_word_menu(self, slot: int) -> None:
        button = self.bar.buttons[slot]
        menu = QMenu(self)
        menu.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.word_menu.fill(menu, button.suggestion)
        menu.addAction("&My words…", self.show_my_words)
        menu.popup(button.mapToGlobal(button.rect().bottomLeft()))

    def return_to_text(self) -> None:
        self.find_bar.put_away()
        self.notice.dismiss()

    def dragEnterEvent(self, event: QDropEvent) -> None:
        places.accept_paths(event)

    def dropEvent(self, event: QDropEvent) -> None:
        self.dialogs.sources(places.accept_paths(event))

    def closeEvent(self, event: QCloseEvent) -> None:
        """A text with no file needs no question, if its draft will bring all of it back."""
        self.editor.finish_composing()
        comes_back = self.keeper.save_draft() and self.filing.file is None
        if not (comes_back or self.filing.may_drop_text()):
            event.ignore()
            return
        self.keeper.finish(keep_draft=comes_back)
        self.dialogs.shut_down()
        self.preferences.changed.disconnect(self._follow_settings)
        self.preferences.change(**self._place())

    def _lay_out(self) -> None:
        self.setCentralWidget(centre := QWidget())
        self._column = QVBoxLayout(centre)
        for part in self.notice, self.find_bar, self.page, self.bar, self.footer:
            self._column.addWidget(part, stretch=part is self.page)
        menus = self.menus
        self.footer.add_buttons(
            {
                "Private": menus.private,
                "Compact": menus.compact,
                "Copy all": menus.copy_all,
                "Copy and clear": menus.copy_and_clear,
            }
        )
        self.setAcceptDrops(True)
        self.editor.setContextMenuPolicy(Qt.ContextMenuPolicy.CustomContextMenu)

    def _connect(self) -> None:
        self.preferences.changed.connect(self._follow_settings)
        self.editor.customContextMenuRequested.connect(self._show_edit_menu)
        self._pick_keys.picked.connect(self.bar.press)
        for signal in self.editor.edited, self.filing.changed:
            signal.connect(self._show_state)
        for signal in self._pick_keys.menu_wanted, self.bar.menu_wanted:
            signal.connect(self.show_word_menu)
        for signal in self.filing.said, self.word_menu.said:
            signal.connect(self.footer.say)
        for signal in self.keeper.problem, self.editor.refused, self.preferences.failed:
            signal.connect(self.notice.tell)
        for signal in self.word_menu.changed, self.dialogs.words_changed:
            signal.connect(self.suggester.refresh)
            signal.connect(self.keeper.wake)
            signal.connect(self.keeper.tell_problems)

    def _follow_settings(self) -> None:
        settings, font = self.preferences.settings, self.preferences.font
        self._pick_keys.settings = settings
        self.editor.learning = settings.learning
        self.editor.setFont(font())
        self.bar.configure(settings, font(1.0 if settings.compact else 1.25), settings.compact)
        if settings.compact != self._is_compact:
            self._take_shape(settings.compact)
        self.suggester.refresh()
        self.keeper.wake()

    def _take_shape(self, compact: bool) -> None:
        self._is_compact, was_shown = compact, self.isVisible()
        self.menus.compact.setChecked(compact)
        gap = 6 if compact else 14
        self._column.setContentsMargins(gap, gap // 2, gap, gap)
        self._column.setSpacing(gap)
        self.page.column.setContentsMargins(gap + 2, gap, gap + 2, gap)
        for layout in self.bar.layout(), self._column, self.layout():
            if layout:
                layout.activate()  # or the earlier least size would hold
        self.setWindowFlag(Qt.WindowType.WindowStaysOnTopHint, compact)
        settings = self.preferences.settings
        place = settings.compact_geometry if compact else settings.geometry
        if not self.restoreGeometry(QByteArray.fromBase64(place.encode(errors="ignore"))):
            self.setWindowState(Qt.WindowState.WindowNoState)
            self.resize(_COMPACT_SIZE if compact else _SIZE)
        if was_shown:  # changing the flag has hidden it
            self.show()

    def _place(self) -> dict[str, str]:
        encoded = self.saveGeometry().toBase64().toStdString()
        return {"compact_geometry" if self._is_compact else "geometry": encoded}

    def _show_state(self) -> None:
        self.menus.private.setChecked(self.editor.writing.private)
        mode = " (private)" if self.editor.writing.private else ""
        self.setWindowTitle(f"{self.filing.name.replace('[*]', '[*][*]')}[*] – Fewkeys{mode}")
        self.setWindowModified(self.filing.is_modified)
        self.footer.count(self.editor.keys_saved)

    def _show_edit_menu(self, at: QPoint) -> None:
        self.menus.edit.popup(self.editor.viewport().mapToGlobal(at))
