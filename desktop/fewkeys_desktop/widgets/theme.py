"""Colours. Widgets paint from the palette alone, so that a system's own high contrast suits them.

Besides their usual uses, `Link` is the accent, `LinkVisited` marks private mode, `Mid` draws
outlines, `AlternateBase` tints what stands out and `PlaceholderText` is quiet text.
"""

import sys
from functools import cache

from PySide6.QtCore import QRect, QRectF, Qt
from PySide6.QtGui import QColor, QGuiApplication, QPainter, QPalette, QPen
from PySide6.QtWidgets import QApplication

Role = QPalette.ColorRole

_INTERFACE_SCALE, _SMALLEST_INTERFACE, _LARGEST_INTERFACE = 0.65, 11, 20
CONTROL_HEIGHT = 34  # easy to hit

_NAMES = ("light", "dark", "contrast")
_COLOURS = {
    (Role.Window,): ("#f3f2ee", "#1b1e21", "#000000"),
    (Role.Base, Role.ToolTipBase): ("#ffffff", "#24282c", "#000000"),
    (Role.Button,): ("#ffffff", "#2e3338", "#000000"),
    (Role.AlternateBase,): ("#e1f0ed", "#203c3b", "#1c1c00"),
    (Role.Text, Role.WindowText, Role.ButtonText, Role.ToolTipText): (
        "#1d2427",
        "#eceeed",
        "#ffffff",
    ),
    (Role.PlaceholderText,): ("#616b6f", "#a3adb1", "#d0d0d0"),
    (Role.Mid, Role.Dark): ("#d0d0c9", "#454c52", "#ffffff"),
    (Role.Link, Role.Highlight, Role.Accent): ("#0b6b64", "#6fd3c6", "#ffff00"),
    (Role.Light,): ("#ffffff", "#454c52", "#ffffff"),
    (Role.HighlightedText,): ("#ffffff", "#10201f", "#000000"),
    (Role.LinkVisited,): ("#6b3fb0", "#c5a9f5", "#00ffff"),
}
_TINTS = {
    "cream": ("#fdf4dc", "#302c22"),
    "blue": ("#e3eefb", "#222c3a"),
    "green": ("#e5f3e2", "#232f25"),
    "pink": ("#fbe8ec", "#35262a"),
    "grey": ("#e6e6e6", "#33373b"),
}
SPOKEN = "#ffe066"
_MISSPELT, _DOUBTFUL = ("#c62828", "#ff8a80"), ("#2962c4", "#8ab4ff")  # on light, on dark
_TICK_BOX = "#a8b0b3"
_DISABLED = ("#92999b", "#737c80", "#9a9a9a")


def apply(theme: str) -> None:
    """Use one of the themes in Settings throughout the application."""
    systems_own = theme == "system" and _system_wants_contrast()
    # Both styles follow a palette on every system, but Fusion's outlines vanish on black.
    QApplication.setStyle("Windows" if systems_own or theme == "contrast" else "Fusion")
    if systems_own:
        QApplication.setPalette(QPalette())
        return
    if theme == "system":
        dark = QGuiApplication.styleHints().colorScheme() == Qt.ColorScheme.Dark
        theme = "dark" if dark else "light"
    QApplication.setPalette(palette := _palette(_NAMES.index(theme)))
    if theme != "contrast":
        # Fusion outlines a tick box in a shade of Window, which is lost against the page.
        palette.setColor(Role.Window, QColor(_TICK_BOX))
        for widgets in "QCheckBox", "QListWidget":
            QApplication.setPalette(palette, widgets)  # type: ignore[arg-type]


def scale_interface(text_points: int) -> None:
    """Menus, dialogs and small buttons grow with large text, and are never under the system's."""
    font = QApplication.font()
    points = min(text_points * _INTERFACE_SCALE, _LARGEST_INTERFACE)
    if (points := max(points, _system_points(), _SMALLEST_INTERFACE)) != font.pointSizeF():
        font.setPointSizeF(points)
        QApplication.setFont(font)


@cache
def _system_points() -> float:
    return QApplication.font().pointSizeF()


def tinted(tint: str) -> QPalette:
    """For the page. Only its colour is set, so the rest follows the theme."""
    palette, base = QPalette(), QApplication.palette().base().color()
    if tint and base.lightness():  # not in high contrast
        palette.setColor(Role.Base, QColor(_TINTS[tint][base.lightness() < 128]))
    return palette


def mark_colour(palette: QPalette, is_misspelt: bool) -> QColor:
    is_dark = palette.base().color().lightness() < 128
    return QColor((_MISSPELT if is_misspelt else _DOUBTFUL)[is_dark])


def draw_card(
    painter: QPainter, area: QRect, fill: QColor, outline: QColor, width: int = 1, radius: int = 12
) -> None:
    """The rounded shape of the page, the buttons and the notices."""
    painter.setRenderHint(QPainter.RenderHint.Antialiasing)
    painter.setPen(QPen(outline, width))
    painter.setBrush(fill)
    inset = width / 2
    painter.drawRoundedRect(QRectF(area).adjusted(inset, inset, -inset, -inset), radius, radius)


def _system_wants_contrast() -> bool:
    hints = QGuiApplication.styleHints()
    if hasattr(hints, "accessibility"):  # since Qt 6.10
        return hints.accessibility().contrastPreference() == Qt.ContrastPreference.HighContrast
    return sys.platform == "win32" and hints.colorScheme() == Qt.ColorScheme.Unknown


def _palette(column: int) -> QPalette:
    colours = {role: QColor(row[column]) for roles, row in _COLOURS.items() for role in roles}
    palette = QPalette(colours[Role.Button], colours[Role.Window])
    for role, colour in colours.items():
        palette.setColor(role, colour)
    for role in Role.Text, Role.WindowText, Role.ButtonText:
        palette.setColor(QPalette.ColorGroup.Disabled, role, QColor(_DISABLED[column]))
    return palette
