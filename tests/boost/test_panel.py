import threading

import pytest
from PySide6.QtWidgets import QFileDialog

from fewkeys.boost import store
from fewkeys_desktop.dialogs import boost_panel
from fewkeys_desktop.widgets import safe_text


@pytest.fixture
def panel(qtbot, hub, monkeypatch):
    """Its `answer` is given to any question. `said` and `states` record what it does."""
    panel = boost_panel.BoostPanel(False)
    qtbot.addWidget(panel)
    panel.show()
    panel.answer, panel.said, panel.states = boost_panel.DOWNLOAD, [], []
    panel.switched.connect(panel.states.append)
    monkeypatch.setattr(
        safe_text, "ask", lambda _, text, *__: panel.said.append(text) or panel.answer
    )
    monkeypatch.setattr(safe_text, "warn", lambda _, text: panel.said.append(text))
    return panel


def test_the_switch_asks_first_and_no_means_no(panel, hub):
    panel.answer = None
    panel.switch.click()
    assert "271 MB download from Hugging Face" in panel.said[0]
    assert (hub.requests, panel.states, panel.switch.isChecked()) == ([], [], False)


def test_download_switch_and_remove(panel, qtbot):
    panel.switch.click()
    qtbot.waitUntil(panel.switch.isChecked)
    assert panel.states[-1] is True
    panel.switch.click()
    panel.switch.click()
    assert (panel.states[-2:], len(panel.said)) == ([False, True], 1)
    panel.answer = boost_panel.REMOVE
    panel.remove.click()
    assert (panel.states[-1], store.is_installed(), panel.remove.isVisible()) == (False,) * 3


def test_from_a_folder(panel, hub, published, qtbot, monkeypatch):
    panel.answer = boost_panel.FROM_FOLDER
    monkeypatch.setattr(QFileDialog, "getExistingDirectory", lambda *_: str(published))
    panel.switch.click()
    qtbot.waitUntil(panel.switch.isChecked)
    assert (store.is_installed(), hub.requests) == (True, [])


def test_a_failure_is_told_and_leaves_it_off(panel, hub, qtbot):
    hub.fault = "breaks off"
    panel.switch.click()
    qtbot.waitUntil(lambda: "broke off" in panel.said[-1])
    assert (panel.states, panel.switch.isChecked(), panel.switch.isEnabled()) == ([], False, True)


@pytest.mark.parametrize("stop", [lambda panel: panel.cancel.click(), lambda panel: panel.close()])
def test_even_a_stalled_download_is_left_at_once(panel, hub, qtbot, stop):
    hub.fault = "stalls"
    before = set(threading.enumerate())
    panel.switch.click()
    qtbot.waitUntil(lambda: len(hub.requests) == 2)
    stop(panel)
    assert panel.switch.isEnabled()
    assert panel.bar.isHidden()
    hub.released.set()
    qtbot.waitUntil(lambda: set(threading.enumerate()) <= before)
    assert (panel.states, len(panel.said), store.is_installed()) == ([], 1, False)
