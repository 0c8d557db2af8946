"""Rendering the SVG icon in the formats that each system wants."""

from pathlib import Path

from PIL import Image
from PySide6.QtGui import QImage, QPainter
from PySide6.QtSvg import QSvgRenderer

from fewkeys_assets import ICONS

DRAWING = ICONS / "fewkeys.svg"


def write(path: Path, size: int = 1024) -> Path:
    """A .png of that size, or an .ico or .icns with all the usual sizes up to it."""
    picture = QImage(size, size, QImage.Format.Format_RGBA8888)
    picture.fill(0)
    with QPainter(picture) as painter:
        QSvgRenderer(str(DRAWING)).render(painter)
    path.parent.mkdir(parents=True, exist_ok=True)
    Image.frombytes("RGBA", (size, size), bytes(picture.constBits())).save(path)
    return path
