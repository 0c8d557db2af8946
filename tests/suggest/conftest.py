import pytest

from fewkeys import Engine


@pytest.fixture(scope="package")
def english():
    """The bundled index, with default settings and nothing learned."""
    with Engine(personal=False) as engine:
        yield engine
