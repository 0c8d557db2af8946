"""Putting numbers and other people's text into a message."""


def printable(text: str) -> str:
    """A file's name may hold codes that a terminal would obey."""
    return "".join(each if each.isprintable() else "\ufffd" for each in text)


def counted(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'' if number == 1 else 's'}"
