import re

import pytest
from PySide6.QtCore import QUrl

from fewkeys_assets import GUIDE
from fewkeys_desktop.dialogs.guide import GuideDialog

PAGES = sorted(page.name for page in GUIDE.glob("*.md"))


@pytest.fixture
def guide(person):
    person.window.menus.actions["guide"].trigger()
    return person.window.findChild(GuideDialog)


@pytest.mark.parametrize("page", PAGES)
def test_each_page_has_a_picture_that_fits_and_links_only_to_the_guide(guide, page):
    guide.resize(600, 400)
    guide.browser.anchorClicked.emit(QUrl(page))
    source = (GUIDE / page).read_text(encoding="utf-8")
    assert guide.browser.toPlainText().startswith(source.splitlines()[0].lstrip("# "))
    assert "\ufffc" in guide.browser.toPlainText()
    assert guide.browser.document().size().width() <= guide.browser.viewport().width()
    assert set(re.findall(r"\]\((.*\.md)", source)) <= set(PAGES)


def test_a_page_is_read_aloud_until_it_is_turned(guide, voice):
    guide.read_aloud.click()
    assert voice.said == ["The first five minutes"]
    voice.reaches(1)
    assert guide.browser.textCursor().selectedText() == "first"
    guide.turn_to("privacy.md")
    assert voice.utterance is None
    assert not guide.read_aloud.isChecked()
