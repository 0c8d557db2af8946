import bz2
import errno
import gzip
import lzma
import os
import sqlite3
import subprocess
import sys
from contextlib import closing
from pathlib import Path

import pytest

from fewkeys.errors import FewkeysError
from fewkeys.index.model import Index
from fewkeys.index.vocabulary import FIRST_WORD
from fewkeys.indexing import corpus_store, intake
from fewkeys.indexing.options import BuildOptions, Favour
from fewkeys.indexing.pipeline import add, build, refresh, remove
from fewkeys.text.tokens import START
from tests.indexing.reference import as_text, random_sentences

NOTES = """Could you bring my blue jumper?
I would like a cup of tea.
I would like to go outside.
The nurse comes at noon.
Please turn the radio down.
Thank you for the flowers.
My daughter rings on Sunday.
I would like a cup of tea, please.
Is the window open?
Good night, and sleep well.
"""
OUT = Path("out.fkx")
FAVOURING = {"favour": (Favour(0.3, ("b*", "c.txt")),), "word_classes": True}


@pytest.fixture(autouse=True)
def _in_a_folder_with_texts(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("texts").mkdir()
    Path("notes.txt").write_text(NOTES)
    for seed, name in enumerate("abc"):
        Path(f"texts/{name}.txt").write_text(as_text(random_sentences(seed, 300, 30 + 10 * seed)))


def built(*paths, **options):
    build(paths, "fresh.fkx", BuildOptions(**options))
    return Path("fresh.fkx").read_bytes()


def contents():
    return {path: path.read_bytes() for path in Path().iterdir() if path.is_file()}


def best_after(words):
    index = Index(OUT)
    probabilities = index.distribution(index.encode([START, *words.split()]))
    return index.vocabulary.words[FIRST_WORD + probabilities[FIRST_WORD:].argmax()]


def test_ten_lines_predict_what_they_hold_even_once():
    build(["notes.txt"], OUT)
    beginnings = "", "I would like a", "Please turn the", "My daughter rings on", "Is the"
    assert [*map(best_after, beginnings)] == ["I", "cup", "radio", "Sunday", "window"]


@pytest.mark.parametrize("order", [2, 5])
def test_one_word_is_enough(order):
    Path("word.txt").write_text("hello")
    build(["word.txt"], OUT, BuildOptions(order=order))
    assert best_after("") == "hello"


def test_the_same_text_gives_the_same_bytes_in_any_order_or_process():
    command = [sys.executable, "-m", "fewkeys", "index", "build", "texts", "notes.txt", "-o", OUT]
    subprocess.run(command, check=True, env=os.environ | {"PYTHONHASHSEED": "1"})
    assert OUT.read_bytes() == built("notes.txt", "texts/c.txt", "texts/b.txt", "texts/a.txt")


def test_copies_of_a_text_count_once_however_they_are_saved():
    for suffix, packer in ("gz", gzip), ("bz2", bz2), ("xz", lzma):
        Path(f"notes.txt.{suffix}").write_bytes(packer.compress(NOTES.encode("utf-16")))
    assert built(*Path().glob("notes.*")) == built("notes.txt")


def test_the_index_names_no_folder(tmp_path):
    index = built(tmp_path / "texts")
    assert b"a.txt" in index
    assert b"texts/" not in index
    assert tmp_path.name.encode() not in index


def test_a_sample_is_a_seeded_share_of_lines():
    whole, third = (build(["texts"], OUT, BuildOptions(sample=share)) for share in (1, 0.3))
    assert third.words / whole.words == pytest.approx(0.3, abs=0.06)
    assert OUT.read_bytes() == built("texts", sample=0.3) != built("texts", sample=0.3, seed=1)


def test_progress_only_goes_forward():
    reports = []
    build(["texts"], OUT, progress=lambda stage, done: reports.append(done))
    assert reports == sorted(reports)
    assert 0 == reports[0] < 0.9 < reports[-1] <= 1


def test_an_unreadable_file_in_a_folder_is_named_and_none_of_it_is_used():
    expected = built("texts", language="en")
    Path("texts/cut.gz").write_bytes(gzip.compress(NOTES.encode() * 20_000)[:-20])
    summary = build(["texts"], OUT, BuildOptions(language="en"))
    assert [("cut.gz" in line) for line in summary.skipped] == [True]
    assert OUT.read_bytes() == expected
    assert b"jumper" not in corpus_store.location(OUT).read_bytes()
    with pytest.raises(FewkeysError, match=r"cannot read .*cut\.gz"):
        build(["notes.txt", "texts/cut.gz"], OUT)


class TestChanging:
    @pytest.mark.parametrize(
        "options", [{}, {"vocabulary": 35, "min_count": 2}, {"sample": 0.5}, FAVOURING]
    )
    def test_adding_and_removing_give_a_fresh_builds_bytes_without_the_files(self, options):
        with_all = built("texts", "notes.txt", **options)
        without_a = built("texts/b.txt", "texts/c.txt", "notes.txt", **options)
        build(["texts"], OUT, BuildOptions(**options))
        Path("texts").rename("elsewhere")
        add(OUT, ["notes.txt"])
        assert OUT.read_bytes() == with_all
        remove(OUT, ["texts/a.txt"])
        assert OUT.read_bytes() == without_a

    def test_a_file_added_twice_counts_once(self):
        build(["notes.txt"], OUT)
        add(OUT, ["notes.txt", Path("notes.txt").absolute()])
        assert OUT.read_bytes() == built("notes.txt")

    def test_word_lists_still_apply_when_they_are_gone(self):
        Path("block").write_text("jumper")
        build(["texts"], OUT, BuildOptions(block=(Path("block"),)))
        Path("block").unlink()
        add(OUT, ["notes.txt"])
        assert {"jumper", "radio"} & set(Index(OUT).vocabulary.words) == {"radio"}

    def test_a_removed_files_words_are_erased(self):
        build(["texts", "notes.txt"], OUT)
        remove(OUT, ["notes.txt"])
        assert b"jumper" not in OUT.read_bytes() + corpus_store.location(OUT).read_bytes()

    def test_files_are_removed_by_folder_or_by_name(self):
        build(["texts", "notes.txt"], OUT)
        assert remove(OUT, ["a.txt"]).files == 3
        assert remove(OUT, ["texts"]).files == 1
        with pytest.raises(FewkeysError, match=r"a\.txt is not in"):
            remove(OUT, ["a.txt"])
        with pytest.raises(FewkeysError, match="delete the index instead"):
            remove(OUT, ["notes.txt"])

    def test_refreshing_reads_what_changed_and_keeps_what_is_gone(self):
        build(["notes.txt", "texts/a.txt"], OUT)
        Path("notes.txt").write_text("Something else.")
        expected = built("notes.txt", "texts/a.txt")
        Path("texts/a.txt").unlink()
        assert [file.state for file in corpus_store.files(OUT)] == ["changed", "missing"]
        refresh(OUT)
        assert OUT.read_bytes() == expected
        assert [file.state for file in corpus_store.files(OUT)] == ["unchanged", "missing"]


class TestCorpusStore:
    @pytest.mark.skipif(sys.platform == "win32", reason="no permission bits")
    def test_it_is_its_owners_alone_and_goes_with_the_index(self):
        before = contents()
        build(["notes.txt"], OUT)
        assert corpus_store.location(OUT).stat().st_mode & 0o077 == 0
        corpus_store.delete(OUT)
        assert contents() == before

    @pytest.mark.parametrize(
        ("spoil", "message"),
        [
            (lambda path: path.unlink(), "cannot be changed without"),
            (lambda path: path.write_bytes(b"nonsense" * 100), "is damaged"),
            (lambda path: path.write_bytes(b""), "is damaged"),
            (lambda path: os.truncate(path, path.stat().st_size // 2), "is damaged"),
            (lambda path: path.write_bytes(path.read_bytes().replace(b"ump", b"amp")), "damaged"),
            (lambda path: OUT.write_bytes(built("texts")), "belongs to another index"),
        ],
    )
    def test_a_bad_one_is_refused_and_building_again_mends_it(self, spoil, message):
        build(["notes.txt"], OUT)
        spoil(corpus_store.location(OUT))
        with pytest.raises(FewkeysError, match=f"{message}.*build the index again"):
            add(OUT, ["texts"])
        build(["notes.txt"], OUT)
        assert add(OUT, ["texts"]).files == 4

    def test_a_newer_one_is_refused(self):
        build(["notes.txt"], OUT)
        with closing(sqlite3.connect(corpus_store.location(OUT))) as database:
            database.execute("PRAGMA user_version = 99")
        with pytest.raises(FewkeysError, match="upgrade Fewkeys"):
            add(OUT, ["texts"])

    def test_two_jobs_cannot_change_one_index_at_once(self, monkeypatch):
        monkeypatch.setattr(corpus_store, "BUSY_TIMEOUT", 0)

        def interfere(stage, done):
            with pytest.raises(FewkeysError, match="another program"):
                build(["notes.txt"], OUT)

        assert build(["texts"], OUT, progress=interfere).files == len(corpus_store.files(OUT)) == 3


class TestFailing:
    def test_a_first_build_that_fails_leaves_nothing(self):
        Path("blank.txt").write_text("12, 34 ...\n")
        before = contents()
        with pytest.raises(FewkeysError, match=r"no words in blank\.txt"):
            build(["blank.txt"], OUT)
        assert contents() == before

    @pytest.mark.parametrize("stage", ["Reading", "Counting", "Writing"])
    def test_cancelling_changes_nothing(self, stage):
        def cancel(now, done):
            if now == stage and done:
                raise KeyboardInterrupt

        build(["notes.txt"], OUT)
        before = contents()
        with pytest.raises(KeyboardInterrupt):
            build(["texts"], OUT, progress=cancel)
        assert contents() == before

    @pytest.mark.parametrize(
        "call", ["tempfile.TemporaryFile", "fewkeys.storage.container.replacing"]
    )
    def test_a_full_disk_changes_nothing(self, monkeypatch, call):
        def full(*_, **__):
            raise OSError(errno.ENOSPC, "No space left on device")

        build(["notes.txt"], OUT)
        before = contents()
        monkeypatch.setattr(call, full)
        with pytest.raises(FewkeysError, match=r"out\.fkx .*free some space"):
            build(["texts"], OUT)
        assert contents() == before

    @pytest.mark.parametrize("job", ["build(['texts'], 'out.fkx')", "add('out.fkx', ['texts'])"])
    @pytest.mark.parametrize("call", ["corpus.Corpus.commit", "pathlib.Path.replace"])
    def test_a_killed_job_leaves_the_index_whole_and_changeable(self, job, call):
        build(["notes.txt"], OUT)
        before = contents()
        script = "import os, pathlib; from fewkeys.indexing import corpus, pipeline\n"
        script += f"{call} = lambda *_: os._exit(9)\npipeline.{job}"
        assert subprocess.run([sys.executable, "-c", script]).returncode == 9
        assert OUT.read_bytes() == before[OUT]
        assert add(OUT, ["texts", "notes.txt"]).files == 4
        assert contents().keys() == before.keys()

    @pytest.mark.parametrize("out", ["notes.txt", "texts", "nowhere/out.fkx"])
    def test_only_an_index_is_overwritten(self, out):
        before = contents()
        with pytest.raises(FewkeysError, match="choose another"):
            build(["texts"], out)
        assert contents() == before


def test_documents_that_workers_read_give_the_same_index_and_complaints(tmp_path, monkeypatch):
    (folder := tmp_path / "letters").mkdir()
    for name in "abc":
        (folder / f"{name}.rtf").write_text(rf"{{\rtf1\ansi We wrote to {name * 3} today.}}")
        (folder / f"{name}.txt").write_text(f"And {name * 3} wrote back.")
    (folder / "b.pdf").write_bytes(b"%PDF-1.4 and no more")
    (folder / "passwords.rtf").write_text(r"{\rtf1\ansi zorvax}")
    alone = build([folder], tmp_path / "alone.fkx")
    monkeypatch.setattr(intake, "LEAST_SLOW_BYTES", 1)
    assert build([folder], tmp_path / "together.fkx") == alone
    assert len(alone.skipped) == 2
    assert (tmp_path / "together.fkx").read_bytes() == (tmp_path / "alone.fkx").read_bytes()
