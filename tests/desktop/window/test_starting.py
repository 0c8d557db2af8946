import pytest

from fewkeys.app import index_registry
from fewkeys_assets import ENGLISH_INDEX
from fewkeys_desktop.startup import start_engine


@pytest.fixture(params=["missing", "empty", "cut short", "flipped", "no index"])
def bad_index(request, small_index, tmp_path):
    good, path = small_index.read_bytes(), tmp_path / "bad.fkx"
    contents = {
        "empty": b"",
        "cut short": good[:-9],
        "flipped": good[:-1] + bytes([good[-1] ^ 1]),
        "no index": b"Dear Ann",
    }
    if request.param in contents:
        path.write_bytes(contents[request.param])
    return path


def test_a_bad_index_is_named_and_the_usual_set_serves(bad_index, boxes, capsys):
    with start_engine([str(bad_index)], []) as engine:
        assert [index.path for index in engine.indexes] == [ENGLISH_INDEX]
    [line] = boxes.said
    assert str(bad_index) in line
    assert capsys.readouterr().err == f"fewkeys-desktop: {line}\n"


def test_a_damaged_index_of_ones_own_does_not_stop_the_window(launch, tmp_path, monkeypatch):
    damaged = tmp_path / "mine.fkx"
    damaged.write_bytes(b"FEWKEYS")
    monkeypatch.setattr(index_registry, "active_indexes", lambda: [damaged, ENGLISH_INDEX])
    [person] = launch(indexes=None)
    assert str(damaged) in person.window.notice.text()
    assert all(person.offered)
    person.presses("Esc")
    assert not person.window.notice.isVisible()
