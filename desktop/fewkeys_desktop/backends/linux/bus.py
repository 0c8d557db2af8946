"""AT-SPI's D-Bus: calls with a timeout, several at once, and the signals that were asked for."""

import os
from collections import deque
from time import monotonic
from typing import Any, NamedTuple

from jeepney import (
    AuthenticationError,
    DBusAddress,
    HeaderFields,
    Message,
    MessageType,
    new_method_call,
)
from jeepney.io.blocking import open_dbus_connection

_TIMEOUT = 0.5  # seconds
STARTING_TIMEOUT = 5.0  # for a service that the call itself starts

_ATSPI = "org.a11y.atspi."
_DBUS = "org.freedesktop.DBus"


class NoAnswerError(Exception):
    """The program is frozen or gone, or has no such object."""


class NoBusError(Exception):
    pass


class Accessible(NamedTuple):
    """An object of a program."""

    sender: str
    path: str

    def call(self, method: str, signature: str | None = None, *arguments: Any) -> Message:
        interface, _, name = method.rpartition(".")
        interface = interface if interface.startswith("org.") else _ATSPI + interface
        address = DBusAddress(self.path, self.sender, interface)
        return new_method_call(address, name, signature, arguments)

    def get(self, property_: str) -> Message:
        interface, _, name = property_.rpartition(".")
        interface = interface if interface.startswith("org.") else _ATSPI + interface
        return self.call(f"{_DBUS}.Properties.Get", "ss", interface, name)


class Signal(NamedTuple):
    name: str
    source: Accessible
    body: tuple[Any, ...]


_DAEMON = Accessible(_DBUS, "/org/freedesktop/DBus")
_LAUNCHER = Accessible("org.a11y.Bus", "/org/a11y/bus")
_IS_ENABLED = "org.a11y.Status", "IsEnabled"


class Bus:
    def __init__(self, address: str) -> None:
        try:
            self._connection = open_dbus_connection(address)
        except (OSError, KeyError, ValueError, RuntimeError, AuthenticationError) as error:
            raise NoBusError from error
        self._signals: deque[Signal] = deque()

    def ask(self, call: Message, timeout: float = _TIMEOUT) -> Any:
        (answer,) = self.ask_all(call, timeout=timeout)
        if answer is None:
            raise NoAnswerError
        return answer

    def ask_all(self, *calls: Message, timeout: float = _TIMEOUT) -> list[Any]:
        """In one round trip. A call that is refused gives None."""
        serials = [self._send(call) for call in calls]
        answers: dict[int, Any] = {}
        deadline = monotonic() + timeout
        while len(answers) < len(serials):
            if not (message := self._receive(max(deadline - monotonic(), 0))):
                raise NoAnswerError
            if (serial := message.header.fields.get(HeaderFields.reply_serial)) in serials:
                answers[serial] = _value(message)
        return [answers[serial] for serial in serials]

    def match(self, rule: str, on: bool) -> None:
        """Have the signals that fit a rule delivered, or no longer. Later calls come after it."""
        method = "AddMatch" if on else "RemoveMatch"
        self._send(_DAEMON.call(f"{_DBUS}.{method}", "s", f"type='signal',{rule}"))

    def take_signals(self) -> list[Signal]:
        while self._receive(0):
            pass
        signals = list(self._signals)
        self._signals.clear()
        return signals

    def fileno(self) -> int:
        return int(self._connection.sock.fileno())

    def close(self) -> None:
        self._connection.close()

    def _send(self, message: Message) -> int:
        serial: int = next(self._connection.outgoing_serial)
        try:
            self._connection.send(message, serial)
        except OSError as error:
            raise NoBusError from error
        return serial

    def _receive(self, timeout: float) -> Message | None:
        try:
            message = self._connection.receive(timeout=timeout)
        except TimeoutError:
            return None
        except OSError as error:
            raise NoBusError from error
        if message.header.message_type == MessageType.signal:
            fields = message.header.fields
            source = Accessible(fields[HeaderFields.sender], fields[HeaderFields.path])
            self._signals.append(Signal(fields[HeaderFields.member], source, message.body))
        return message


def open_accessibility_bus() -> Bus:
    address = os.environ.get("AT_SPI_BUS_ADDRESS")  # as every toolkit does
    return Bus(address or _ask_session(_LAUNCHER.call("org.a11y.Bus.GetAddress")))


def switch_on_accessibility() -> bool:
    """Returns whether it was off. The desktop remembers it."""
    if _ask_session(_LAUNCHER.get(".".join(_IS_ENABLED))):
        return False
    _ask_session(_LAUNCHER.call(f"{_DBUS}.Properties.Set", "ssv", *_IS_ENABLED, ("b", True)))
    return True


def _ask_session(call: Message) -> Any:
    session = Bus("SESSION")
    try:
        return session.ask(call, STARTING_TIMEOUT)
    except NoAnswerError as error:
        raise NoBusError from error
    finally:
        session.close()


def _value(message: Message) -> Any:
    if message.header.message_type != MessageType.method_return:
        return None
    if message.header.fields.get(HeaderFields.signature) == "v":
        return message.body[0][1]
    return message.body[0] if len(message.body) == 1 else message.body
