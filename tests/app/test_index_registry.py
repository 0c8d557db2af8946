import os
import shutil
import subprocess
import sys
from dataclasses import replace

import pytest

from fewkeys.app import index_registry
from fewkeys_assets import ENGLISH_INDEX


def register(name="Reports"):
    label = index_registry.create(name, "en")
    label.path.write_bytes(b"an index")
    return label


def test_at_first_there_is_only_english_and_nothing_on_disk(home):
    with index_registry.crash_guard() as problem:
        assert index_registry.active_indexes() == [ENGLISH_INDEX]
    assert problem is None
    assert not home.exists()


def test_indexes_are_switched_on_and_off_but_one_is_always_on():
    first, second = register(), register()
    index_registry.create("Still empty", "de")
    assert (first.name, second.name) == ("Reports", "Reports 2")
    assert index_registry.active_indexes() == [ENGLISH_INDEX, first.path, second.path]
    index_registry.switch_english(False)
    replace(first, on=False).save()
    assert index_registry.active_indexes() == [second.path]
    index_registry.delete(second)
    assert index_registry.active_indexes() == [ENGLISH_INDEX]


@pytest.mark.skipif(os.name != "posix", reason="Windows has no modes")
def test_only_the_owner_can_look(home):
    label = register()
    assert {path.stat().st_mode & 0o077 for path in (home, label.folder.parent, label.folder)} == {
        0
    }


def test_a_generation_counts_once_it_is_saved():
    old = register()
    with index_registry.lock(old.key):
        assert index_registry.lock(old.key) is None
        new = index_registry.begin_generation(old)
        new.path.write_bytes(b"a better index")
        index_registry.sweep()  # as another window may
        assert index_registry.labels() == [old]
        new.save()
    index_registry.sweep()
    assert index_registry.active_indexes() == [ENGLISH_INDEX, new.path]
    assert not old.folder.exists()


def test_what_a_killed_window_was_building_is_swept_up():
    old = register()
    index_registry.begin_generation(old)
    index_registry.sweep()
    assert list(old.folder.parent.glob("*-*")) == [old.folder]


def test_a_mapped_index_leaves_the_registry_at_once_and_the_disk_later(monkeypatch):
    label = register()
    with monkeypatch.context() as windows:
        windows.setattr(shutil, "rmtree", lambda *_, **__: None)
        index_registry.delete(label)
    assert index_registry.labels() == []
    index_registry.sweep()
    assert not label.folder.exists()


@pytest.mark.parametrize("damage", [b"", b"\xff{", b"[]", b'{"name": 1}'])
def test_a_damaged_label_loses_no_index(damage):
    label = register()
    (label.folder / "label.json").write_bytes(damage)
    index_registry.sweep()
    assert index_registry.active_indexes() == [ENGLISH_INDEX, label.path]


def test_erasing_leaves_no_file(home):
    index_registry.begin_generation(register())
    index_registry.switch_english(False)
    index_registry.erase_all()
    assert not [path for path in home.rglob("*") if path.is_file()]


@pytest.mark.parametrize("death", ["os._exit(1)", "raise IndexError"])
def test_after_a_crash_while_opening_the_next_start_is_without_own_indexes(monkeypatch, death):
    monkeypatch.setattr(index_registry, "_LONGEST_OPENING", 0)
    label = register()
    crash = f"import os; from fewkeys.app import index_registry as r\nwith r.crash_guard(): {death}"
    assert subprocess.run([sys.executable, "-c", crash]).returncode == 1
    with index_registry.crash_guard() as problem:
        assert index_registry.active_indexes() == [ENGLISH_INDEX]
    assert "now off" in problem
    label.save()
    with index_registry.crash_guard() as problem:
        assert (problem, index_registry.active_indexes()) == (None, [ENGLISH_INDEX, label.path])
