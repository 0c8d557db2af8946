import io
import sys
from pathlib import Path

import pytest

from fewkeys.cli.main import main
from fewkeys.indexing.options import byte_size


@pytest.fixture
def index(tmp_path, monkeypatch, capsys):
    """Run `fewkeys index ...`, for its exit status and all that it prints."""
    monkeypatch.chdir(tmp_path)
    Path("texts").mkdir()
    Path("texts/tea.txt").write_text("I would like some tea.\n")
    Path("more.txt").write_text("I would like some cake.\n")

    def run(line):
        status = main(["index", *line.split()])
        return status, " ".join("".join(capsys.readouterr()).split())

    return run


def test_an_index_is_built_changed_described_and_deleted(index):
    status, said = index("build texts -o my.fkx --order 3 --language en-GB --size 1M --memory 1G")
    assert (status, said[:27]) == (0, "my.fkx: 5 words from 1 file")
    assert "10 words from 2 files" in index("add my.fkx more.txt")[1]
    Path("more.txt").unlink()
    said = index("info my.fkx")[1]
    assert "order 3 smoothing kneser-ney vocabulary 6 words" in said
    assert "more.txt (missing), 5 words" in said
    assert "from 1 file;" in index("remove my.fkx more.txt")[1]
    assert index("delete my.fkx") == (0, "")
    assert not list(Path().glob("*my*"))


def test_an_index_that_came_alone_is_described_by_its_header(index):
    index("build texts -o my.fkx")
    Path("my.fkx").rename("gift.fkx")
    assert index("info gift.fkx")[1].endswith("source tea.txt, 5 words")


def test_piped_texts_are_kept_apart(index, monkeypatch):
    index("build texts -o my.fkx")
    for text in b"one two", b"three":
        monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(text)))
        said = index("add my.fkx -")[1]
    assert "8 words from 3 files" in said


def test_a_skipped_file_is_named_and_counted(index):
    Path("texts/bad.gz").write_bytes(b"\x1f\x8b\x08 cut")
    status, said = index("build texts -o my.fkx")
    assert status == 0
    assert "1 file, 1 skipped" in said
    assert "bad.gz" in said


def test_a_terminal_gets_a_progress_bar(index, monkeypatch):
    monkeypatch.setattr(sys.stderr, "isatty", lambda: True)
    assert "Counting" in index("build texts -o my.fkx")[1]


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("build gone.txt -o my.fkx", "gone.txt does not exist"),
        ("build texts -o my.fkx --sample 10", "sample must be a share"),
        ("build texts -o my.fkx --memory 2", "memory must be 500M or more"),
        ("build texts -o my.fkx --language English!", "not a language code"),
        ("build texts -o my.fkx --min-count 9", "lower the minimum count"),
        ("build texts -o my.fkx --favour 0.2=tea*,cake*", "no file of text is named 'cake*'"),
        ("build texts -o my.fkx --favour 0.5=t* --favour 0.5=*", "must sum to below 1"),
        ("add my.fkx more.txt", "my.fkx cannot be opened"),
        ("info more.txt", "more.txt is not a Fewkeys index"),
        ("delete more.txt", "more.txt is not a Fewkeys index"),
    ],
)
def test_bad_input_gets_one_line(index, line, message):
    status, said = index(line)
    assert status == 1
    assert message in said
    assert sorted(path.name for path in Path().iterdir()) == ["more.txt", "texts"]


def test_sizes_are_read_as_people_write_them():
    assert [*map(byte_size, ["123", "500k", "20 MB", "1.5G"])] == [123, 5e5, 2e7, 1.5e9]
