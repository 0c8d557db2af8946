import os
from contextlib import closing
from pathlib import Path

import pytest

from fewkeys.app import cleared_text, drafts, index_registry, recent_files
from fewkeys.app.drafts import Draft, DraftFile
from fewkeys.profile.personal import Profile


def keeping(draft):
    draft_file = DraftFile()
    draft_file.keep(draft)
    draft_file.wait()
    return draft_file


def taken():
    found = drafts.left_behind()
    for draft_file, _ in found:
        draft_file.release()
    return [draft for _, draft in found]


def test_a_draft_comes_back_as_it_was():
    draft = Draft("two\nlines 😀 \udc80" * 20_000, 5, "/notes.txt", (1, 2))
    keeping(draft).release()
    assert taken() == [draft]


def test_windows_neither_take_nor_overwrite_each_others_drafts():
    first, second = keeping(Draft("first")), keeping(Draft("second"))
    assert taken() == []
    first.release()
    third = keeping(Draft("third"))
    assert taken() == [Draft("first")]
    second.release()
    third.release()
    assert [draft.text for draft in taken()] == ["first", "second", "third"]


def test_the_last_of_many_writes_wins():
    draft_file = DraftFile()
    for number in range(20):
        draft_file.keep(Draft(str(number)))
    draft_file.keep(None)
    draft_file.release()
    assert taken() == []


def test_a_damaged_draft_still_gives_its_text(home):
    keeping(Draft("Dear Ann, thank you")).release()
    [path] = home.glob("drafts/*.draft")
    path.write_bytes(b"\xff" + path.read_bytes()[1:])
    assert taken()[0].text.endswith("Dear Ann, thank you")


def test_a_folder_that_cannot_be_written_is_reported(home):
    home.write_text("in the way")
    assert "cannot keep a draft" in keeping(Draft("text")).problem


@pytest.mark.skipif(os.name == "nt", reason="Windows has no permission bits")
def test_only_the_owner_can_read_them(home):
    keeping(Draft("text")).release()
    recent_files.add(Path("notes.txt"))
    assert {path.stat().st_mode & 0o077 for path in [home, *home.rglob("*")]} == {0}


def test_erasing_leaves_no_text_and_no_file_names(home):
    draft_file = keeping(Draft("text"))
    recent_files.add(Path("notes.txt"))
    cleared_text.keep("a letter")
    (home / ".cleared.json.0a1b2c3d.part").write_text("half written")
    (home / "drafts/.7.draft.00.part").write_text("half written")
    with closing(Profile(home)) as profile:
        profile.erase_everything()
    draft_file.release()
    assert [path for path in home.rglob("*.*") if path.stat().st_size] == []


def test_recent_files_are_few_and_latest_first():
    for name in "abcdefghijkc":
        recent_files.add(Path(name))
    assert "".join(map(str, recent_files.files())) == "ckjihgfed"


@pytest.mark.parametrize(
    "header",
    [
        "[" * 100_000,
        '{"cursor": 1e999, "path": null}',
        r'{"cursor": 0, "path": "a\u0000", "stamp": null}',
        r'{"cursor": 0, "path": 7, "stamp": null}',
    ],
    ids=range(4),
)
def test_a_senseless_header_costs_a_draft_only_its_file(home, header):
    keeping(Draft("text")).release()
    (home / "drafts/1.draft").write_text(f"{header}\nDear Ann")
    [(draft_file, draft)] = drafts.left_behind()
    draft_file.release()
    assert draft.text.endswith("Dear Ann")
    assert draft.path is None


@pytest.mark.parametrize("stored", ["[" * 100_000, r'{"files": ["a\u0000"]}'], ids=range(2))
def test_a_senseless_list_of_recent_files_is_empty(home, stored):
    home.mkdir()
    (home / "recent_files.json").write_text(stored)
    assert recent_files.files() == []


def test_a_draft_stays_until_the_cleared_text_is_safe(home):
    draft_file = keeping(Draft("Dear Ann"))
    (home / "cleared.json").mkdir()
    draft_file.keep_cleared("Dear Ann")
    draft_file.keep(None)
    draft_file.wait()
    assert draft_file.problem
    assert (home / "drafts/1.draft").exists()
    (home / "cleared.json").rmdir()
    draft_file.retry()
    draft_file.release()
    assert (taken(), cleared_text.read()) == ([], "Dear Ann")


def test_erasing_another_folder_spares_this_one(home, tmp_path, monkeypatch):
    for folder in tmp_path / "other", home:
        monkeypatch.setenv("FEWKEYS_HOME", str(folder))
        keeping(Draft("text")).release()
        recent_files.add(Path("notes.txt"))
        cleared_text.keep("a letter")
        index_registry.create("Letters", "en")
    before = sorted(home.rglob("*"))
    with closing(Profile(tmp_path / "other")) as profile:
        profile.erase_everything()
    assert sorted(home.rglob("*")) == before
    assert not [p for p in (tmp_path / "other").rglob("*") if p.is_file() and p.stat().st_size]
