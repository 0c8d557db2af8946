"""Trials of the frozen programs from the outside, as a person uses them.

They run only if FEWKEYS_PROGRAMS names the programs' folder, which is inside FEWKEYS_ROOT if that
is set. The scripts in desktop/installer/trials set both.
"""

import os
import shutil
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import pytest

from tests.screen import running, virtual_screen

PROGRAMS = os.environ.get("FEWKEYS_PROGRAMS")
ROOT = os.environ.get("FEWKEYS_ROOT", "/")
IS_ROOT = sys.platform == "linux" and os.geteuid() == 0
NOBODY = 65534
TIMEOUT = 120  # seconds; it is spent only on a failure

collect_ignore_glob = [] if PROGRAMS else ["*"]


class Person:
    """An ordinary user, whose folder has a space and two scripts in its name."""

    def __init__(self, folder):
        self.folder = folder
        self.data = folder / "Fewkeys"
        self.environment = {
            name: value for name, value in os.environ.items() if not name.startswith("XDG_")
        } | {"HOME": str(folder), "FEWKEYS_HOME": str(self.data), "LC_ALL": "C.UTF-8"}
        self.started = []

    def write(self, name, content):
        path = self.folder / name
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        return path

    def start(self, program, *arguments, **options):
        line = [Path(PROGRAMS, program), *arguments]
        if IS_ROOT:
            subprocess.run(["chown", "-R", f"{NOBODY}:{NOBODY}", self.folder], check=False)
            line = ["chroot", f"--userspec={NOBODY}:{NOBODY}", ROOT, *line]
        self.started.append(subprocess.Popen(line, env=self.environment, **options))
        return self.started[-1]

    def run(self, *arguments, given=""):
        """The output of a `fewkeys` command, which must succeed."""
        pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
        process = self.start("fewkeys", *arguments, **pipes, encoding="utf-8")
        output, complaints = process.communicate(given, timeout=TIMEOUT * 5)
        assert process.returncode == 0, complaints
        return output

    def suggestions(self, *arguments):
        return self.run("suggest", *arguments).splitlines()

    def wait_until(self, what, condition):
        deadline = time.monotonic() + TIMEOUT
        while not (result := condition()):
            assert not self.errors(), self.errors()
            assert time.monotonic() < deadline, f"waited in vain until {what}"
            time.sleep(0.2)
        return result

    def errors(self):
        return "".join(log.read_text("utf-8") for log in self.data.glob("errors.log"))


@pytest.fixture
def person():
    # Not under tmp_path, which only its owner can enter.
    person = Person(Path(tempfile.mkdtemp(prefix="Zoë Жук ")))
    yield person
    for process in person.started:
        process.kill()
        process.wait()
    errors = person.errors()
    shutil.rmtree(person.folder, ignore_errors=True)
    assert not errors


@pytest.fixture(scope="module")
def display():
    """With a Compose key, and a window manager to give dialogs the focus."""
    with virtual_screen("1280x900") as display:
        options = {"env": os.environ | {"DISPLAY": display}, "stdout": subprocess.PIPE}
        subprocess.run(["setxkbmap", "-option", "compose:menu"], check=True, **options)
        with running("openbox", "--startup", "echo ready", **options) as manager:
            assert b"ready\n" in manager.stdout
            yield display


@pytest.fixture(scope="session")
def bundle():
    folder = Path(PROGRAMS) if ROOT == "/" else Path(ROOT + PROGRAMS)
    return next(path for path in folder.glob("fewkeys-desktop*")).resolve().parent


@pytest.fixture(scope="session", autouse=True)
def the_install_folder_is_never_written_to(bundle):
    def listing():
        return {path: path.lstat().st_mtime_ns for path in (bundle, *bundle.rglob("*"))}

    before = listing()
    yield
    assert listing() == before
