"""The manual's examples run, and print what it says."""

import doctest
import os
import re
import shutil
import subprocess
import sysconfig
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[1]
DOCS = ROOT / "docs"
REFERENCE = DOCS / "reference"


def test_the_library_examples(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    results = doctest.testfile(
        str(REFERENCE / "library.md"), module_relative=False, encoding="utf-8"
    )
    assert results.attempted > 20
    assert not results.failed


@pytest.mark.skipif(os.name == "nt" or not shutil.which("sh"), reason="they are for a Unix shell")
def test_the_command_examples(tmp_path, monkeypatch):
    monkeypatch.setenv("PATH", sysconfig.get_path("scripts"), prepend=os.pathsep)
    page = (REFERENCE / "command.md").read_text(encoding="utf-8")
    examples = re.findall(r"^\$ (.*)\n((?:[^$`].*\n)*)", page, re.MULTILINE)
    assert len(examples) > 15
    for command, expected in examples:
        done = subprocess.run(command, shell=True, cwd=tmp_path, capture_output=True, text=True)
        assert done.returncode == 0, (command, done.stderr)
        if expected:
            matches = doctest.OutputChecker().check_output(expected, done.stdout, doctest.ELLIPSIS)
            assert matches, (command, done.stdout)


@pytest.mark.parametrize("page", [ROOT / "README.md", *DOCS.rglob("*.md")], ids=lambda p: p.name)
def test_links_lead_somewhere(page):
    targets = re.findall(r"\]\((?!https?:|#)([^)#]+)", page.read_text(encoding="utf-8"))
    assert [target for target in targets if not (page.parent / target).exists()] == []
