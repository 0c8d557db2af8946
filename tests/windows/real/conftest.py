"""Everywhere and Send on a real Windows desktop, or Wine's. These tests press real keys."""

import os
import sys

import pytest

if not (sys.platform == "win32" and os.environ.get("FEWKEYS_REAL_DESKTOP")):
    pytest.skip("needs Windows, and FEWKEYS_REAL_DESKTOP set", allow_module_level=True)

from PySide6.QtGui import QGuiApplication

from fewkeys import Engine
from tests.windows.real.desktop import Fewkeys, Program


@pytest.fixture(scope="session")
def application():
    """For the clipboard, which Qt's offscreen platform only imitates."""
    QGuiApplication.setDesktopSettingsAware(False)  # Wine lacks the class that gives its colours
    return QGuiApplication(["tests", "-platform", "windows"])


@pytest.fixture(scope="session")
def engine():
    with Engine(personal=False) as engine:
        yield engine


@pytest.fixture
def fewkeys(application, engine):
    fewkeys = Fewkeys(application, engine)
    yield fewkeys
    fewkeys.close()


@pytest.fixture
def program(fewkeys):
    program = Program(fewkeys)
    yield program
    program.kill()
