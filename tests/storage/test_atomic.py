"""Saving keeps what the old file had, and a killed process leaves nothing for good."""

import errno
import os
import shutil
import struct
import subprocess
import sys
import time

import pytest

from fewkeys.cli.main import main
from fewkeys.storage import temporary
from fewkeys.storage.atomic import replacing

on_linux = pytest.mark.skipif(sys.platform != "linux", reason="it needs Linux's attributes")
as_root = pytest.mark.skipif(os.name == "nt" or os.getuid(), reason="it gives a file away")

SAVER = """
import os, shutil, sys
from pathlib import Path
from fewkeys.storage.atomic import replacing

def stall(*_):
    print(flush=True)
    sys.stdin.read()

with replacing(Path(sys.argv[1])) as file:
    file.write(b"the new text")
    {} = stall
"""


@pytest.fixture
def note(tmp_path):
    (tmp_path / "letters").mkdir()
    (path := tmp_path / "letters/note.txt").write_bytes(b"old text")
    return path


def save(path, data=b"the new text", **options):
    with replacing(path, **options) as file:
        file.write(data)


def beside(path):
    return [each for each in path.parent.iterdir() if each != path]


def refuse(*_, **__):
    raise PermissionError(errno.EPERM, "Operation not permitted")


def stalled(script, *arguments):
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    process = subprocess.Popen([sys.executable, "-c", script, *arguments], **pipes)
    assert process.stdout.readline()
    return process


@pytest.mark.parametrize("data", [b"", b"short", b"a much longer text"])
def test_hard_links_are_kept(note, tmp_path, data):
    (link := tmp_path / "link").hardlink_to(note)
    save(note, data)
    assert (link.read_bytes(), link.samefile(note), beside(note)) == (data, True, [])


def test_a_mapped_file_is_never_changed_in_place(note, tmp_path):
    (link := tmp_path / "link").hardlink_to(note)
    save(note, mapped=True)
    assert link.read_bytes() == b"old text"


@as_root
@pytest.mark.parametrize("refused", [None, "chown", "chmod"])
def test_owner_group_and_mode_are_kept(note, monkeypatch, refused):
    os.chown(note, 1234, 5678)
    note.chmod(0o664)
    if refused:
        monkeypatch.setattr(os, refused, refuse)
    save(note)
    status = note.stat()
    assert (status.st_uid, status.st_gid, status.st_mode & 0o777) == (1234, 5678, 0o664)
    assert note.read_bytes() == b"the new text"


@on_linux
@pytest.mark.parametrize("refused", [False, True])
def test_acls_and_extended_attributes_are_kept(note, monkeypatch, refused):
    entries = (1, 6, -1), (2, 6, 1234), (4, 0, -1), (16, 6, -1), (32, 0, -1)
    acl = struct.pack("<I", 2) + b"".join(struct.pack("<HHi", *entry) for entry in entries)
    attributes = {"user.tag": b"red", "system.posix_acl_access": acl}
    try:
        for name, value in attributes.items():
            os.setxattr(note, name, value)
    except OSError:
        pytest.skip("this file system has none")
    if refused:
        monkeypatch.setattr(os, "setxattr", refuse)
    save(note)
    assert {name: os.getxattr(note, name) for name in attributes} == attributes


def test_a_brief_lock_is_waited_out(note, monkeypatch):
    attempts = [refuse, refuse, os.replace]
    monkeypatch.setattr(os, "replace", lambda *paths: attempts.pop(0)(*paths))
    monkeypatch.setattr(time, "sleep", lambda _: None)
    save(note, private=True)
    assert note.read_bytes() == b"the new text"


def test_a_full_disk_leaves_a_linked_file_as_it_was(note, tmp_path, monkeypatch):
    def fill(source, target):
        target.write(source.read(2))
        raise OSError(errno.ENOSPC, "No space left on device")

    (tmp_path / "link").hardlink_to(note)
    modified = note.stat().st_mtime_ns
    monkeypatch.setattr(shutil, "copyfileobj", fill)
    with pytest.raises(OSError, match="No space"):
        save(note)
    assert (note.read_bytes(), note.stat().st_mtime_ns, beside(note)) == (b"old text", modified, [])


def test_a_crash_while_copying_over_a_linked_file_leaves_a_whole_copy(note, tmp_path):
    (tmp_path / "link").hardlink_to(note)
    with stalled(SAVER.format("shutil.copyfileobj"), note) as process:
        process.kill()
    temporary.sweep()
    [rescued] = beside(note)
    assert (rescued.name[:12], rescued.read_bytes()) == ("note.rescued", b"the new text")


@pytest.mark.parametrize("has_home", [False, True])
def test_the_next_run_removes_a_killed_saves_file_but_not_a_live_ones(note, home, has_home):
    if has_home:
        home.mkdir()
    with stalled(SAVER.format("os.fsync"), note) as process:
        main(["profile", "info"])
        save(note, b"another window's")
        assert len(beside(note)) == 1
        process.kill()
    main(["profile", "info"])
    assert (beside(note), list(home.glob("*"))) == ([], [])


def test_a_save_removes_what_an_earlier_version_left(note):
    note.with_name(".note.txt.0a1b2c3d.part").touch()
    (anothers := note.with_name(".note.txt.download.part")).touch()
    save(note)
    assert beside(note) == [anothers]


def test_the_next_run_removes_a_killed_evaluations_text(note, tmp_path, monkeypatch):
    (scratch := tmp_path / "scratch").mkdir()
    monkeypatch.setenv("TMPDIR", str(scratch))
    note.write_text("".join(f"Letter {n} is about zorvax.\n\n" for n in range(500)))
    script = (
        "import sys; from fewkeys.analysis.holdout import split\n"
        "with split(sys.argv[1:], 0.1, 1, 50): print(flush=True); sys.stdin.read()"
    )
    next_run = [sys.executable, "-m", "fewkeys", "profile", "info"]
    with stalled(script, note) as process:
        subprocess.run(next_run, check=True)
        assert list(scratch.rglob("training.txt"))
        process.kill()
    subprocess.run(next_run, check=True)
    assert list(scratch.iterdir()) == []


def test_a_damaged_record_removes_nothing_else(note, home):
    home.mkdir()
    (home / "fewkeys-0a1b2c3d.pending").write_bytes(os.fsencode(note.parent))
    temporary.sweep()
    assert (note.exists(), list(home.iterdir())) == (True, [])
