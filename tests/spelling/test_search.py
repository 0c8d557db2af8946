"""The two vectorized edit distances, against the textbook one."""

from functools import cache

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from fewkeys.spelling import error_model
from fewkeys.spelling.edit_distance import edit_costs
from fewkeys.spelling.letters import Strings, units
from fewkeys.spelling.levenshtein import LevenshteinAutomaton
from fewkeys.spelling.sounds import sound_keys

texts = st.text("abя", min_size=1, max_size=7)


def distance(typed, word, cost):
    """`cost(kind, text, at)` prices a mistake at a position of the typed text or of the word."""

    @cache
    def between(i, j):
        ways = [] if i or j else [0]
        if i:
            ways.append(between(i - 1, j) + cost("added", typed, i - 1))
        if j:
            ways.append(between(i, j - 1) + cost("dropped", word, j - 1))
        if i and j:
            change = 0 if typed[i - 1] == word[j - 1] else cost("changed", word, j - 1)
            ways.append(between(i - 1, j - 1) + change)
        if i > 1 and j > 1 and typed[i - 2 : i] == word[j - 2 : j][::-1]:
            ways.append(between(i - 2, j - 2) + cost("swapped", typed, i - 2))
        return min(ways)

    return [between(len(typed), length) for length in range(len(word) + 1)]


def cost_in_any_language(kind, text, at):
    kinds = ("changed", "dropped", "added", "swapped")
    cost = error_model.ANY_LANGUAGE[kinds.index(kind)].cost
    if at and text[at] == text[at - 1]:
        cost = {"added": error_model.DOUBLED, "dropped": error_model.UNDOUBLED}.get(kind, cost)
    return cost + (0 if at else error_model.FIRST_LETTER)


@given(st.lists(texts, max_size=12), st.lists(texts, max_size=3))
def test_the_automaton_finds_just_the_words_within_each_distance(words, queries):
    automaton = LevenshteinAutomaton(Strings.of(words), 3)
    for typed in queries:
        begun, whole = automaton.within(units(typed), 3)
        for id_, word in enumerate(words):
            distances = distance(typed, word, lambda *_: 1)
            for edits in range(4):
                assert (begun[edits] >> id_ & 1) == (min(distances) <= edits)
                assert (whole[edits] >> id_ & 1) == (distances[-1] <= edits)


@given(st.lists(texts, min_size=1, max_size=5), texts)
def test_every_beginning_of_a_word_gets_its_cheapest_cost(words, typed):
    columns = Strings.of(words).beginnings(np.arange(len(words)), 8)
    costs = edit_costs(units(f"\n{typed}\n"), columns, english=False)
    for id_, word in enumerate(words):
        expected = distance(typed, word, cost_in_any_language)
        assert costs[: len(word) + 1, id_].tolist() == pytest.approx(expected, abs=1e-3)


def test_words_that_sound_alike_share_a_key_and_every_word_has_one():
    keys = sound_keys(units("\nphysical\nfizical\neye\nowe\nnation\nnashun\n"))
    assert keys.tobytes().decode("utf-16-le") == "\nfskl\nfskl\n\n\nnsn\nnsn\n"
