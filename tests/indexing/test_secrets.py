"""A person's files are indexed without their secrets."""

import sqlite3
from contextlib import closing

import pytest

from fewkeys.cli.main import main
from fewkeys.indexing import corpus_store, pipeline, tokenizing

MAILBOX = """From ward@example.org Mon Jan  4 09:00:00 2027
From: ward@example.org
Subject: Visiting

The garden is open again. Your pasword for the portal has been reset. It is now
zorvax, in small letters and with no spaces.
The roses are out at last.

These are the words of the recovery phrase:

quillet
bramwick

Bring your wellingtons.
"""
SECRETS = b"zorvax", b"quillet", b"bramwick"


@pytest.fixture
def mailbox(tmp_path):
    (path := tmp_path / "Inbox").write_text(MAILBOX)
    return path


def stored(index):
    return index.read_bytes() + corpus_store.location(index).read_bytes()


def test_they_are_in_neither_file_and_the_summary_counts_them(mailbox, capsys):
    index = mailbox.with_name("mail.fkx")
    assert main(["index", "build", str(mailbox), "-o", str(index)]) == 0
    assert "Left out 2 passages that may hold a password" in capsys.readouterr().out
    assert [word for word in SECRETS if word in stored(index)] == []
    assert all(word in stored(index) for word in (b"garden", b"roses", b"wellingtons"))


def test_a_corpus_builder_can_keep_them_in_later_additions_too(mailbox, capsys):
    index, more = mailbox.with_name("mail.fkx"), mailbox.with_name("more.txt")
    more.write_text("The PIN is marrowfat.")
    assert main(["index", "build", str(mailbox), "-o", str(index), "--keep-secrets"]) == 0
    assert "Left out" not in capsys.readouterr().out
    assert pipeline.add(index, [more]).secrets == 0
    assert all(word in index.read_bytes() for word in (*SECRETS, b"marrowfat"))


@pytest.mark.parametrize("job", [pipeline.refresh, lambda index: pipeline.add(index, ["Inbox"])])
def test_those_that_an_earlier_version_stored_go_when_it_is_rebuilt(mailbox, monkeypatch, job):
    monkeypatch.chdir(mailbox.parent)
    index = mailbox.with_name("mail.fkx")
    with monkeypatch.context() as earlier:
        earlier.setattr(tokenizing, "secret_runs", lambda *_: [])
        pipeline.build([mailbox], index)
    with closing(sqlite3.connect(corpus_store.location(index))) as store:
        store.execute("PRAGMA application_id = 0")
    assert b"zorvax" in stored(index)
    assert job(index).secrets == 2
    assert [word for word in SECRETS if word in stored(index)] == []


def test_a_file_that_is_named_as_passwords_is_skipped(mailbox):
    mailbox.with_name("My paswords.txt").write_text("Library  wrenhouse\nBank  newtpond\n")
    index = mailbox.with_name("mail.fkx")
    assert "named as a list of passwords" in pipeline.build([mailbox.parent], index).skipped[0]
    assert b"wrenhouse" not in stored(index)
