import sys
from dataclasses import replace

import pytest
from PySide6.QtCore import QPoint, Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from fewkeys.app.settings import Settings
from fewkeys.everywhere.backend import Rectangle, Role
from fewkeys_desktop import backends
from fewkeys_desktop.application import Application
from fewkeys_desktop.backends import autostart
from fewkeys_desktop.dialogs.everywhere_panel import SWITCH_ON, EverywherePanel, ProgramChoices
from fewkeys_desktop.everywhere.service import Service

pytestmark = pytest.mark.skipif(not backends.IS_AVAILABLE, reason="there is no back end here")


@pytest.fixture(autouse=True)
def fake_desktop(other, monkeypatch, tmp_path):
    monkeypatch.setattr(backends, "open_backend", lambda: other)
    monkeypatch.setattr(Application, "lent_clipboard", other)
    monkeypatch.setenv("XDG_CONFIG_HOME", str(tmp_path / "config"))


@pytest.fixture
def serve(person):
    services = []

    def serve():
        services.append(Service(person.window.application, print, lambda: [person.window]))
        return services[-1]

    yield serve
    for service in services:
        service.close()


@pytest.fixture
def controller(person, serve, qtbot):
    service = serve()
    person.window.application.change_settings(everywhere=True)
    qtbot.waitUntil(service.controller.floating.isVisible)
    return service.controller


def test_it_is_off_until_agreed_to(person, serve, boxes, other, qtbot):
    service, entry = serve(), person.window.menus.actions["everywhere"]
    entry.trigger()
    assert "never reads a password" in boxes.said[0]
    assert not any([service.controller, entry.isChecked(), other.is_accessible])
    boxes.answers = [SWITCH_ON]
    entry.trigger()
    qtbot.waitUntil(lambda: other.is_accessible and "F1" in other.keys)
    assert entry.isChecked()
    assert Settings.load().everywhere
    entry.trigger()
    qtbot.waitUntil(lambda: not (other.keys or other.is_watched))


def test_only_one_serves(controller, serve):
    assert not serve().start()


def test_a_click_picks_in_the_other_program(controller, other, qtbot):
    other.shows("See you tom‸")
    first = controller.floating.bar.buttons[0]
    qtbot.waitUntil(lambda: first.text() == "tomorrow")
    QTest.mouseClick(first, Qt.MouseButton.LeftButton)
    qtbot.waitUntil(lambda: other.before == "See you tomorrow ")


@pytest.mark.parametrize("dock", ["", "0,300", "9999,9999", "nonsense"])
@pytest.mark.parametrize("corner", [(0, 0), (0.99, 0.97), (0.1, 0.4)])
def test_the_bar_is_on_the_screen_and_never_on_the_line(
    person, controller, other, qtbot, dock, corner
):
    screen = QApplication.primaryScreen().geometry()
    x, y = int(screen.width() * corner[0]), int(screen.height() * corner[1])
    person.window.application.change_settings(everywhere_dock=dock)
    other.caret = Rectangle(x, y, 1, 20)
    other.shows("See you tom‸")
    qtbot.waitUntil(lambda: controller.floating.bar.buttons[0].text() == "tomorrow")
    bar = controller.floating.geometry()
    assert screen.contains(bar)
    assert not any(bar.contains(QPoint(x, y + down)) for down in (0, 10, 19))


def test_a_program_is_excluded_from_the_menu_and_let_in_again_in_settings(
    person, controller, qtbot
):
    entry = controller.tray.actions["everywhere_excluded"]
    assert entry.text() == "&Not in Mail"
    entry.trigger()
    assert Settings.load().everywhere_excluded == ("Mail",)
    assert not controller.floating.isVisible()
    choices = ProgramChoices(person.window.application)
    choices.item(0).setCheckState(Qt.CheckState.Unchecked)
    qtbot.waitUntil(controller.floating.isVisible)


def test_it_follows_what_another_fewkeys_stores(controller, other, qtbot):
    replace(Settings.load(), everywhere_keys="F6", compact=True).save()
    qtbot.waitUntil(lambda: "F6" in other.keys)
    assert not controller.session._engine.settings.compact


@pytest.mark.skipif(sys.platform != "linux", reason="it would change the real registry")
def test_switching_off_stops_it_starting_at_login(person, controller, tmp_path):
    panel = EverywherePanel(person.window.application)
    panel.at_login.click()
    [entry] = (tmp_path / "config/autostart").iterdir()
    assert entry.read_text().endswith('"--everywhere"\n')
    panel.switch.click()
    assert not autostart.is_on()


def test_send_clears_the_window_and_undo_brings_it_back(person, other, qtbot):
    person.types("Hello\nall")
    person.presses("Ctrl+Shift+Return")
    qtbot.waitUntil(lambda: person.text == "‸")
    assert other.before == "Hello\nall"
    assert not other.is_watched
    person.presses("Ctrl+Z")
    assert person.editor.text == "Hello\nall"


def test_what_is_typed_during_a_send_is_not_cleared(person, other, qtbot):
    person.types("Hello")
    person.window.whole_text.send()
    person.editor.logic.type("!")
    qtbot.waitUntil(lambda: "Sent" in person.window.footer.overflow.text())
    assert (other.before, person.text) == ("Hello", "Hello!‸")


def test_a_refused_send_keeps_the_text_and_offers_copy(person, other, qtbot):
    other.role = Role.PASSWORD
    person.types("Hello")
    person.window.whole_text.send()
    qtbot.waitUntil(person.window.notice.isVisible)
    assert "password field" in person.window.notice.text()
    person.window.notice.offered.click()
    assert QApplication.clipboard().text() == person.editor.text == "Hello"
    assert not person.window.notice.isVisible()


def test_where_there_is_no_back_end_the_menu_says_so(launch, monkeypatch):
    monkeypatch.setattr(backends, "IS_AVAILABLE", False)
    actions = launch()[0].window.menus.actions
    for action in actions["send"], actions["everywhere"]:
        assert "not available" in action.text()
        assert not action.isEnabled()
