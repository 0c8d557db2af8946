import itertools
import os

import pytest
from hypothesis import settings

from fewkeys import Engine

os.environ.setdefault("QT_QPA_PLATFORM", "offscreen")
settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    """No test reads or writes the files of the person who runs it."""
    folder = tmp_path / "home"
    monkeypatch.setenv("FEWKEYS_HOME", str(folder))
    return folder


@pytest.fixture
def make_index(tmp_path):
    """Build an index of a text, and give its path."""
    from fewkeys.indexing.options import BuildOptions
    from fewkeys.indexing.pipeline import build

    numbers = itertools.count()

    def make(text, **options):
        source = tmp_path / f"text{next(numbers)}.txt"
        source.write_text(text, encoding="utf-8")
        build([source], source.with_suffix(".fkx"), BuildOptions(**options))
        return source.with_suffix(".fkx")

    return make


@pytest.fixture(scope="session")
def english():
    """The bundled index, with default settings and nothing learned. Change nothing in it."""
    with Engine(personal=False) as engine:
        yield engine


@pytest.fixture(scope="session")
def real_model():
    """Boost's model, in the user's cache. No test downloads it."""
    from fewkeys.boost import store

    if not store.is_available():
        pytest.skip("it needs Boost's model: run `make boost-model`")


@pytest.fixture(scope="session")
def boosted(real_model):
    with Engine(boost=True, personal=False) as engine:
        yield engine


@pytest.fixture
def other(monkeypatch):
    """Another program, on a desktop where no timeout takes any time."""
    from fewkeys.everywhere import backend
    from tests.fake_desktop import FakeDesktop

    desktop = FakeDesktop()
    monkeypatch.setattr(backend, "monotonic", lambda: desktop.now)
    return desktop
