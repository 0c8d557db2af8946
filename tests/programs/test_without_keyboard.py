import sys

import pytest

from tests.programs.without_keyboard import EMAIL, WAYS


@pytest.mark.parametrize("way", WAYS)
def test_an_email_is_written_mended_and_sent(desktop, way):
    assert len(EMAIL.split()) >= 100
    desktop.open("mousepad")
    said = desktop.run(sys.executable, "-m", "tests.programs.without_keyboard", way, stderr=None)
    assert said == "Sent, and the focus is back\n"
    desktop.wait_for_title("Mousepad")
    assert desktop.text().strip() == EMAIL
