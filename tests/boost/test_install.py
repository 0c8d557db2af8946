import shutil
import socket
from types import SimpleNamespace

import psutil
import pytest

from fewkeys.boost import store
from fewkeys.boost.install import install
from fewkeys.cli.main import main


@pytest.fixture
def refusal(cache, capsys):
    """Run `fewkeys boost install`, which must fail in one line, with no model. Give the line."""

    def run(*arguments):
        assert main(["boost", "install", *map(str, arguments)]) == 1
        assert {path.suffix for path in cache.rglob("*.*")} <= {".partial"}
        (line,) = capsys.readouterr().err.splitlines()
        return line

    return run


def test_install_status_and_remove(hub, cache, capsys):
    def say(action):
        assert main(["boost", action]) == 0
        return capsys.readouterr().out

    assert "not installed" in say("status")
    assert hub.requests == []
    assert say("install").startswith("Boost needs a 271 MB download from Hugging Face")
    assert "is installed" in say("status")
    assert "already installed" in say("install")
    assert len(hub.requests) == 2
    store.model_path().with_name(f".{store.model_path().name}.0a1b.part").touch()
    assert "Removed" in say("remove")
    assert not any(store.model_path().parent.iterdir())
    assert "not installed" in say("remove")


def test_a_folder_gives_the_same_model_without_the_network(hub, published):
    assert main(["boost", "install", str(published)]) == 0
    assert hub.requests == []
    from_folder = store.model_path().read_bytes()
    store.remove()
    assert main(["boost", "install"]) == 0
    assert store.model_path().read_bytes() == from_folder


def test_progress_runs_from_nothing_to_all(hub):
    told = []
    install(lambda stage, done: told.append((stage, done)))
    downloaded = [done for stage, done in told if stage == "Downloading"]
    assert downloaded == sorted(downloaded)
    assert (downloaded[0], downloaded[-1]) == (0, 1)


@pytest.mark.parametrize("when", ["Downloading", "Preparing"])
def test_cancelling_leaves_no_model_and_remove_takes_the_rest(hub, when):
    def cancel(stage, done):
        if stage == when:
            raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        install(cancel)
    assert not store.is_installed()
    store.remove()
    assert not any(store.model_path().parent.iterdir())


@pytest.mark.parametrize(
    ("fault", "message"),
    [
        ("refuses", "would not send model.safetensors (503"),
        ("breaks off", "broke off"),
        ("stalls", "broke off"),
        ("alters", "is not the published file"),
        ("signs in", "asks you to sign in"),
    ],
)
def test_a_broken_download_is_named(hub, refusal, monkeypatch, fault, message):
    hub.fault = fault
    if fault == "stalls":
        monkeypatch.setenv("HF_HUB_DOWNLOAD_TIMEOUT", "0.3")
    assert message in refusal()


@pytest.mark.parametrize(("then", "start"), [(None, 1000), ("cannot resume", 0)])
def test_the_next_try_goes_on_where_the_last_stopped(hub, refusal, then, start):
    hub.fault = "breaks off"
    refusal()
    hub.fault, hub.starts = then, []
    install(lambda stage, done: None)
    assert hub.starts == [start]
    assert [path.name for path in store.model_path().parent.iterdir()] == [store.model_path().name]


def test_a_connection_that_keeps_dropping_still_gets_there(hub):
    hub.fault = "keeps dropping"
    install(lambda stage, done: None)
    assert hub.starts == [0, 0, 400_000, 800_000]


def test_it_names_a_commit_and_falls_back_on_main(hub):
    hub.fault = "knows only main"
    install(lambda stage, done: None)
    assert [path.split("/")[-2] for path in hub.requests] == [store.REVISION] * 2 + ["main"]


def test_it_waits_when_it_is_told_to(hub):
    hub.fault, stages = "is busy once", []
    install(lambda stage, done: stages.append(stage))
    assert stages.count("Waiting for") == 10
    assert store.is_installed()


def test_a_wrong_download_is_not_kept(hub, refusal):
    hub.fault = "alters"
    refusal()
    assert not store.partial_path(store.FILES[1]).exists()


def test_no_network(hub, refusal, monkeypatch):
    with socket.socket() as deaf:
        deaf.bind(("127.0.0.1", 0))
        monkeypatch.setenv("HF_ENDPOINT", f"http://127.0.0.1:{deaf.getsockname()[1]}")
        assert "check the connection, or install from a folder" in refusal()


def test_a_wrong_folder_is_named(published, refusal):
    (published / "model.safetensors").write_bytes(b"version https://git-lfs.github.com/spec/v1")
    assert "model.safetensors is damaged, or is not from" in refusal(published)
    assert "name a folder that holds" in refusal(published / "elsewhere")


def test_too_little_room_is_said_before_anything_is_fetched(hub, refusal, monkeypatch):
    monkeypatch.setattr(shutil, "disk_usage", lambda _: SimpleNamespace(free=10**8))
    assert "free some space" in refusal()
    monkeypatch.setattr(psutil, "virtual_memory", lambda: SimpleNamespace(available=10**8))
    assert "MB of free memory" in refusal()
    assert hub.requests == []


def test_a_damaged_model_is_reported_and_replaced(hub, capsys):
    main(["boost", "install"])
    store.model_path().write_bytes(store.model_path().read_bytes()[:-1])
    assert main(["boost", "status"]) == 1
    assert "is damaged" in capsys.readouterr().err
    assert main(["boost", "install"]) == main(["boost", "status"]) == 0
