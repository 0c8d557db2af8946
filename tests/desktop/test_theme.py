import pytest
from PySide6.QtWidgets import QApplication, QCheckBox, QHBoxLayout, QWidget

from fewkeys_desktop.widgets import theme


@pytest.mark.parametrize("name", ["dark", "contrast", "light"])
def test_an_empty_tick_box_can_be_seen(qtbot, name):
    theme.apply(name)
    qtbot.addWidget(page := QWidget())
    QHBoxLayout(page).addWidget(QCheckBox())
    picture, ground = page.grab().toImage(), QApplication.palette().window().color().lightness()
    row = [picture.pixelColor(x, picture.height() // 2) for x in range(picture.width())]
    assert max(abs(colour.lightness() - ground) for colour in row) > 80
