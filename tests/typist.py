"""Someone who has only the suggestions and the on-screen keyboard, and never errs."""

from collections import Counter

from fewkeys.text import layouts

_NAMES = {character: name for name, character in layouts.CHARACTERS.items()}
_TAKING_THE_SPACE = ".,?!;:"


def presses(logic, wanted, pages):
    """Each key's name, or the longest right suggestion. The caller presses it before the next."""
    shown = layouts.LETTERS
    for press in _intentions(logic, wanted):
        if isinstance(press, str):
            name = _NAMES.get(press, press.lower()) if len(press) == 1 else press
            holding = [page for page, rows in pages.items() if any(name in row for row in rows)]
            if shown not in holding:
                yield from dict.fromkeys(
                    [layouts.LETTERS] * (shown != layouts.LETTERS) + holding[:1]
                )
                shown = holding[0]
            yield from [layouts.SHIFT] * press.isupper() + [name]
        else:
            yield press
        if not isinstance(press, str) or press.isspace() or (len(press) == 1 and press.isalpha()):
            shown = layouts.LETTERS


def _intentions(logic, wanted):
    visits = Counter()
    while (text := logic.document.text).rstrip(" ") != wanted:
        visits[text] += 1
        assert visits[text] < 5, f"stuck at {text[-40:]!r}"
        if not wanted.startswith(text):
            coming = wanted[len(text) - 1]
            yield coming if text[-1] == " " and coming in _TAKING_THE_SPACE else layouts.BACKSPACE
        elif right := [each for each in logic.suggestions if _is_right(each, text, wanted)]:
            yield max(right, key=lambda each: len(each.text))
            text = logic.document.text
            if wanted.startswith(text) and not (wanted[len(text) :][:1] or "a").isalnum():
                yield " "  # or the mark might take its place
        else:
            coming = wanted[len(text)]
            gets_capital = text.rstrip(" ")[-1:] in ".?!\n" and text[-1:] in " \n"
            yield coming.lower() if gets_capital else coming
            if logic.document.text == text + coming.lower() != text + coming:
                yield from (layouts.BACKSPACE, coming)


def _is_right(suggestion, text, wanted):
    result = suggestion.edit.apply(text).rstrip(" ")
    following = wanted[len(result) : len(result) + 1]
    gain = len(result) - len(text) + (following == " ")
    least = 1 if following in " " + _TAKING_THE_SPACE else 3  # else its space must be deleted
    return wanted.startswith(result) and not following.isalnum() and gain >= least
