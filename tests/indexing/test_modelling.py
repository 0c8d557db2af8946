"""Favoured files, word frequencies and word classes."""

import itertools
import random

import pytest

from fewkeys.index.model import Index
from fewkeys.index.word_classes import NO_TOPIC
from fewkeys.indexing import word_classes
from fewkeys.indexing.options import BuildOptions, Favour
from fewkeys.indexing.pipeline import build, remove
from fewkeys.parameters import Parameters


@pytest.fixture
def index(tmp_path):
    (tmp_path / "news.txt").write_text("we want war\n" * 90)
    (tmp_path / "diary.txt").write_text("we want tea\n" * 10 + "we want secrets\n")

    def make(*shares, **options):
        favour = tuple(Favour(share, ("diary*",)) for share in shares)
        build([tmp_path], tmp_path / "my.fkx", BuildOptions(favour=favour, **options))
        return Index(tmp_path / "my.fkx")

    return make


def after_want(index):
    distribution = index.distribution(index.encode(["<s>", "we", "want"]))
    return dict(zip(index.vocabulary.words, distribution, strict=True))


def test_a_favoured_file_is_interpolated_at_its_weight(index):
    plain, favouring = after_want(index()), after_want(index(0.6))
    assert plain["tea"] == pytest.approx(0.1, abs=0.02)
    assert favouring["tea"] == pytest.approx(0.4 * 0.1 + 0.6 * 0.8, abs=0.04)
    assert sum(favouring.values()) == pytest.approx(1, abs=0.01)


def test_favour_brings_back_nothing_below_the_minimum_count(index):
    assert index(0.6, min_count=2).header["ngrams"] == index(min_count=2).header["ngrams"]


def test_favoured_files_can_be_removed(index):
    path = index(0.6).path
    remove(path, ["diary.txt"])
    assert after_want(Index(path))["war"] > 0.95


def test_frequencies_are_shares_of_all_tokens_mixed_by_favour(index):
    mixed = index(0.5)
    tea = mixed.sections["frequencies"][mixed.vocabulary.ids["tea"]]
    assert tea == pytest.approx(0.5 * 10 / (4 * 101) + 0.5 * 10 / (4 * 11))


def test_words_that_never_meet_get_different_topics(make_index, monkeypatch):
    monkeypatch.setattr(word_classes, "TOPICS", 8)
    monkeypatch.setattr(word_classes, "STOP_WORD_COUNT", 0)
    rng = random.Random(0)
    fields = [[*map("".join, itertools.product(first, "aeiou", "klmn"))] for first in "bd"]
    text = "".join(" ".join(rng.choices(field, k=2000)) + "\n" for field in fields)
    index = Index(make_index(text, word_classes=True, size=60_000))
    ids, topic_of = index.vocabulary.ids, index.sections["topics"]
    one, other = ({topic_of[ids[word]] for word in field} for field in fields)
    assert not one & other
    assert NO_TOPIC not in one | other
    assert index.path.stat().st_size <= 60_000


def test_a_role_favours_a_word_that_was_never_seen_in_the_place(make_index, monkeypatch):
    monkeypatch.setattr(word_classes, "TOPICS", 8)
    monkeypatch.setattr(word_classes, "STOP_WORD_COUNT", 0)
    chance = random.Random(0)
    nouns, verbs = ([f"{kind}{a}{b}" for a in "abcdefgh" for b in "abcde"] for kind in "nv")
    lines = [f"the {chance.choice(nouns)} will {chance.choice(verbs)}" for _ in range(3000)]
    lines += [f"our {chance.choice(nouns[1:])} may {chance.choice(verbs)}" for _ in range(3000)]
    index = Index(make_index("\n".join(lines), word_classes=True))
    factors = index.classes.factors(
        index.encode(["<s>", "our"]), [], 0, len(index.vocabulary), Parameters()
    )
    ids = index.vocabulary.ids
    assert factors[ids[nouns[0]]] > 1 > factors[ids[verbs[0]]]
