"""Whatever can be pressed in a window, a dialog or a menu, and how to press it without a click."""

from collections.abc import Callable, Iterator
from functools import partial
from typing import NamedTuple

from PySide6.QtCore import QModelIndex, QPoint, QRect, Qt
from PySide6.QtGui import QAction
from PySide6.QtWidgets import (
    QAbstractButton,
    QAbstractItemView,
    QApplication,
    QComboBox,
    QHeaderView,
    QLineEdit,
    QMenu,
    QMenuBar,
    QScrollBar,
    QTabBar,
    QWidget,
)

FIELD_ACTION = "type on the screen"
"""The name of a field's action that pressing anywhere on the field triggers."""
_LAST = 3


class Control(NamedTuple):
    widget: QWidget
    area: QRect
    """In the widget."""
    name: str
    press: Callable[[], object]
    is_destructive: bool = False

    def area_in(self, window: QWidget) -> QRect:
        return self.area.translated(self.widget.mapTo(window, QPoint(0, 0)))


def controls_of(widget: QWidget) -> Iterator[Control]:
    if not (widget.isVisible() and widget.isEnabled()) or isinstance(widget, QHeaderView):
        return
    if isinstance(widget, QLineEdit):
        yield from _whole_field(widget)
    elif isinstance(widget, QAbstractButton):
        yield from _button(widget)
    elif isinstance(widget, QComboBox):
        name = f"{widget.accessibleName()}: {widget.currentText()}"
        yield Control(widget, widget.rect(), name, widget.showPopup)
    elif isinstance(widget, QTabBar):
        for at in range(widget.count()):
            yield Control(
                widget, widget.tabRect(at), widget.tabText(at), partial(widget.setCurrentIndex, at)
            )
    elif isinstance(widget, QMenu | QMenuBar):
        yield from _entries(widget)
    elif isinstance(widget, QScrollBar):
        yield from _halves(widget)
    elif isinstance(view := widget.parent(), QAbstractItemView) and widget is view.viewport():
        yield from _items(view)


def in_front() -> list[QWidget | None]:
    """The open menu, question and window.

    Keep them while their controls are in use: if Qt made a dialog, PySide gives up all of its parts
    as soon as nothing refers to it.
    """
    return [
        QApplication.activePopupWidget(),
        QApplication.activeModalWidget(),
        QApplication.activeWindow(),
    ]


def control_at(place: QPoint) -> Control | None:
    """Not one behind an open menu, or a question that waits."""
    if not (widget := QApplication.widgetAt(place)):
        return None
    popup, question = QApplication.activePopupWidget(), QApplication.activeModalWidget()
    if question and not popup and widget.window() is not question:
        return None
    point = widget.mapFromGlobal(place)
    found = next((each for each in controls_of(widget) if each.area.contains(point)), None)
    if popup and widget.window().windowType() != Qt.WindowType.Popup:
        return (
            found
            if isinstance(widget, QMenuBar)
            else Control(popup, popup.rect(), "Close", close_popups)
        )
    return found


def rows_of(window: QWidget) -> list[list[Control]]:
    """From the top, but for parts with a `scan_order`. Part 0 is one row, as a scroll bar is."""
    found = [
        control
        for widget in (window, *window.findChildren(QWidget))
        if widget.isVisible() and widget.window() is window
        for control in controls_of(widget)
    ]
    bars = [each for each in found if isinstance(each.widget, QScrollBar)]
    seen = [each for each in found if each not in bars and not each.area.isEmpty()]
    placed = [(_scan_order(each.widget), each.area_in(window), each) for each in seen]
    placed.sort(key=lambda each: (each[0], each[1].center().y()))
    rows: list[list[tuple[int, QRect, Control]]] = []
    for order, area, control in placed:
        first = rows[-1][0] if rows else None
        if not (
            first and first[0] == order and (order == 0 or area.center().y() <= first[1].bottom())
        ):
            rows.append([])
        rows[-1].append((order, area, control))
    for row in rows:
        row.sort(key=lambda each: (each[1].top() * (each[0] == 0), each[1].left()))
    way_out = [[Control(window, window.rect(), "Close", close_popups)]]
    scrolling = [bars[at : at + 2] for at in range(0, len(bars), 2)]  # Up and Down
    is_popup = window is QApplication.activePopupWidget()
    return [[each[2] for each in row] for row in rows] + scrolling + way_out * is_popup


def close_popups() -> None:
    while popup := QApplication.activePopupWidget():
        if isinstance(box := popup.parent(), QComboBox):
            box.hidePopup()
        popup.close()


def _is_destructive(thing: QAction | QWidget) -> bool:
    return thing.property("destructive") is True


def _scan_order(widget: QWidget | None) -> int:
    if isinstance(widget, QMenuBar):
        return _LAST
    while widget and widget.property("scan_order") is None and not widget.isWindow():
        widget = widget.parentWidget()
    order = widget.property("scan_order") if widget else None
    return _LAST - 1 if order is None else int(order)


def _button(button: QAbstractButton) -> Iterator[Control]:
    name = button.accessibleName() or button.text() or button.toolTip()
    if button.property("is_empty") is not True and not isinstance(button.parent(), QLineEdit):
        yield Control(button, button.rect(), name, button.click, _is_destructive(button))


def _whole_field(field: QLineEdit) -> Iterator[Control]:
    action = field.findChild(QAction, FIELD_ACTION)
    if action and action.isVisible():
        name = field.accessibleName() or field.placeholderText() or action.text()
        yield Control(field, field.rect(), name, action.trigger)


def _entries(menu: QMenu | QMenuBar) -> Iterator[Control]:
    for action in menu.actions():
        if action.isEnabled() and action.isVisible() and not action.isSeparator():
            area, press = menu.actionGeometry(action), partial(_choose_entry, menu, action)
            yield Control(menu, area, action.text(), press, _is_destructive(action))


def _choose_entry(menu: QMenu | QMenuBar, action: QAction) -> None:
    if action.menu():
        menu.setActiveAction(action)
    else:
        close_popups()
        action.trigger()


def _halves(bar: QScrollBar) -> Iterator[Control]:
    if bar.orientation() == Qt.Orientation.Vertical:
        upper = QRect(0, 0, bar.width(), bar.height() // 2)
        for area, name, sign in (upper, "Up", -1), (upper.translated(0, upper.height()), "Down", 1):
            turn = partial(bar.setValue, bar.value() + sign * bar.pageStep())
            yield Control(bar, area, name, turn)


def _items(view: QAbstractItemView) -> Iterator[Control]:
    model, port = view.model(), view.viewport()
    first = view.indexAt(QPoint(port.width() // 4, 2))
    for row in range(max(first.row(), 0), model.rowCount(view.rootIndex())):
        index = model.index(row, 0, view.rootIndex())
        area = view.visualRect(index)
        if area.top() >= port.height():
            return
        yield Control(
            port,
            area.intersected(port.rect()),
            str(index.data()),
            partial(_choose_item, view, index),
        )


def _choose_item(view: QAbstractItemView, index: QModelIndex) -> None:
    """The first press selects it. Another ticks it, or opens it."""
    if isinstance(box := view.window().parent(), QComboBox):
        box.hidePopup()
        box.setCurrentIndex(index.row())
    elif not view.selectionModel().isSelected(index):
        view.setCurrentIndex(index)
    elif (state := index.data(Qt.ItemDataRole.CheckStateRole)) is not None:
        is_ticked = Qt.CheckState(state) == Qt.CheckState.Checked
        ticked = Qt.CheckState.Unchecked if is_ticked else Qt.CheckState.Checked
        view.model().setData(index, ticked, Qt.ItemDataRole.CheckStateRole)
    else:
        view.activated.emit(index)
