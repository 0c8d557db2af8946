"""Boost in the window: its offer, its download, and its part of Settings."""

import json
import threading
from types import SimpleNamespace

import pytest
from PySide6.QtWidgets import QFileDialog

from fewkeys import Engine
from fewkeys.boost import store
from fewkeys_desktop import boost_switch
from fewkeys_desktop.application import Application
from fewkeys_desktop.dialogs import boost_panel
from fewkeys_desktop.widgets import safe_text
from fewkeys_desktop.window import Window


class FakeBooster:
    is_ready, problem = True, None

    def take_problem(self):
        return self.problem

    def predict(self, *_):
        return None

    def finish_asking(self, _):
        return False

    def close(self):
        pass


@pytest.fixture
def start(qtbot, hub, monkeypatch):
    """Start Fewkeys as far as Boost goes. `answer` is given to any question."""
    started = []
    monkeypatch.setattr(
        Engine, "_start_boost", lambda engine, wait: setattr(engine, "_booster", FakeBooster())
    )

    def start():
        window = Window(application := Application(Engine()))
        run = SimpleNamespace(window=window, boost=application.boost, engine=application.engine)
        run.panel, run.answer, run.said = boost_panel.BoostPanel(application), None, []
        monkeypatch.setattr(safe_text, "ask", lambda _, q, *__: run.said.append(q) or run.answer)
        window.show()
        application.boost.follow_settings()
        application.boost.offer_once()
        started.append(run)
        return run

    yield start
    for run in started:
        run.window.close()
        run.window.application.close()


@pytest.fixture
def installed(published):
    from fewkeys.boost.install import install

    install(lambda stage, done: None, published)


def test_with_the_model_it_is_on_from_the_first_start_and_shows_quietly(installed, start):
    run = start()
    assert run.engine.is_boosted
    assert (run.window.footer.boost.text(), run.window.notice.isVisible()) == ("Boost", False)


def test_without_it_the_download_is_offered_once_and_takes_one_click(start, hub, qtbot):
    run, again = start(), start()
    assert (hub.requests, again.window.notice.isVisible()) == ([], False)
    assert run.window.focusWidget() is run.window.editor
    assert run.window.notice.offered.text() == "Download 271 MB"
    run.window.notice.offered.click()
    assert run.window.footer.boost.text().startswith("Getting Boost")
    qtbot.waitUntil(lambda: run.engine.is_boosted)
    assert run.panel.switch.isChecked()


def test_those_for_whom_it_was_stored_as_off_are_asked_once(installed, start, home):
    home.mkdir(exist_ok=True)
    (home / "settings.json").write_text(json.dumps({"version": 1, "boost": False}))
    run, again = start(), start()
    assert not run.engine.is_boosted
    assert not again.window.notice.isVisible()
    run.window.notice.offered.click()
    assert run.engine.is_boosted


def test_whoever_switches_it_off_is_not_asked(installed, start):
    start().panel.switch.click()
    again = start()
    assert not again.engine.is_boosted
    assert not again.window.notice.isVisible()


def test_a_computer_that_cannot_keep_up_is_told_once(installed, start, monkeypatch):
    monkeypatch.setattr(FakeBooster, "problem", store.TOO_SLOW)
    run, again = start(), start()
    assert "too slow" in run.window.notice.text()
    assert not again.engine.is_boosted
    assert not again.window.notice.isVisible()
    assert all(button.text() for button in run.window.bar.buttons)


def test_in_the_tray_it_unloads_when_idle_and_comes_back(installed, start, qtbot, monkeypatch):
    monkeypatch.setattr(boost_switch, "_IDLE_MS", 10)
    run = start()
    qtbot.wait(40)
    assert run.engine.is_boosted
    run.boost.may_unload = lambda: True
    qtbot.waitUntil(lambda: not run.engine.is_boosted)
    run.boost.note_use()
    assert run.engine.is_boosted


def test_settings_asks_first_and_no_means_no(start, hub):
    run = start()
    run.panel.switch.click()
    assert "271 MB download from Hugging Face" in run.said[0]
    assert (hub.requests, run.panel.switch.isChecked()) == ([], False)


def test_from_a_folder_and_removed_again(start, hub, published, qtbot, monkeypatch):
    run = start()
    run.answer = boost_panel.FROM_FOLDER
    monkeypatch.setattr(QFileDialog, "getExistingDirectory", lambda *_: str(published))
    run.panel.switch.click()
    qtbot.waitUntil(run.panel.switch.isChecked)
    assert (store.is_installed(), hub.requests) == (True, [])
    run.answer = boost_panel.REMOVE
    run.panel.remove.click()
    assert not store.is_installed()
    assert not run.engine.is_boosted


def test_a_failed_download_is_told(start, hub, qtbot):
    hub.fault, run = "breaks off", start()
    run.window.notice.offered.click()
    qtbot.waitUntil(lambda: "broke off" in run.window.notice.text())
    assert (run.panel.switch.isChecked(), run.panel.switch.isEnabled()) == (False, True)


def test_even_a_stalled_download_is_left_at_once(start, hub, qtbot):
    hub.fault, run = "stalls", start()
    before = set(threading.enumerate())
    run.window.notice.offered.click()
    qtbot.waitUntil(lambda: len(hub.requests) == 2)
    run.panel.cancel.click()
    assert (run.panel.switch.isEnabled(), run.window.footer.boost.text()) == (True, "")
    hub.released.set()
    qtbot.waitUntil(lambda: set(threading.enumerate()) <= before)
    assert not store.is_installed()
