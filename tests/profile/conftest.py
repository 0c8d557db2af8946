import pytest

from fewkeys import Engine


@pytest.fixture
def engine():
    with Engine() as engine:
        yield engine


@pytest.fixture
def stored(home):
    """Every byte of the person's files, in lower case."""
    return lambda: b"\n".join(p.read_bytes() for p in home.rglob("*") if p.is_file()).lower()
