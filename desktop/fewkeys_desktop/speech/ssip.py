"""A connection to speech-dispatcher, in its protocol, SSIP."""

import os
import socket
import subprocess
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import suppress
from pathlib import Path
from queue import Empty, SimpleQueue
from typing import IO, NamedTuple

from fewkeys_desktop.speech.backend import SpeechError

TIMEOUT = 10.0
"""In seconds. A server that has just started loads its voices before it answers."""
LONGEST_REPLY = 1 << 23
"""In characters. The longest real one is a list of voices."""
INDEX_MARK, END, CANCELLED = "700", "702", "703"

_NOT_INSTALLED = (
    "Speech needs speech-dispatcher: "
    "install the packages speech-dispatcher and speech-dispatcher-espeak-ng."
)
_NOT_STARTED = (
    "speech-dispatcher would not start: "
    "install the package speech-dispatcher-espeak-ng, or run “spd-say hello” to see why."
)


class Reply(NamedTuple):
    """An answer or an event. `data` is every line but the last, without the code."""

    code: str
    data: list[str]


class RefusedError(OSError):
    """The server answered with an error."""


class Connection:
    """One thread at a time may ask. A server that is gone or silent raises OSError."""

    def __init__(self, on_event: Callable[[Reply | None], None] = lambda event: None) -> None:
        """`on_event` is called on another thread, and with None when the connection has ended."""
        self._socket = _connect_or_start(socket_path())
        self._replies: SimpleQueue[Reply | None] = SimpleQueue()
        self._on_event = on_event
        threading.Thread(target=self._read, name="speech replies", daemon=True).start()

    def ask(self, line: str) -> list[str]:
        return self._exchange(f"{line}\r\n")

    def speak(self, ssml: str) -> str:
        """Give the message's id. One line that begins with a tag needs no dot-stuffing."""
        self.ask("SPEAK")
        return "".join(self._exchange(f"{ssml}\r\n.\r\n"))

    def close(self) -> None:
        """From any thread, without waiting. Unless cancelled, our message would outlive us."""
        with suppress(OSError):
            self._socket.send(b"CANCEL self\r\n", socket.MSG_DONTWAIT | socket.MSG_NOSIGNAL)
        with suppress(OSError):
            self._socket.shutdown(socket.SHUT_RDWR)

    def _exchange(self, lines: str) -> list[str]:
        self._socket.sendall(lines.encode(), socket.MSG_NOSIGNAL)
        try:
            reply = self._replies.get(timeout=TIMEOUT)
        except Empty:
            raise TimeoutError from None
        if reply is None:
            raise ConnectionResetError
        if not reply.code.startswith("2"):
            raise RefusedError(reply.code)
        return reply.data

    def _read(self) -> None:
        with (
            suppress(OSError),
            self._socket,
            self._socket.makefile(encoding="utf-8", errors="replace") as lines,
        ):
            for reply in replies(lines):
                deliver = self._on_event if reply.code.startswith("7") else self._replies.put
                deliver(reply)
        self._replies.put(None)
        self._on_event(None)


def replies(lines: IO[str]) -> Iterator[Reply]:
    """They end with the stream, or at one that is cut short or too long."""
    data: list[str] = []
    room = LONGEST_REPLY
    while (line := lines.readline(room)).endswith("\n"):
        if line[3:4] == "-":
            data.append(line[4:-1])
            room -= len(line)
        else:
            yield Reply(line[:3], data)
            data, room = [], LONGEST_REPLY


def socket_path() -> Path:
    """A network address in SPEECHD_ADDRESS is ignored: what is written stays on this computer."""
    method, _, path = os.environ.get("SPEECHD_ADDRESS", "").partition(":")
    if method == "unix_socket" and path:
        return Path(path)
    folder = os.environ.get("XDG_RUNTIME_DIR") or os.environ.get("XDG_CACHE_HOME")
    return Path(folder or Path.home() / ".cache", "speech-dispatcher", "speechd.sock")


def _connect_or_start(path: Path) -> socket.socket:
    with suppress(OSError):
        return _connect(path)
    # It also refuses when another client has only just started it, so it still gets a moment.
    deadline = time.monotonic() + (TIMEOUT if _start(path) else TIMEOUT / 10)
    while time.monotonic() < deadline:
        with suppress(OSError):
            return _connect(path)
        time.sleep(0.02)
    raise SpeechError(_NOT_STARTED)


def _connect(path: Path) -> socket.socket:
    link = socket.socket(socket.AF_UNIX)
    try:
        link.settimeout(TIMEOUT)
        link.connect(str(path))
    except OSError:
        link.close()
        raise
    link.settimeout(None)
    return link


def _start(path: Path) -> bool:
    address = "--communication-method", "unix_socket", "--socket-path", str(path)
    nowhere = subprocess.DEVNULL
    try:
        ended = subprocess.run(
            ["speech-dispatcher", "--spawn", *address],
            stdin=nowhere,
            stdout=nowhere,
            stderr=nowhere,
            timeout=TIMEOUT,
        )
    except FileNotFoundError:
        raise SpeechError(_NOT_INSTALLED) from None
    except (OSError, subprocess.TimeoutExpired):
        return False
    return ended.returncode == 0
