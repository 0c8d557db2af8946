"""Other people's text on a terminal."""


def printable(text: str) -> str:
    """A file's name may hold codes that a terminal would obey."""
    return "".join(each if each.isprintable() else "\ufffd" for each in text)
