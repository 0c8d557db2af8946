from itertools import pairwise

import pytest

from fewkeys.boost.prompts import STRIDE, next_stretch, prompt


@pytest.mark.parametrize(
    ("lead", "text", "gap"),
    [
        ("", "", ""),
        ("see you ", "see you", " "),
        ("Well,", "Well,", " "),
        ("Dear Sam,  \r\n\n\t", "Dear Sam,\n", ""),
        ('It read "', 'It read "', ""),
        ('It read "shut"', 'It read "shut"', " "),
        ("a rain-", "a rain-", ""),
        ("  I\u00a0don’t   ", "I don't", " "),
    ],
)
def test_the_space_before_a_word_belongs_to_the_word(lead, text, gap):
    assert prompt(lead) == (text, gap)


def test_a_long_text_is_read_from_a_word_that_seldom_moves_and_is_known_beforehand():
    text = "".join(f"word{number} " for number in range(600))
    ends = [at + 1 for at, letter in enumerate(text) if letter == " "]
    moves = 0
    for earlier, later in pairwise(ends):
        read = prompt(text[:later])[0]
        assert read.startswith("word")
        assert min(later, STRIDE) - 10 < len(read) <= 2 * STRIDE
        if not read.startswith(prompt(text[:earlier])[0]):
            moves += 1
            assert read.startswith(next_stretch(text[:earlier]))
    assert moves == len(text) // STRIDE - 1
