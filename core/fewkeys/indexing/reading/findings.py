"""What reading a file tells, besides its text."""

from dataclasses import dataclass, field

from fewkeys.errors import FewkeysError


class UnreadableError(FewkeysError):
    """Names the file and the cause. Any text that the file gave before is to be dropped."""


@dataclass
class Findings:
    encoding: str | None = None
    """The codec of the last text decoded. Formats such as PDF have none."""
    stray_characters: int = 0
    """How many NUL and Ctrl-Z characters became spaces."""
    joined_lines: int = 0
    """How many line breaks were taken for hard wrapping, and removed."""
    skipped: list[str] = field(default_factory=list)
    """A line for each member of an archive that could not be read."""
