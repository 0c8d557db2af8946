"""The one kind of failure that is meant for a person to read."""


class FewkeysError(Exception):
    """Its message is one line that names the cause and, where there is one, the remedy."""


def reason(error: Exception) -> str:
    """What went wrong, without Python's error numbers and quoted paths."""
    return str(getattr(error, "strerror", None) or error)
