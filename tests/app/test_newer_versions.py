"""What a newer Fewkeys stored is reported, and left alone."""

import json
import os
from dataclasses import replace
from pathlib import Path

import pytest

from fewkeys import Engine, FewkeysError
from fewkeys.app import cleared_text, drafts, index_registry, recent_files
from fewkeys.app.cleanup import remove_leftovers


@pytest.fixture
def newer():
    written = {}

    def write(path, /, **fields):
        path.parent.mkdir(parents=True, exist_ok=True)
        written[path] = json.dumps({"version": 2} | fields).encode() + b"\n"
        path.write_bytes(written[path])
        return f"{path} is from a newer Fewkeys"

    yield write
    assert {path: path.read_bytes() for path in written} == written


def test_settings_whose_choices_still_hold(home, newer):
    news = newer(home / "settings.json", learning=False, later=1)
    with Engine() as engine:
        assert [news in problem for problem in engine.take_problems()] == [True]
        assert not engine.settings.learning
        with pytest.raises(FewkeysError, match="newer"):
            engine.settings.save()


def test_a_draft(home, newer):
    news, problems = newer(home / "drafts/1.draft", cursor=0, path=None), []
    assert drafts.left_behind(problems.append) == []
    assert news in problems[0]
    draft_file = drafts.DraftFile()
    draft_file.keep(drafts.Draft("Dear Ann"))
    draft_file.release()


def test_a_label(newer):
    label = index_registry.create("Letters", "en")
    news = newer(label.folder / "label.json", name="Letters")
    remove_leftovers()
    with Engine() as engine:
        assert [news in problem for problem in engine.take_problems()] == [True]
    assert index_registry.labels() == []
    with pytest.raises(FewkeysError, match="newer"):
        replace(label, on=False).save()


def test_the_recent_files(home, newer):
    news = newer(home / "recent.json", files=["a"])
    recent_files.add(Path("b"))
    assert news in recent_files.problems()[0]


def test_a_cleared_text(home, newer):
    newer(home / "cleared.json", text="a")
    os.utime(home / "cleared.json", (0, 0))
    for use in cleared_text.read, lambda: cleared_text.keep("Dear all"):
        with pytest.raises(FewkeysError, match="newer"):
            use()
