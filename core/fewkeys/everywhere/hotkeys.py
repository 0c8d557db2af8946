"""The keys that Everywhere takes from other programs."""

from itertools import takewhile

from fewkeys.app.settings import Settings

SAY_KEY = "Ctrl+Shift+R"
_RELOAD_KEY = "F5"  # pressed just as the bar has gone, it would make a browser drop the text


def pick_keys(settings: Settings, *, with_next_word: bool = False) -> list[str]:
    """One for each button, counting on from the first, such as `F6`, `F7`, `F8`.

    The key after those takes one word of a phrase.
    """
    if not (first := settings.everywhere_keys):
        return []
    prefix = first.rstrip("0123456789")
    numbers = range(int(first.removeprefix(prefix)), 13 if prefix == "F" else 10)
    keys = [f"{prefix}{number}" for number in numbers[: settings.suggestion_count + with_next_word]]
    return list(takewhile(_RELOAD_KEY.__ne__, keys))
