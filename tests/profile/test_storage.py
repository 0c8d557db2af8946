"""The profile's file: damage, a failing disk, forgetting, and who may read it."""

import os
import random
import shutil
import sqlite3
from contextlib import closing, suppress
from pathlib import Path

import pytest

from fewkeys import Engine, FewkeysError
from fewkeys.profile import database, store
from fewkeys.profile.database import DamagedError, Database
from fewkeys.profile.import_export import exported
from fewkeys.profile.personal import Profile

LETTER = (
    "Dear Siobhan, Zorblax's garden has purple turnips. ZORBLAX likes them, and I like Zorblax."
)


@pytest.fixture
def path(home, engine):
    engine.learn(LETTER)
    engine.profile.set_snippet("sg", "Regards")
    engine.close()
    return home / database.NAME


def flip(path, at):
    data = bytearray(path.read_bytes())
    data[at] ^= 0x41
    path.write_bytes(data)
    return bytes(data)


def test_nothing_is_written_until_there_is_something_to_keep(home, engine):
    engine.suggest("hello ")
    engine.learn("12345")
    engine.close()
    assert not home.exists()


def test_what_is_stored_is_what_was_in_memory(home, path, engine):
    with closing(Profile(home)) as again:
        assert exported(again) == exported(engine.profile)


@pytest.mark.skipif(os.name == "nt", reason="Windows has no modes")
def test_only_the_owner_can_read_it(home, path):
    assert (home.stat().st_mode & 0o777, path.stat().st_mode & 0o777) == (0o700, 0o600)


def contents(folder):
    data = Database(folder).read(timeout=0)
    rows = {word: [round(number, 3) for number in row] for word, row in data.words.rows.items()}
    words = data.words
    return rows, words.added, words.clock, data.contexts.buckets, data.blocked, data.snippets


def test_any_bad_byte_is_noticed_or_changes_nothing(home, path):
    sound, expected = path.read_bytes(), contents(home)
    in_use = [at for at, byte in enumerate(sound) if byte]
    for at in {*range(120), *random.Random(1).sample(in_use, 300)}:
        path.write_bytes(sound)
        flip(path, at)
        with suppress(DamagedError, FewkeysError):
            assert contents(home) == expected


def copy_by(way, path):
    copy = path.with_name("copy")
    with closing(sqlite3.connect(path)) as source:
        if way == "backup":
            with closing(sqlite3.connect(copy)) as target:
                source.backup(target)
        elif way == "vacuum into":
            source.execute("VACUUM INTO ?", [str(copy)])
        else:
            source.execute("VACUUM")
            return
    copy.replace(path)


@pytest.mark.parametrize("released", [False, True])
@pytest.mark.parametrize("ways", ["backup", "vacuum", "vacuum into", "vacuum,backup"])
def test_a_copy_that_sqlite_made_opens_and_its_damage_is_noticed(home, path, ways, released):
    if released:
        shutil.copy(Path(__file__).parents[1] / "released/1.0.0/home" / database.NAME, path)
    expected = contents(home)
    for way in ways.split(","):
        copy_by(way, path)
    assert contents(home) == expected
    sound = path.read_bytes()
    path.write_bytes(sound.replace(b"turnips", b"tur\xffips"))
    with pytest.raises(DamagedError):
        contents(home)
    if ways == "backup" or not released:  # VACUUM leaves 1.0.0's checksum nothing to check
        path.write_bytes(sound.replace(b"turnips", b"turnipz"))
        with pytest.raises(DamagedError):
            contents(home)
    path.write_bytes(sound)
    with closing(Profile(home)) as profile:
        profile.add_word("Niamh")
    assert (profile.take_problems(), "Niamh" in contents(home)[1]) == ([], True)


def test_a_wild_number_in_a_first_profile_is_noticed_without_its_checksum(home, path):
    shutil.copy(Path(__file__).parents[1] / "released/1.0.0/home" / database.NAME, path)
    with closing(sqlite3.connect(path, isolation_level=None)) as file:
        file.executescript("UPDATE words SET weight = 1e300; VACUUM")
    with pytest.raises(DamagedError):
        contents(home)


def test_a_damaged_profile_is_kept_and_reported_and_learning_goes_on(home, path):
    damaged = flip(path, path.read_bytes().index(b"Siobhan"))
    with Engine() as engine:
        assert len(engine.suggest("thank you for ")) == 3
        engine.learn("Dear Tadhg,")
        (problem,) = engine.take_problems()
    (kept,) = home.glob("*damaged*")
    assert str(kept) in problem
    assert kept.read_bytes() == damaged
    with closing(Profile(home)) as profile:
        assert (profile.words.words, profile.take_problems()) == (["dear", "Tadhg"], [])


def test_damage_done_while_running_is_not_written_over(home, path):
    with closing(Profile(home)) as profile:
        damaged = flip(path, -1)
        profile.add_word("Tadhg")
    assert [kept.read_bytes() for kept in home.glob("*damaged*")] == [damaged]


def test_a_newer_profile_is_left_alone(home, path):
    with closing(sqlite3.connect(path)) as connection:
        connection.execute(f"PRAGMA user_version = {database.SCHEMA_VERSION + 1}")
    newer = path.read_bytes()
    with closing(Profile(home)) as profile:
        profile.add_word("Tadhg")
    assert ["newer Fewkeys" in problem for problem in profile.take_problems()] == [True]
    assert path.read_bytes() == newer


@pytest.mark.parametrize(
    ("pragma", "cause"), [("max_page_count = 1", "full"), ("query_only = ON", "readonly")]
)
def test_on_a_failing_disk_typing_goes_on_and_nothing_is_lost(path, monkeypatch, pragma, cause):
    def connect(*arguments, sound=sqlite3.connect, **options):
        connection = sound(*arguments, **options)
        connection.execute(f"PRAGMA {pragma}")
        return connection

    with Engine() as engine, monkeypatch.context() as failing:
        failing.setattr(sqlite3, "connect", connect)
        engine.profile.set_snippet("long", "Yours " * 1500)
        engine.learn("Dear Tadhg,")
        engine.close()
        engine.learn("Dear Tadhg,")
        assert "Tadhg" in [suggestion.text for suggestion in engine.suggest("Dear Ta")]
        assert [cause in problem for problem in engine.take_problems()] == [True]
        failing.undo()
    with Engine() as later:
        assert later.profile.data.words.use_of("Tadhg").times == 2


def test_learning_does_not_wait_for_a_locked_file(home, path):
    with Engine() as engine, closing(sqlite3.connect(path)) as other:
        other.execute("BEGIN EXCLUSIVE")
        engine.profile.add_word("Tadhg")
        engine.learn("Dear Oisín,")
        assert "Oisín" in [suggestion.text for suggestion in engine.suggest("Dear Oi")]
    with closing(Profile(home)) as profile:
        assert {"Tadhg", "Oisín"} <= set(profile.words.words)


def test_forgetting_leaves_no_trace_even_in_a_copy_set_aside(home, path, stored):
    flip(path, -1)
    with Engine() as engine:
        engine.learn(LETTER)
        engine.profile.add_word("ZorBlax")
        engine.profile.save()
        engine.profile.forget("zorblax")
        assert "Zorblax" not in [suggestion.text for suggestion in engine.suggest("I like Zor")]
    assert b"zorblax" not in stored()
    assert b"Siobhan" in path.read_bytes()
    assert b"Siobhan" in next(home.glob("*damaged*")).read_bytes()


def test_a_removed_snippet_leaves_no_trace(home, path, stored):
    with closing(Profile(home)) as profile:
        profile.remove_snippet("sg")
    assert b"regards" not in stored()


def test_a_running_profile_takes_in_what_another_does(home, path, monkeypatch, stored):
    monkeypatch.setattr(store, "INTERVAL", 60)
    with Engine() as window, closing(Profile(home)) as command:
        window.learn("Dear Tadhg,")
        command.forget("Zorblax")
        command.save()
        window.profile.save()
        assert {"Tadhg", "Zorblax"} & set(window.profile.words.words) == {"Tadhg"}
        assert b"zorblax" not in stored()
        command.erase_everything()
        window.profile.save()
        assert (window.profile.words.words, stored()) == ([], b"")


def test_only_what_was_learned_after_an_erasure_is_stored(home, monkeypatch, stored):
    monkeypatch.setattr(store, "INTERVAL", 60)
    with Engine() as running, closing(Profile(home)) as command:
        running.learn("Dear Tadhg,")
        command.erase_everything()
        running.learn("Dear Siobhan,")
        running.profile.save()
        assert running.profile.words.words == ["dear", "Siobhan"]
    assert (b"tadhg" in stored(), b"siobhan" in stored()) == (False, True)
