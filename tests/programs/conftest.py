"""Everywhere and Send against real programs, which `make try-everywhere` installs."""

import os

import pytest

if os.environ.get("FEWKEYS_REAL_PROGRAMS"):
    from tests.programs.desktop import private_desktop
else:
    collect_ignore_glob = ["*"]


@pytest.fixture
def desktop():
    with private_desktop() as desktop:
        yield desktop
        assert not list(desktop.home.glob("errors.log"))


@pytest.fixture
def cafe_index(make_index):
    """Small, so that what is offered is certain."""
    text = "See you tomorrow. I receive letters. " * 3 + "We drink café crème daily. " * 12
    return make_index(text + "Dogs bark. Cats sleep. Birds sing.", language="en")
