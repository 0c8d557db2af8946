import pytest

from fewkeys.indexing.reading import read_text
from tests.samples import SAMPLES


@pytest.fixture
def read(tmp_path):
    """Save a file, and give the lines of text that reading it finds."""

    def read(name, content, findings=None):
        path = tmp_path / name
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        blocks = list(read_text(path, findings))
        assert all(block.endswith(b"\n") for block in blocks)
        return [line for line in b"".join(blocks).decode().split("\n") if line]

    return read


@pytest.fixture
def read_sample(read):
    return lambda name: read(name.partition("/")[2], (SAMPLES / name).read_bytes())
