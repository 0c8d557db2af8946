"""UI Automation, for browsers, Office, and whatever else has no edit control."""

import atexit
import sys
from collections.abc import Hashable
from contextlib import suppress
from functools import partial
from typing import Any

from fewkeys.everywhere.backend import Focus, Role, Text
from fewkeys_desktop.backends.windows import roles, text, text_ranges, win32
from fewkeys_desktop.backends.windows.win32 import NoAnswerError

TYPE_LIBRARY = "UIAutomationCore.dll"

_COINIT_MULTITHREADED = 0
_TEXT_PATTERN, _IS_READ_ONLY_ATTRIBUTE = 10014, 40015
_PROPERTIES = {
    "control_type": 30003,
    "has_focus": 30008,
    "class_name": 30012,
    "is_password": 30019,
    "has_text_pattern": 30040,
    "has_value_pattern": 30043,
    "is_read_only": 30046,
    "aria_properties": 30102,
}


class Automation:
    """Make it, use it and close it on one thread, which has no window."""

    def __init__(self) -> None:
        # Importing comtypes starts COM on the thread that does so, in the way that this says.
        vars(sys)["coinit_flags"] = _COINIT_MULTITHREADED
        import comtypes.client

        # It would end COM on the main thread, before Qt has handed over the clipboard.
        atexit.unregister(comtypes._shutdown)
        # comtypes raises ValueError for a null pointer, as when an element has gone.
        self._errors = comtypes.COMError, OSError, ValueError
        self._client: Any = None
        self._request: Any = None
        self._earlier: tuple[Hashable, str] = None, ""
        # Wine has no such class, and an older one could not be given timeouts.
        with suppress(AttributeError, *self._errors):
            comtypes.CoInitializeEx(_COINIT_MULTITHREADED)
            self._api = api = comtypes.client.GetModule(TYPE_LIBRARY)
            client = comtypes.client.CreateObject(api.CUIAutomation8, interface=api.IUIAutomation2)
            client.ConnectionTimeout = client.TransactionTimeout = 2 * win32.TIMEOUT_MILLISECONDS
            self._request = client.CreateCacheRequest()
            for number in _PROPERTIES.values():
                self._request.AddProperty(number)
            self._client = client

    def read(self, window: int, *, with_text: bool) -> Focus:
        """`window` has the focus. No text is asked for unless its element is prose."""
        if not self._client:
            return Focus(Role.NO_TEXT)
        try:
            return self._read(window, with_text)
        except self._errors as error:
            raise NoAnswerError from error

    def close(self) -> None:
        self._client = self._request = None

    def _read(self, window: int, with_text: bool) -> Focus:
        element = self._client.GetFocusedElementBuildCache(self._request)
        said = {name: element.GetCachedPropertyValue(each) for name, each in _PROPERTIES.items()}
        described = roles.Element(
            said["control_type"],
            said["class_name"] or "",
            said["aria_properties"] or "",
            bool(said["is_password"]),
            bool(said["has_text_pattern"]),
            bool(said["is_read_only"]) if said["has_value_pattern"] else None,
            win32.class_name(window),
        )
        role = roles.classify_element(described, partial(self._is_caret_read_only, element))
        # The element is that of the moment, and the program was vetted before it.
        if win32.foreground_input().focus != window or (
            role == Role.PROSE and not said["has_focus"]
        ):
            raise NoAnswerError
        focus = Focus(role, field=(window, tuple(element.GetRuntimeId())))
        if not (role == Role.PROSE and with_text):
            return focus
        pattern = self._text_pattern(element)
        whole, caret = pattern.DocumentRange, text_ranges.selection(pattern)
        if not (caret and text_ranges.is_caret_in(whole, caret)):
            return focus
        found = self._steadied(focus.field, text_ranges.text_around(whole, caret))
        with suppress(*self._errors):  # the text is of use without its place
            focus = focus._replace(caret=text_ranges.rectangle(caret, found))
        return focus._replace(text=found)

    def _text_pattern(self, element: Any) -> Any:
        pattern = element.GetCurrentPattern(_TEXT_PATTERN)
        return pattern.QueryInterface(self._api.IUIAutomationTextPattern)

    def _is_caret_read_only(self, element: Any) -> bool | None:
        pattern = self._text_pattern(element)
        place = text_ranges.selection(pattern) or pattern.DocumentRange
        value = place.GetAttributeValue(_IS_READ_ONLY_ATTRIBUTE)
        return value if isinstance(value, bool) else None  # or "mixed", or "not supported"

    def _steadied(self, field: Hashable, found: Text) -> Text:
        if found.is_clipped:
            earlier = self._earlier[1] if self._earlier[0] == field else ""
            found = found._replace(before=text.with_steady_start(found.before, earlier))
            self._earlier = field, found.before
        return found
