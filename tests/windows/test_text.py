from dataclasses import dataclass, replace

import pytest

from fewkeys.everywhere.backend import AFTER_CARET, BEFORE_CARET, Rectangle, Text
from fewkeys_desktop.backends.windows import text, text_ranges

NUMBERS = " ".join(map(str, range(2000)))


@pytest.mark.parametrize(("length", "caret"), [(9, 7), (8, 6)], ids=["edit", "rich edit"])
def test_offsets_are_in_utf_16_units(length, caret):
    assert text.around_caret("😀\r\none\xa0!", length, caret) == Text("😀\none", " !")


def test_offsets_that_do_not_fit_the_text_give_none():
    assert text.around_caret("a link", 30, 3) is None


def test_half_an_emoji_is_dropped_at_either_end():
    found = text.around_caret("a" + "😀" * 1000 + "b" + "😀" * 200, 2402, 2001)
    assert (set(found.before), set(found.after), found.is_clipped) == ({"😀"}, {"b", "😀"}, True)


def test_an_empty_field_of_chromium_is_empty():
    assert text.plain("", "\ufffc", False) == Text("", "")


@pytest.mark.parametrize("whole", [NUMBERS, "word " * 2000], ids=["varied", "repeated"])
def test_a_clipped_text_is_the_same_when_read_again(whole):
    before = ""
    for caret in range(2000, 3000):
        window = whole[caret - BEFORE_CARET : caret]
        before = text.with_steady_start(window, before)
        assert window.endswith(before)
        assert text.with_steady_start(window, before) == before


def test_a_clipped_text_seldom_changes_its_start():
    before, starts = "", set()
    for caret in range(2000, 3000):
        before = text.with_steady_start(NUMBERS[caret - BEFORE_CARET : caret], before)
        starts.add(caret - len(before))
    assert len(starts) == 3


@dataclass
class Range:
    """A text range over a whole page. Its characters are 10 pixels wide."""

    page: str
    ends: list[int]

    def Clone(self):
        return replace(self, ends=list(self.ends))

    def CompareEndpoints(self, end, other, other_end):
        return self.ends[end] - other.ends[other_end]

    def MoveEndpointByRange(self, end, other, other_end):
        self.ends[end] = other.ends[other_end]

    def MoveEndpointByUnit(self, end, unit, count):
        self.ends[end] = max(self.ends[end] + count, 0)

    def GetText(self, longest):
        return self.page[slice(*self.ends)][: None if longest < 0 else longest]

    def GetBoundingRectangles(self):
        start, end = self.ends
        return (10.0 * start, 5.0, 10.0 * (end - start), 16.0) if end > start else ()


def field_in_page(before, after):
    page, caret = f"secret{before}{after}secret", len("secret" + before)
    return Range(page, [len("secret"), caret + len(after)]), Range(page, [caret, caret])


def test_a_range_stays_inside_its_field():
    assert text_ranges.text_around(*field_in_page("one\rtw", "o")) == Text("one\ntw", "o")


def test_a_long_range_is_clipped():
    found = text_ranges.text_around(*field_in_page(NUMBERS, NUMBERS))
    assert found == Text(NUMBERS[-BEFORE_CARET:], NUMBERS[:AFTER_CARET], True)


@pytest.mark.parametrize(("ends", "is_caret"), [([8, 8], True), ([7, 8], False), ([2, 2], False)])
def test_a_caret_is_an_empty_range_in_the_field(ends, is_caret):
    whole, caret = field_in_page("one", "")
    assert text_ranges.is_caret_in(whole, replace(caret, ends=ends)) == is_caret


def test_a_caret_with_no_rectangle_follows_its_character():
    _, caret = field_in_page("one", "")
    assert text_ranges.rectangle(caret, Text("one", "")) == Rectangle(90, 5, 1, 16)
    assert text_ranges.rectangle(caret, Text("one\n", "")) is None
