"""What released versions stored opens whole. Each folder here was written by that version."""

import shutil
from pathlib import Path

import pytest

from fewkeys import Engine
from fewkeys.app import drafts, index_registry, recent_files
from fewkeys.app.settings import Settings
from fewkeys.indexing import corpus_store, pipeline
from fewkeys.profile.import_export import exported, import_file

RELEASE = Path(__file__).with_name("1.0.0")


@pytest.fixture(autouse=True)
def upgraded(home):
    shutil.copytree(RELEASE / "home", home)


def offered(engine, text):
    return [suggestion.text for suggestion in engine.suggest(text)]


def records(export):
    """All that an export says of the person's writing, without the figures that tuned 1.0.0."""
    rows = [line.split("\t") for line in export.splitlines()]
    rows = [row for row in rows if row[0] != "trust" and row[1] != "<topic>"]
    return [row[:4] + row[5:] if row[0] == "word" else row for row in rows]


def assert_is_the_released_profile(engine):
    assert engine.take_problems() == []
    assert records(exported(engine.profile)) == records((RELEASE / "export.txt").read_text("utf-8"))
    assert offered(engine, "I like purple ")[0] == "turnips"
    assert offered(engine, "sg")[0] == "Love,\nSam"
    assert "Tadhg" in offered(engine, "Dear Tad")
    assert "moist" not in offered(engine, "It is mois")


def test_the_profile_opens_and_takes_changes():
    with Engine() as engine:
        assert_is_the_released_profile(engine)
        engine.profile.block("damp")
        engine.profile.save()
        engine.profile.unblock("damp")
    with Engine() as engine:
        assert_is_the_released_profile(engine)


def test_the_export_is_imported():
    with Engine(personal=False) as engine:
        import_file(engine.profile, RELEASE / "export.txt")
        assert_is_the_released_profile(engine)


def test_the_label():
    (label,) = index_registry.labels()
    assert (label.name, label.language, label.on) == ("Ward notes", "en", True)
    assert (label.watched, label.removed) == (("/tmp/letters",), ("/tmp/letters/old.txt",))


def test_the_index_is_in_use():
    with Engine() as engine:
        assert "nebuliser" in offered(engine, "She was given a n")


def test_the_index_is_rebuilt_from_its_private_file_with_its_options(tmp_path):
    index = index_registry.labels()[0].path
    files = [(file.path.name, file.words) for file in corpus_store.files(index)]
    assert files == [("night.txt", 5), ("ward.txt", 12)]
    (new := tmp_path / "day.txt").write_text("A porter came at noon.")
    pipeline.add(index, [new])
    assert pipeline.remove(index, ["night.txt"]).words == 17
    with Engine([index], personal=False) as engine:
        words = set(engine.indexes[0].vocabulary.words)
        assert engine.indexes[0].order == 3
    assert {"nebuliser", "porter", "registrar", "noon"} & words == {"nebuliser", "porter"}


def test_the_settings():
    chosen = {"suggestion_count": 5, "phrases": False, "dwell": True, "dwell_ms": 1500}
    chosen |= {"theme": "dark", "font_family": "DejaVu Serif", "font_size": 24}
    assert Settings.load(pytest.fail) == Settings(**chosen, keypad_picks=True, boost=False)


def test_the_draft():
    ((file, draft),) = drafts.left_behind()
    file.release()
    assert draft == ("Dear Oisín,\nsee you 😀 soon", 12, "/tmp/letters/note.txt", (17 * 10**17, 11))


def test_the_recent_files():
    assert recent_files.files() == [Path("/tmp/letters/note.txt"), Path("/tmp/letters/ward.txt")]
