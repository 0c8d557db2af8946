"""A setting that could take away someone's only way to press things goes back unless it is kept."""

from dataclasses import replace
from typing import Any

from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QWidget

from fewkeys.app.settings import Settings
from fewkeys_desktop.application import Application
from fewkeys_desktop.widgets import safe_text

SECONDS = 20


def change_settings(application: Application, parent: QWidget, **changes: Any) -> None:
    before = application.settings
    if not _may_lock_out(before, replace(before, **changes)):
        application.change_settings(**changes)
        return
    application.override_settings(**changes)  # not stored yet, so a restart is a way back too

    def ask() -> None:
        question = f"Keep this? If you cannot press Keep, it goes back in {SECONDS} seconds."
        if safe_text.confirm_within(parent, question, "Keep", SECONDS):
            application.change_settings(**changes)
        else:
            application.override_settings(**{name: getattr(before, name) for name in changes})

    QTimer.singleShot(0, parent, ask)  # once the list that it was chosen from has closed


def _may_lock_out(before: Settings, after: Settings) -> bool:
    if before.dwell and not after.dwell:
        return True
    return before.scanning != "off" and (
        (before.scanning, before.switch_keys) != (after.scanning, after.switch_keys)
        or after.scan_ms < before.scan_ms
        or after.switch_hold_ms > before.switch_hold_ms
    )
