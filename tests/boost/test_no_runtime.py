"""Where ONNX Runtime has no build, Fewkeys installs without it, and Boost says so in a line."""

import sys
import tomllib
from pathlib import Path

import pytest
from packaging.requirements import Requirement

from fewkeys import Engine, FewkeysError
from fewkeys.boost import store
from fewkeys.cli.main import main
from fewkeys_desktop.application import Application
from fewkeys_desktop.dialogs.boost_panel import BoostPanel


@pytest.mark.parametrize(
    ("system", "has_wheel"),
    [
        ("3.11 linux x86_64 6.1.21.1-generic", True),
        ("3.14 win32 AMD64 11", True),
        ("3.15 linux x86_64 6.8.0-45-generic", False),
        ("3.13 darwin x86_64 22.6.0", True),
        ("3.13 darwin arm64 21.6.0", False),
        ("3.14 darwin x86_64 24.0.0", False),
        ("3.14 darwin arm64 22.1.0", False),
        ("3.14 darwin arm64 23.0.0", True),
    ],
)
def test_it_is_required_only_where_it_has_a_wheel(system, has_wheel):
    project = tomllib.loads((Path(__file__).parents[2] / "pyproject.toml").read_text("utf-8"))
    [line] = [each for each in project["project"]["dependencies"] if "onnxruntime" in each]
    names = "python_version", "sys_platform", "platform_machine", "platform_release"
    environment = dict(zip(names, system.split(), strict=True))
    assert Requirement(line).marker.evaluate(environment) == has_wheel


def test_its_absence_is_one_line_before_any_download(hub, monkeypatch, capsys, qtbot):
    monkeypatch.setitem(sys.modules, "onnxruntime", None)
    for command in ["boost", "install"], ["suggest", "--boost", "see you "]:
        assert main(command) == 1
        assert capsys.readouterr() == ("", f"fewkeys: {store.NO_RUNTIME}\n")
    assert (main(["boost", "status"]), capsys.readouterr().out) == (0, f"{store.NO_RUNTIME}.\n")
    with pytest.raises(FewkeysError, match="onnxruntime is not installed"):
        Engine(boost=True, personal=False)
    application = Application(Engine(personal=False))
    qtbot.addWidget(panel := BoostPanel(application))
    application.close()
    assert (panel.switch.isEnabled(), panel.status.text()) == (False, f"{store.NO_RUNTIME}.")
    assert hub.requests == []
