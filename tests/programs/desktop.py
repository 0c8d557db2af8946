"""A private screen and bus, with real programs on them, and Fewkeys as a screen reader sees it."""

import os
import re
import signal
import subprocess
import sys
import tempfile
import time
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path

from fewkeys_desktop.backends.linux.bus import Accessible, Bus, NoAnswerError
from fewkeys_desktop.backends.linux.roles import State, states
from tests.screen import virtual_screen

TARGETS = Path(__file__).with_name("targets")
TIMEOUT = 40  # seconds; it is spent only on a failure
FEWKEYS = sys.executable, "-m", "fewkeys_desktop.main"
FIELDS = [
    *(("mousepad", 0), ("gtk4", 0), ("qt", 0), ("writer", 0)),
    *(("firefox", 0), ("firefox", 1), ("chromium", 0), ("chromium", 1)),
]
"""Each program, and how many Tabs lead to the field: in a browser, one gives contenteditable."""

_ROOT = "/org/a11y/atspi/accessible/root"
_FIREFOX_OFFLINE = {
    "browser.aboutwelcome.enabled": "false",
    "browser.preonboarding.enabled": "false",
    "browser.shell.checkDefaultBrowser": "false",
    "browser.startup.homepage_override.mstone": '"ignore"',
    "datareporting.policy.dataSubmissionEnabled": "false",
    "network.captive-portal-service.enabled": "false",
    "network.connectivity-service.enabled": "false",
    "network.dns.disabled": "true",
    "network.proxy.type": "0",
    "security.insecure_field_warning.contextual.enabled": "false",
    "termsofuse.bypassNotification": "true",
    "toolkit.telemetry.reportingpolicy.firstRun": "false",
}
_CHROMIUM_OFFLINE = [
    *"--disable-background-networking --disable-component-update --disable-sync".split(),
    *"--disable-gpu --disable-quic --no-first-run --no-proxy-server --test-type".split(),
    "--host-resolver-rules=MAP * ~NOTFOUND",
    "--password-store=basic",
]
_WRITER_WITHOUT_TIPS = """\
<oor:items xmlns:oor="http://openoffice.org/2001/registry">
<item oor:path="/org.openoffice.Office.Common/Misc">
<prop oor:name="ShowTipOfTheDay"><value>false</value></prop></item></oor:items>
"""


def wait_until(what, condition, pause=0.03):
    deadline = time.monotonic() + TIMEOUT
    while not (result := condition()):
        assert time.monotonic() < deadline, f"waited in vain until {what}"
        time.sleep(pause)
    return result


def command_of(program, folder):
    """The command, and part of the title of the window that it opens."""
    page = (TARGETS / "page.html").as_uri()
    if program == "firefox":
        lines = [f'user_pref("{name}", {value});\n' for name, value in _FIREFOX_OFFLINE.items()]
        (folder / "user.js").write_text("".join(lines))
        return ["firefox-esr", "--offline", "--no-remote", "--profile", folder, page], "Fields"
    if program == "chromium":
        as_root = ["--no-sandbox"] if os.geteuid() == 0 else []
        options = *as_root, *_CHROMIUM_OFFLINE, f"--user-data-dir={folder}"
        return ["chromium", *options, page], "Fields"
    if program == "writer":
        (folder / "user").mkdir()
        (folder / "user/registrymodifications.xcu").write_text(_WRITER_WITHOUT_TIPS)
        profile = f"-env:UserInstallation={folder.as_uri()}"
        return ["soffice", profile, "--norestore", "--nologo", "--writer"], "Writer"
    return {
        "mousepad": (["mousepad", "--disable-server"], "Mousepad"),
        "gtk4": ([sys.executable, TARGETS / "gtk_fields.py"], "Fields"),
        "qt": ([sys.executable, TARGETS / "qt_fields.py"], "Fields"),
        "terminal": (["xfce4-terminal", "--disable-server", "-T", "Shell", "-x", "cat"], "Shell"),
        "xterm": (["xterm", "-T", "Shell", "-e", "tee", folder.parent / "typed.txt"], "Shell"),
    }[program]


class Desktop:
    def __init__(self, stack, size):
        self._stack = stack
        self.folder = Path(
            stack.enter_context(tempfile.TemporaryDirectory(ignore_cleanup_errors=True))
        )
        self.home = self.folder / "Fewkeys"
        inherited = {
            name: os.environ[name] for name in ("PATH", "PYTHONPATH") if name in os.environ
        }
        self.environment = inherited | {
            "DISPLAY": stack.enter_context(virtual_screen(size)),
            "HOME": str(self.folder),
            "XDG_RUNTIME_DIR": str(self.folder),
            "FEWKEYS_HOME": str(self.home),
            "LC_ALL": "C.UTF-8",
            "SAL_USE_VCLPLUGIN": "gtk3",
            "GSK_RENDERER": "cairo",
        }
        daemon = "dbus-daemon", "--session", "--nofork", "--print-address"
        session = self.start(*daemon, stdout=subprocess.PIPE).stdout.readline().decode().strip()
        self.environment["DBUS_SESSION_BUS_ADDRESS"] = session
        manager = self.start("openbox", "--startup", "echo ready", stdout=subprocess.PIPE)
        assert b"ready\n" in manager.stdout
        self.session_bus = Bus(session)
        launcher = Accessible("org.a11y.Bus", "/org/a11y/bus")
        self.bus_address = self.session_bus.ask(launcher.call("org.a11y.Bus.GetAddress"), TIMEOUT)
        self.bus = Bus(self.bus_address)
        stack.callback(self.bus.close)
        stack.callback(self.session_bus.close)

    def start(self, *command, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL, **environment):
        process = subprocess.Popen(
            command,
            env=self.environment | environment,
            stdout=stdout,
            stderr=stderr,
            start_new_session=True,
        )
        self._stack.enter_context(process)
        self._stack.callback(self.kill, process)
        return process

    def kill(self, process, number=signal.SIGKILL):
        """With all that it has started."""
        if process.poll() is None:
            with suppress(ProcessLookupError):
                os.killpg(process.pid, number)
        if number == signal.SIGKILL:
            process.wait()

    def start_fewkeys(self, *arguments, command=FEWKEYS, **options):
        process = self.start(*command, *arguments, stderr=None, **options)
        if "--everywhere" in arguments:
            self.wait_for_label("Ready|Suggesting|shows no|Restart|Not in|Off in|cannot")
            wait_until("accessibility is on", self.is_accessibility_on)
        else:
            self.wait_for_title("Fewkeys")
        return process

    def is_accessibility_on(self):
        launcher = Accessible("org.a11y.Bus", "/org/a11y/bus")
        return self.session_bus.ask(launcher.get("org.a11y.Status.IsEnabled"), TIMEOUT)

    def open(self, program, **environment):
        command, title = command_of(program, Path(tempfile.mkdtemp(dir=self.folder)))
        process = self.start(*command, **environment)
        self.wait_for_title(title)
        return process

    def wait_for_title(self, title):
        wait_until(f"{title} is in front", lambda: title in self.title())

    def title(self):
        return self.xdotool("getactivewindow", "getwindowname")

    def run(self, *command, stderr=subprocess.DEVNULL, **options):
        options |= {"env": self.environment, "stdout": subprocess.PIPE, "timeout": 10 * TIMEOUT}
        return subprocess.run(command, stderr=stderr, **options).stdout.decode()

    def xdotool(self, *arguments):
        return self.run("xdotool", *map(str, arguments))

    def press(self, *keys):
        self.xdotool("key", "--delay", 40, *keys)

    def type(self, text):
        self.xdotool("type", "--delay", 40, "--", text)

    def clipboard(self):
        return self.run("xclip", "-selection", "clipboard", "-out")

    def copy(self, text):
        (source := self.folder / "copied.txt").write_text(text)
        self.start("xclip", "-quiet", "-selection", "clipboard", source)
        wait_until("it is copied", lambda: self.clipboard() == text)

    def text(self):
        """All of the focused field's, by the program's own Copy. It must have some."""
        self.copy(nothing := "nothing yet")

        def copied():
            self.press("ctrl+a", "ctrl+c")
            time.sleep(0.1)
            return (text := self.clipboard()) != nothing and text

        text = wait_until("the program has copied", copied)
        self.press("ctrl+End")
        return text.replace("\xa0", " ").strip("\n")

    def widgets(self):
        """Of Fewkeys: each one that shows, with its name and description."""
        found = []
        with suppress(NoAnswerError):
            desktop = Accessible("org.a11y.atspi.Registry", _ROOT)
            for program in self._children(desktop):
                with suppress(NoAnswerError):
                    if self.bus.ask(program.get("Accessible.Name")) == "Fewkeys":
                        found += self._showing(program)
        return found

    def offered(self):
        """The words on the buttons of Fewkeys' bar or window."""
        return [name for _, name, about in self.widgets() if re.match(r"Suggestion \d", about)]

    def wait_for_label(self, pattern):
        def find():
            return next((each for each in self.widgets() if re.search(pattern, each[1])), None)

        return wait_until(f"Fewkeys shows {pattern}", find)[0]

    def pick(self, word):
        """Slowly: a browser shows keys late, and a key that overtakes a pick cancels it."""

        def steady_offer():
            before = self.offered()
            time.sleep(0.3)
            return word in before and before == self.offered() and before

        words = wait_until(f"{word} is offered", steady_offer)
        self.press(f"F{words.index(word) + 1}")
        wait_until("the pick is taken", lambda: self.offered() not in ([], words))
        time.sleep(0.6)

    def extents(self, widget):
        return self.bus.ask(widget.call("Component.GetExtents", "u", 0), TIMEOUT)

    def point_at(self, pattern):
        x, y, width, height = self.extents(self.wait_for_label(pattern))
        self.xdotool("mousemove", x + width // 2, y + height // 2)

    def click(self, pattern):
        self.point_at(pattern)
        self.xdotool("click", 1)

    def _children(self, parent):
        return [Accessible(*each) for each in self.bus.ask(parent.call("Accessible.GetChildren"))]

    def _showing(self, parent):
        for child in self._children(parent):
            state, name, about = self.bus.ask_all(
                child.call("Accessible.GetState"),
                child.get("Accessible.Name"),
                child.get("Accessible.Description"),
            )
            if State.SHOWING in states(state):
                yield child, name or "", about or ""
                yield from self._showing(child)


@contextmanager
def private_desktop(size="1280x900"):
    with ExitStack() as stack:
        yield Desktop(stack, size)
