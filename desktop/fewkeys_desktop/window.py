"""The main window: it lays out the parts, and connects them."""

from functools import partial

from PySide6.QtCore import QByteArray, QEvent, QObject, QPoint, QSize, Qt
from PySide6.QtGui import QCloseEvent, QDropEvent, QGuiApplication, QKeySequence, QShortcut
from PySide6.QtWidgets import QMainWindow, QMenu, QVBoxLayout, QWidget

from fewkeys.app.drafts import DraftFile
from fewkeys.app.settings import Settings
from fewkeys_desktop.application import Application, Connections
from fewkeys_desktop.backends import IS_AVAILABLE, wayland
from fewkeys_desktop.bar.bar import SuggestionBar
from fewkeys_desktop.bar.pick_keys import PickKeys
from fewkeys_desktop.bar.word_menu import WordMenu
from fewkeys_desktop.dialogs.opener import Dialogs
from fewkeys_desktop.editor.autosaver import Autosaver
from fewkeys_desktop.editor.editor import Editor
from fewkeys_desktop.editor.file_controller import FileController
from fewkeys_desktop.editor.find_bar import FindBar
from fewkeys_desktop.editor.marks import Marks
from fewkeys_desktop.editor.mender import Mender
from fewkeys_desktop.editor.reader import Reader
from fewkeys_desktop.input_panel import InputPanel
from fewkeys_desktop.menus import Command, Menus, next_control_key
from fewkeys_desktop.whole_text import WholeText
from fewkeys_desktop.widgets import file_choosing, theme
from fewkeys_desktop.widgets.common import Notice, Page, grow_on_screen
from fewkeys_desktop.widgets.footer import Footer

_SIZE, _COMPACT_SIZE = QSize(860, 600), QSize(660, 250)
_FOOTER_BUTTONS = (
    "Keyboard",
    "Next mistake",
    "Read aloud",
    "Copy all",
    "Send" if IS_AVAILABLE else "Copy and clear",
)
_ON_TOP_NEXT_TIME = "Under Wayland, this window stays on top from the next time you start Fewkeys"
_NEVER_ON_TOP = "Without XWayland this window cannot stay on top. Its title bar's menu may offer to"
_WELCOME = "Type, and click your word when you see it. Help has a short guide"
_KEYS_HELP = (
    "Each button shows the key that picks it. Shift+F1 opens the first button's menu, "
    "Shift+F2 the second's, and so on. Ctrl+Tab goes on to the buttons, and Esc comes back."
)


class Window(QMainWindow):
    def __init__(self, application: Application, draft_file: DraftFile | None = None) -> None:
        super().__init__()
        self.application = application
        self.editor = Editor(application.engine)
        self.logic = self.editor.logic
        self.notice = Notice(self.editor)
        self.find_bar = FindBar(self.editor)
        self.page = Page(self.editor)
        self.bar = SuggestionBar()
        self.footer = Footer(self.page)
        self.file_controller = FileController(self.editor)
        self.autosaver = Autosaver(
            self.editor, self.file_controller, draft_file or DraftFile(), application.engine.profile
        )
        self.marks = Marks(application.engine, self.editor)
        self.mender = Mender(self.editor, self.marks)
        self.reader = Reader(self.editor, application.speaker)
        self.word_menu = WordMenu(application.engine, self.editor)
        self.dialogs = Dialogs(application, self)
        self.whole_text = WholeText(
            application, self.editor, self.file_controller, self.autosaver, self.notice
        )
        self.menus = Menus(self.menuBar(), self._commands(), self.file_controller.open)
        self._pick_keys = PickKeys(self, self.editor, lambda: self.bar.phrase is not None)
        self.panel = InputPanel(application, self.editor, self.bar, self._keyboard_commands())
        self._is_compact: bool | None = None
        self._needs: object = None
        self._discarded: str | None = None
        self._lay_out()
        self._connect()
        self._follow_settings()
        self._show_state()
        self._show_boost()
        self.editor.setFocus()

    def welcome(self) -> None:
        if not self.application.settings.welcomed:
            self.notice.tell(_WELCOME)
            self.application.change_settings(welcomed=True)

    def toggle_everywhere(self) -> None:
        from fewkeys_desktop.dialogs.everywhere_panel import switch_everywhere

        switch_everywhere(self.application, self, not self.application.settings.everywhere)

    def may_log_out(self) -> bool:
        """A draft brings back even a changed file, so ask only about what it cannot hold."""
        self.editor.finish_composing()
        if self.autosaver.save_draft():
            return True
        if may_drop := self._may_drop_text():
            self._discarded = self.editor.text  # some systems go on to close the window
        return may_drop

    def toggle_private(self) -> None:
        self.editor.finish_composing()
        private = not self.logic.document.private
        self.autosaver.write_draft()
        self.logic.set_private(private)
        self.application.set_private(self, private)
        self.autosaver.schedule()
        self.page.set_private(private)
        self.footer.say("Private mode is on" if private else "Private mode is off")
        self._show_state()

    def toggle_compact(self) -> None:
        self.application.change_settings(compact=not self._is_compact, **self._place())
        if self._is_compact and QGuiApplication.platformName().startswith("wayland"):
            self.notice.tell(_ON_TOP_NEXT_TIME if wayland.has_xwayland() else _NEVER_ON_TOP)

    def show_my_words(self) -> None:
        self.logic.learn_finished()
        self.dialogs.my_words()

    def show_word_menu(self, slot: int) -> None:
        button = self.bar.buttons[slot]
        menu = QMenu(self)
        menu.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.word_menu.fill(menu, button.suggestion, self.logic)
        menu.addAction("&My words…", self.show_my_words)
        menu.popup(button.mapToGlobal(button.rect().bottomLeft()))

    def return_to_text(self) -> None:
        if self.reader.is_reading:
            self.reader.stop()
        else:
            self.find_bar.put_away()
            self.notice.dismiss()
            self.mender.stop()

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        """Notice an erasure before the next key, which is then new text."""
        if event.type() in (QEvent.Type.KeyPress, QEvent.Type.FocusIn):
            self.application.engine.profile.follow_erasure()
        return False

    def dragEnterEvent(self, event: QDropEvent) -> None:
        file_choosing.accept_paths(event)

    def dropEvent(self, event: QDropEvent) -> None:
        self.dialogs.sources(file_choosing.accept_paths(event))

    def closeEvent(self, event: QCloseEvent) -> None:
        """A text with no file needs no question, if its draft will bring all of it back."""
        self.editor.finish_composing()
        comes_back = self.autosaver.save_draft() and self.file_controller.file is None
        if not (comes_back or self._may_drop_text()):
            event.ignore()
            return
        self.logic.learn_all()
        self.reader.stop()
        self.marks.switch(False)
        self.autosaver.finish(keep_draft=comes_back)
        self.dialogs.close()
        self.application.set_private(self, False)
        for signal, receiver in self._application_signals():
            signal.disconnect(receiver)
        self.application.change_settings(**self._place())

    def _keep_spelling(self) -> None:
        if mistake := self.mender.current:
            self.mender.add(mistake)
        else:
            self.word_menu.add_typed_word(self.logic)

    def _may_drop_text(self) -> bool:
        return self.editor.text == self._discarded or self.file_controller.may_drop_text()

    def _lay_out(self) -> None:
        self.setCentralWidget(centre := QWidget())
        self._column = QVBoxLayout(centre)
        for part in self.notice, self.find_bar, self.page, self.footer:
            self._column.addWidget(part, stretch=part is self.page)
        self.footer.add_buttons(
            {text: self.menus.actions[text.lower()] for text in _FOOTER_BUTTONS}
        )
        self.setAcceptDrops(True)
        self.editor.setContextMenuPolicy(Qt.ContextMenuPolicy.CustomContextMenu)

    def _commands(self) -> dict[str, Command]:
        application, editor, dialogs = self.application, self.editor, self.dialogs
        return {
            "new": self.file_controller.new,
            "open": self.file_controller.choose_and_open,
            "reopen as": self.file_controller.reopen_as,
            "save": self.file_controller.save,
            "save as": self.file_controller.save_as,
            "settings": dialogs.settings,
            "quit": self.close,
            "undo": self.logic.undo,
            "redo": self.logic.redo,
            "cut": editor.cut,
            "copy": editor.copy,
            "paste": editor.paste,
            "select all": editor.selectAll,
            "send": self.whole_text.send,
            "copy all": self.whole_text.copy_all,
            "copy and clear": self.whole_text.copy_and_clear,
            "clear": self.whole_text.clear,
            "bring back": self.whole_text.bring_back,
            "find": self.find_bar.open,
            "find next": self.find_bar.find_next,
            "find previous": self.find_bar.find_previous,
            "next mistake": self.mender.next,
            "ignore": self.mender.ignore_current,
            "read aloud": self.reader.toggle,
            "say suggestions": lambda: application.echo.say_suggestions(self.bar.words),
            "everywhere": self.toggle_everywhere,
            "private": self.toggle_private,
            "add word": self._keep_spelling,
            "my words": self.show_my_words,
            "sources": dialogs.sources,
            "zoom in": partial(application.zoom, 1),
            "zoom out": partial(application.zoom, -1),
            "usual size": partial(application.change_settings, font_size=Settings.font_size),
            "compact": self.toggle_compact,
            "keyboard": lambda: application.change_settings(
                keyboard=not application.settings.keyboard
            ),
            "guide": dialogs.guide,
            "keys": partial(self.notice.tell, _KEYS_HELP),
            "about": dialogs.about,
        }

    def _keyboard_commands(self) -> dict[str, Command]:
        names = "Undo", "Read aloud", "Send"
        actions = {name: self.menus.actions[name.lower()] for name in names}
        if not IS_AVAILABLE:
            actions["Send"] = self.menus.actions["copy and clear"]
        return {name: action.trigger for name, action in actions.items()}

    def _application_signals(self) -> Connections:
        return [
            (self.application.settings_changed, self._follow_settings),
            (self.application.words_changed, self.logic.refresh),
            (self.application.words_changed, self.panel.follow_indexes),
            (self.application.words_changed, self.marks.refresh),
            (self.application.boost.changed, self.marks.refresh),
            (self.application.erased, self.autosaver.forget_text),
            (self.application.erased, self.dialogs.close),
            (self.application.failed, self.notice.tell),
            (self.application.boost.offered, self.notice.offer),
            (self.application.boost.changed, self._show_boost),
        ]

    def _connect(self) -> None:
        for signal, receiver in self._application_signals():
            signal.connect(receiver)
        QShortcut(QKeySequence("Esc"), self, self.return_to_text)
        QShortcut(QKeySequence(next_control_key()), self, self.focusNextChild)
        self.editor.installEventFilter(self)
        self.editor.customContextMenuRequested.connect(self._show_edit_menu)
        self.editor.suggested.connect(self._offer_to_keep_spelling)
        self.footer.keep_spelling.clicked.connect(self.menus.actions["add word"].trigger)
        self.bar.chosen.connect(self.mender.pick)
        self.bar.word_chosen.connect(partial(self.editor.pick, one_word=True))
        self._pick_keys.picked.connect(self.bar.press)
        self.bar.pointed_at.connect(self.application.echo.point_at)
        self.logic.on_finished = self.application.echo.finished
        self.reader.changed.connect(self.menus.actions["read aloud"].setChecked)
        self.footer.ignore.clicked.connect(self.mender.ignore_current)
        for signal in self.word_menu.changed, self.mender.words_changed:
            signal.connect(self.application.words_changed)
        for signal in self.editor.edited, self.file_controller.changed:
            signal.connect(self._show_state)
        for signal in self._pick_keys.menu_wanted, self.bar.menu_wanted:
            signal.connect(self.show_word_menu)
        for part in self.file_controller, self.word_menu, self.mender, self.whole_text:
            part.said.connect(self.footer.say)
        for signal in self.autosaver.failed, self.editor.refused:
            signal.connect(self.notice.tell)
        self.file_controller.noticed.connect(self.notice.tell_of_file)

    def _follow_settings(self) -> None:
        settings, font = self.application.settings, self.application.font
        self._pick_keys.settings = settings
        self.editor.set_look(font(), settings.line_spacing / 100)
        self.page.setPalette(theme.tinted(settings.tint))
        self.marks.switch(settings.marks)
        self.panel.arrange(self._column, self.page)
        self.menus.actions["keyboard"].setChecked(settings.keyboard)
        self.menus.actions["everywhere"].setChecked(settings.everywhere)
        if settings.compact != self._is_compact:
            self._take_shape(settings.compact)
        self.logic.refresh()
        self._make_room()
        before, self._needs = self._needs, (settings.font_size, settings.keyboard)
        if before != self._needs and self.isVisible() and not settings.compact:
            scale = (settings.font_size / Settings.font_size) ** 0.5
            grow_on_screen(self, _SIZE * scale)

    def _make_room(self) -> None:
        gap = 6 if self.panel.is_crowded else 14
        self._column.setContentsMargins(gap, gap // 2, gap, gap)
        self._column.setSpacing(gap)
        self.page.column.setContentsMargins(gap + 2, gap, gap + 2, gap)

    def _take_shape(self, compact: bool) -> None:
        self._is_compact, was_shown = compact, self.isVisible()
        self.menus.actions["compact"].setChecked(compact)
        self._make_room()
        for layout in self.bar.layout(), self._column, self.layout():
            if layout:
                layout.activate()  # or the earlier least size would hold
        self.setWindowFlag(Qt.WindowType.WindowStaysOnTopHint, compact)
        settings = self.application.settings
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
        self.menus.actions["private"].setChecked(self.logic.document.private)
        mode = " (private)" if self.logic.document.private else ""
        self.setWindowTitle(
            f"{self.file_controller.name.replace('[*]', '[*][*]')}[*] – Fewkeys{mode}"
        )
        if self.isWindowModified() != self.file_controller.is_modified:  # it is slow
            self.setWindowModified(self.file_controller.is_modified)
        self.footer.count(self.logic.document.word_count, self.logic.keys_saved)

    def _show_boost(self) -> None:
        self.footer.boost.setText(self.application.boost.status)

    def _offer_to_keep_spelling(self) -> None:
        mistake = self.mender.current
        self.footer.ignore.setVisible(mistake is not None)
        self.footer.offer_to_keep(self.logic.spelling_to_keep())

    def _show_edit_menu(self, at: QPoint) -> None:
        """Asked for by key, it comes at the cursor."""
        menu = QMenu(self)
        menu.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.mender.fill(menu, self.editor.position_at(at))
        menu.addActions(self.menus.edit.actions())
        menu.popup(self.editor.viewport().mapToGlobal(at))
