"""The pages of the on-screen keyboard. A key is its character, or the name of what it does."""

from collections.abc import Iterator, Sequence
from string import ascii_lowercase
from typing import NamedTuple

Page = list[list[str]]

SPACE, SHIFT, BACKSPACE, NEW_LINE = "Space", "Shift", "Backspace", "New line"
LETTERS, MARKS, ACCENTS, LANGUAGE = "Letters", "Digits and marks", "Accents", "Language"
CHARACTERS = {SPACE: " ", NEW_LINE: "\n"}
COMMANDS = ("Delete word", "Left", "Right", "Up", "Down", "Undo", "Read aloud", "Send")

_QWERTY = "qwertyuiop asdfghjkl zxcvbnm"
_NATIONAL = {
    "de": "qwertzuiopü asdfghjklöä yxcvbnmß",
    "el": "ςερτυθιοπ ασδφγηξκλ ζχψωβνμ",
    "es": "qwertyuiop asdfghjklñ zxcvbnm",
    "fr": "azertyuiop qsdfghjklm wxcvbné",
    "ru": "йцукенгшщзхъ фывапролджэ ячсмитьбю",
    "uk": "йцукенгшщзхї фівапролджє ячсмитьбю",
    **dict.fromkeys(("fi", "sv"), "qwertyuiopå asdfghjklöä zxcvbnm"),
    **dict.fromkeys(("da", "nb", "no"), "qwertyuiopå asdfghjklæø zxcvbnm"),
}
# Suggestions write most of a word, so these are as often as each is typed, not as it is read.
ENGLISH_BY_FREQUENCY = "aitseorhcnmwpldbfugyvkjxqz"
_OTHERS_BY_RANK = {0: SPACE, 7: ".", 11: SHIFT, 12: ",", 19: BACKSPACE, 23: MARKS, 25: "?", 30: "'"}
_USUAL_ACCENTS = "éèêëáàâäãåæçíìîïñóòôöõøœúùûüßýšžčłőş"
_MARKS = ("1234567890", '!-"():;@/&', "£$€%+=*#_<>")
_ROWS = 4


class Neighbours(NamedTuple):
    """Where the letters are, for the error model. A space stands for any other key."""

    rows: tuple[str, ...] = tuple(_QWERTY.split())
    is_staggered: bool = True

    def beside(self, key: str) -> str:
        near = "".join(row[max(at - 1, 0) : at + 2] for _, row, at in self._find(key))
        return near.replace(key, "").replace(" ", "")

    def above_and_below(self, key: str) -> str:
        near, shift = "", self.is_staggered
        for number, _, at in self._find(key):
            near += "".join(row[at : at + 1 + shift] for row in self.rows[:number][-1:])
            near += "".join(row[max(at - shift, 0) : at + 1] for row in self.rows[number + 1 :][:1])
        return near.replace(" ", "")

    def _find(self, key: str) -> Iterator[tuple[int, str, int]]:
        return ((n, row, row.index(key)) for n, row in enumerate(self.rows) if key in row)


QWERTY = Neighbours()


class Alphabet(NamedTuple):
    language: str
    letters: str
    """In lower case, the commonest first."""


ENGLISH_ALPHABET = Alphabet("en", ENGLISH_BY_FREQUENCY)


class Layout:
    def __init__(self, order: str, alphabet: Alphabet, *, has_languages: bool = False) -> None:
        """`order` is `qwerty`, `alphabetical` or `frequency`."""
        self._order, letters = order, alphabet.letters
        is_latin = sum(each in ascii_lowercase for each in letters[:10]) > 5
        usual = _NATIONAL.get(alphabet.language[:2], _QWERTY if is_latin else "")
        main = [*(usual.replace(" ", "") or letters[:36])]
        main.sort(key=lambda each: (letters + each).index(each))
        if order == "qwerty" and usual:
            top, middle, bottom = map(list, usual.split())
            rows = [[*top, BACKSPACE], [*middle, "'", NEW_LINE], [SHIFT, *bottom, "?"]]
            rows.append([MARKS, ACCENTS, ",", SPACE, "."])
        elif order == "frequency":
            for rank, key in _OTHERS_BY_RANK.items():
                main.insert(rank, key)
            rows = _staircase([*main, NEW_LINE, ACCENTS])
        else:
            others = [".", ",", "'", "?", SHIFT, BACKSPACE, NEW_LINE, MARKS, ACCENTS]
            rows = _grid([SPACE, *sorted(main), *others])
        rest = [each for each in letters + _USUAL_ACCENTS * is_latin if each not in main]
        commands = [*COMMANDS, *[LANGUAGE] * has_languages]
        self.pages: dict[str, Page] = {
            LETTERS: [*rows, commands],
            MARKS: [*map(list, _MARKS), [LETTERS, SPACE, ".", ",", "?", BACKSPACE], commands],
            ACCENTS: [*_grid([LETTERS, SHIFT, *dict.fromkeys(rest)][:40]), commands],
        }

    @property
    def neighbours(self) -> Neighbours:
        rows = self.pages[LETTERS][:-1]
        if self._order == "qwerty":
            return Neighbours(tuple("".join(filter(str.islower, row)) for row in rows[:3]))
        letters = ("".join(key if key.islower() else " " for key in row) for row in rows)
        return Neighbours(tuple(letters), is_staggered=False)


def _grid(keys: Sequence[str]) -> Page:
    width = -(-len(keys) // _ROWS)
    return [list(keys[at : at + width]) for at in range(0, len(keys), width)]


def _staircase(keys: Sequence[str]) -> Page:
    """The first keys go where scanning is quickest: to the least row plus column."""
    page = _grid(keys)
    cells = [(row, column) for row, each in enumerate(page) for column in range(len(each))]
    for (row, column), key in zip(sorted(cells, key=sum), keys, strict=True):
        page[row][column] = key
    return page
