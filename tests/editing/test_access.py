import pytest

from fewkeys.editing.dwell import Dwell
from fewkeys.editing.leaning import meant_key
from fewkeys.editing.scanning import Scanner
from fewkeys.text import layouts

SHAPE = [3, 1, 2]


def stepped(scanner, count):
    for _ in range(count):
        scanner.step(SHAPE)
    return scanner


class TestScanner:
    def test_a_row_is_chosen_and_then_a_cell(self):
        scanner = stepped(Scanner(is_automatic=True), 2)
        assert scanner.choose(SHAPE) is None
        assert stepped(scanner, 1).choose(SHAPE) == (2, 1)
        assert (scanner.row, scanner.column) == (0, None)

    def test_a_row_of_one_takes_one_press(self):
        assert stepped(Scanner(is_automatic=False), 1).choose(SHAPE) == (1, 0)

    def test_a_wrong_row_has_a_way_out(self):
        scanner = Scanner(is_automatic=False)
        scanner.choose(SHAPE)
        assert (stepped(scanner, 3).choose(SHAPE), scanner.column) == (None, None)

    def test_it_rests_and_the_press_that_wakes_it_chooses_nothing(self):
        scanner = stepped(Scanner(is_automatic=True), 20)
        assert scanner.is_resting
        assert (scanner.choose(SHAPE), scanner.column, scanner.is_resting) == (None, None, False)

    @pytest.mark.parametrize("shape", [[], [2]])
    def test_it_outlives_its_row(self, shape):
        scanner = stepped(Scanner(is_automatic=False), 2)
        scanner.choose(SHAPE)
        assert scanner.choose(shape) is None
        assert scanner.row == 0


def chosen_by_resting(targets, *, has_moved=True):
    """Each target is under the pointer for a tenth of a second."""
    dwell = Dwell()
    return [
        target
        for at, target in enumerate(targets)
        if dwell.update(target, at / 10, 0.45, has_moved=has_moved) == 1
    ]


@pytest.mark.parametrize(
    ("targets", "chosen"),
    [
        ("a" * 20, ["a"]),
        ("aaaaaabaaaaaa", ["a", "a"]),
        ("aaaabbaaa", ["a"]),
        ("aaaabcbcbcbcaaa", []),
    ],
)
def test_resting_chooses_once_and_survives_only_a_glance(targets, chosen):
    assert chosen_by_resting(targets) == chosen


def test_what_comes_under_a_still_pointer_is_not_chosen():
    assert chosen_by_resting("a" * 20, has_moved=False) == []


@pytest.mark.parametrize(("x", "key"), [(0.4, "u"), (0.2, "i"), (0.9, "u")])
def test_a_near_miss_leans_but_the_middle_of_a_key_is_its_own(x, key):
    assert meant_key((x, 0), {"i": (0, 0), "u": (1, 0)}, {"u": 0.99}) == key


@pytest.mark.parametrize("order", ["qwerty", "alphabetical", "frequency"])
@pytest.mark.parametrize(
    "alphabet",
    [
        layouts.ENGLISH_ALPHABET,
        layouts.Alphabet("de", "enisratdhulcgmobwfkzpvüäßöjyxq"),
        layouts.Alphabet("ru", "оеаинтсрвлкмдпуяыьгзбчйхжшюцщэфъё"),
    ],
)
def test_every_letter_has_a_key(order, alphabet):
    pages = layouts.Layout(order, alphabet).pages
    keys = {key for rows in pages.values() for row in rows for key in row}
    assert keys >= {*alphabet.letters, *layouts.COMMANDS, layouts.SPACE, layouts.BACKSPACE}


def test_neighbours_follow_the_layout():
    assert set(layouts.QWERTY.beside("s")) == {"a", "d"}
    alphabetical = layouts.Layout("alphabetical", layouts.ENGLISH_ALPHABET).neighbours
    assert set(alphabetical.beside("s")) == {"r", "t"}
