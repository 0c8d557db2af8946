import os
import shutil
import subprocess
import sys
from dataclasses import replace

import pytest

from fewkeys.profile import shelf
from fewkeys_assets import ENGLISH_INDEX


def shelve(name="Reports"):
    entry = shelf.create(name, "en")
    entry.path.write_bytes(b"an index")
    return entry


def test_at_first_there_is_only_english_and_nothing_on_disk(home):
    with shelf.crash_guard() as problem:
        assert shelf.active_indexes() == [ENGLISH_INDEX]
    assert problem is None
    assert not home.exists()


def test_indexes_are_switched_on_and_off_but_one_is_always_on():
    first, second = shelve(), shelve()
    shelf.create("Still empty", "de")
    assert (first.name, second.name) == ("Reports", "Reports 2")
    assert shelf.active_indexes() == [ENGLISH_INDEX, first.path, second.path]
    shelf.switch_english(False)
    replace(first, on=False).save()
    assert shelf.active_indexes() == [second.path]
    shelf.delete(second)
    assert shelf.active_indexes() == [ENGLISH_INDEX]


@pytest.mark.skipif(os.name != "posix", reason="Windows has no modes")
def test_only_the_owner_can_look(home):
    entry = shelve()
    assert {path.stat().st_mode & 0o077 for path in (home, entry.folder.parent, entry.folder)} == {
        0
    }


def test_a_generation_counts_once_it_is_saved():
    old = shelve()
    new = shelf.begin_generation(old)
    new.path.write_bytes(b"a better index")
    shelf.sweep()  # as another window may
    assert shelf.entries() == [old]
    new.save()
    shelf.finish_generation(new)
    assert shelf.active_indexes() == [ENGLISH_INDEX, new.path]
    assert not old.folder.exists()


def test_what_a_killed_window_was_building_is_swept_up():
    old = shelve()
    new = shelf.begin_generation(old)
    os.utime(new.folder / "unfinished", (0, 0))
    shelf.sweep()
    assert list(old.folder.parent.iterdir()) == [old.folder]


def test_a_mapped_index_leaves_the_shelf_at_once_and_the_disk_later(monkeypatch):
    entry = shelve()
    with monkeypatch.context() as windows:
        windows.setattr(shutil, "rmtree", lambda *_, **__: None)
        shelf.delete(entry)
    assert shelf.entries() == []
    shelf.sweep()
    assert not entry.folder.exists()


@pytest.mark.parametrize("damage", [b"", b"\xff{", b"[]", b'{"name": 1}'])
def test_a_damaged_label_loses_no_index(damage):
    entry = shelve()
    (entry.folder / "label.json").write_bytes(damage)
    shelf.sweep()
    assert shelf.active_indexes() == [ENGLISH_INDEX, entry.path]


def test_erasing_leaves_no_file(home):
    shelf.begin_generation(shelve())
    shelf.switch_english(False)
    shelf.erase_all()
    assert not [path for path in home.rglob("*") if path.is_file()]


@pytest.mark.parametrize("death", ["os._exit(1)", "raise IndexError"])
def test_after_a_crash_while_opening_the_next_start_is_without_own_indexes(monkeypatch, death):
    monkeypatch.setattr(shelf, "_LONGEST_OPENING", 0)
    entry = shelve()
    crash = f"import os; from fewkeys.profile import shelf\nwith shelf.crash_guard(): {death}"
    assert subprocess.run([sys.executable, "-c", crash]).returncode == 1
    with shelf.crash_guard() as problem:
        assert shelf.active_indexes() == [ENGLISH_INDEX]
    assert "now off" in problem
    entry.save()
    with shelf.crash_guard() as problem:
        assert (problem, shelf.active_indexes()) == (None, [ENGLISH_INDEX, entry.path])
