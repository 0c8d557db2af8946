"""Parsing a message, within the limits that `email` needs to be quick."""

from email import message_from_bytes
from email.message import Message
from typing import Any

from fewkeys.errors import FewkeysError

DEEPEST_PART = 50  # each line is compared with the boundary of every part around it
_LONGEST_HEADER = 4000  # splitting one into parameters takes quadratic time


def parse(data: bytes) -> Message:
    return message_from_bytes(data, _Part)


class _Part(Message):
    depth = 0

    def set_raw(self, name: str, value: str) -> None:
        super().set_raw(name, value[:_LONGEST_HEADER])

    def attach(self, payload: Any) -> None:
        if self.depth == DEEPEST_PART:
            raise FewkeysError(f"it nests parts over {DEEPEST_PART} deep; save it as plain text")
        payload.depth = self.depth + 1
        super().attach(payload)
