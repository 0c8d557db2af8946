"""Messages for a person to read, and the one kind of failure that carries one."""


class FewkeysError(Exception):
    """Its message is one line that names the cause and, where there is one, the remedy."""


def reason(error: Exception) -> str:
    """What went wrong, without Python's error numbers and quoted paths."""
    return str(getattr(error, "strerror", None) or error)


def printable(text: str) -> str:
    """A file's name may hold codes that a terminal would obey."""
    return "".join(each if each.isprintable() else "\ufffd" for each in text)


def counted(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'' if number == 1 else 's'}"
