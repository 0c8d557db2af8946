"""Guesses are named, and `--encoding` replaces them."""

import gzip
from pathlib import Path

import pytest

from fewkeys.cli.main import main
from fewkeys.index.model import Index
from fewkeys.indexing import corpus_store
from tests.samples import SAMPLES

MODEL = "\\data\\\nngram 1=2\n\n\\1-grams:\n-1 babcię\n-1 żurek\n\\end\\\n"


@pytest.fixture
def run(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    Path("fr.txt").write_bytes((SAMPLES / "encodings/fr-utf8-one-bad-byte.txt").read_bytes())
    Path("pl.txt").write_bytes((SAMPLES / "encodings/pl-cp1250.txt").read_bytes() * 5)
    Path("list.txt").write_bytes("babcię\nżurek".encode("cp1250"))
    Path("model.lm").write_bytes(gzip.compress(MODEL.encode("cp1250")))

    def run(command):
        assert main(command.split()) == 0
        return capsys.readouterr().out

    return run


def words():
    return set(Index(Path("a.fkx")).vocabulary.words)


@pytest.mark.parametrize(
    "command",
    [
        "index build pl.txt -o a.fkx",
        "index import model.lm -o a.fkx",
        "report pl.txt -o a.html",
        "evaluate pl.txt --words 5",
        "evaluate pl.txt --holdout 0.3",
        "profile import list.txt",
    ],
)
def test_a_guess_is_named_until_an_encoding_is_chosen(run, command):
    told = " ".join(run(command).split())
    assert "which is a guess" in told
    assert "--encoding" in told
    assert "guess" not in run(f"{command} --encoding windows-1250")


def test_a_files_encoding_is_remembered_until_it_is_removed(run):
    assert "pl.txt was read as Windows-1250" in run("index build pl.txt -o a.fkx")
    run("index add a.fkx fr.txt --encoding utf-8")
    with Path("fr.txt").open("ab") as file:
        file.write(" Il vient à Noël".encode())
    assert "guess" not in run("index refresh a.fkx")
    assert {"Łodzi", "Orléans", "Noël"} <= words()
    run("index remove a.fkx fr.txt")
    assert corpus_store.file_encodings(Path("a.fkx")) == ()


def test_a_refresh_can_mend_a_guess(run):
    run("index build fr.txt -o a.fkx")
    run("index refresh a.fkx --encoding utf-8")
    assert "Orléans" in words()


def test_a_model_under_any_name_is_imported(run):
    assert "1-grams" in run("index build model.lm -o a.fkx --encoding cp1250")
    assert {"babcię", "żurek"} <= words()
