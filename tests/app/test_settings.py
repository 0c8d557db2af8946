import json

import pytest

from fewkeys import FewkeysError
from fewkeys.app.settings import Settings


def test_loading_creates_nothing(home):
    assert Settings.load() == Settings()
    assert not home.exists()


def test_choices_come_back():
    chosen = Settings(suggestion_count=9, font_family="Café", dwell=True, theme="dark")
    chosen.save()
    assert Settings.load() == chosen


def test_a_value_that_makes_no_sense_costs_only_itself(home):
    home.mkdir()
    stored = {"suggestion_count": 0, "font_size": True, "theme": [], "later": 1, "phrases": False}
    (home / "settings.json").write_text(json.dumps(stored), encoding="utf-8-sig")
    assert Settings.load() == Settings(phrases=False)


@pytest.mark.parametrize("damaged", [b"", b"[1]", b'{"phrases": fal', b"\xff\x00\x80"])
def test_a_damaged_file_is_set_aside_and_reported(home, damaged):
    home.mkdir()
    (home / "settings.json").write_bytes(damaged)
    problems = []
    assert Settings.load(problems.append) == Settings()
    [kept] = home.iterdir()
    assert kept.read_bytes() == damaged
    assert kept.name in problems[0]


def test_a_folder_that_cannot_be_written_is_named(home):
    home.write_text("in the way")
    assert Settings.load() == Settings()
    with pytest.raises(FewkeysError, match=r"cannot write .*settings\.json"):
        Settings().save()
