import os

import pytest
from hypothesis import settings

os.environ.setdefault("QT_QPA_PLATFORM", "offscreen")
settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    """No test reads or writes the files of the person who runs it."""
    folder = tmp_path / "home"
    monkeypatch.setenv("FEWKEYS_HOME", str(folder))
    return folder
