from collections import Counter

import numpy as np
import pytest

from fewkeys.index.vocabulary import END_ID, FIRST_WORD, START_ID
from fewkeys.indexing import counting
from fewkeys.indexing.backoff_model import BackoffModel, rows_of
from fewkeys.indexing.counting import count_ngrams
from fewkeys.indexing.spellings import WordMap
from fewkeys.text.tokens import END, START
from tests.indexing.reference import random_sentences, raw_counts


@pytest.fixture(autouse=True)
def _many_small_partitions(monkeypatch):
    monkeypatch.setattr(counting, "PARTITION_ROWS", 300)


def count(order, vocabulary=100, **options):
    """The counts of a corpus whose ids are spread over a vocabulary, and the true raw ones."""
    sentences = random_sentences(1, 500)
    words = sorted({word for sentence in sentences for word in sentence})
    spread = np.linspace(FIRST_WORD, vocabulary - 1, len(words)).astype(int).tolist()
    ids = dict(zip(words, spread, strict=True)) | {START: START_ID, END: END_ID}
    streams = [np.array([*map(ids.get, sentence), END_ID], np.uint32) for sentence in sentences]
    word_counts = np.bincount(np.concatenate(streams), minlength=vocabulary)
    streams = [stream.astype(np.min_scalar_type(vocabulary - 1)) for stream in streams]
    word_map = WordMap([""] * vocabulary, word_counts, None, None)
    truth = {tuple(map(ids.get, ngram)): n for ngram, n in raw_counts(sentences, order).items()}
    return count_ngrams(streams, word_map, order, **{"most": 10**6} | options), truth


def check(counts, truth):
    order = len(counts.levels) + 1
    model = BackoffModel([], None, [counts.level(n, None) for n in range(2, order + 1)])
    before = Counter(ngram[1:] for ngram in truth)
    adjusted = {
        g: n if len(g) == order or g[0] == START_ID else before[g] for g, n in truth.items()
    }
    for way, unigrams, expected in (
        ("raw", counts.unigrams, truth),
        ("adjusted", counts.adjusted_unigrams, adjusted),
    ):
        totals = Counter()
        for ngram, n in expected.items():
            totals[ngram[:-1]] += n
        found = {(word,): unigrams[word] for word in np.flatnonzero(unigrams).tolist()}
        for length, level in enumerate(counts.levels, 2):
            ngrams, frequencies = model.ngram_words(length).tolist(), getattr(level, way)
            found.update(zip(map(tuple, ngrams), frequencies.counts, strict=True))
            assert (np.diff(level.ngrams) > 0).all()
            assert (np.diff(level.contexts) > 0).all()
            wanted = [totals[tuple(ngram[:-1])] for ngram in ngrams]
            assert frequencies.totals[rows_of(level.ngrams)].tolist() == wanted
            spectrum = Counter(n for ngram, n in expected.items() if len(ngram) == length)
            assert frequencies.spectrum[:5].tolist() == [spectrum[n] for n in range(5)]
        floors = [1, *counts.min_counts]
        assert found == {g: n for g, n in expected.items() if truth[g] >= floors[len(g) - 1]}


@pytest.mark.parametrize("order", [2, 3, 4, 5])
@pytest.mark.parametrize("vocabulary", [100, 65_536, 300_000])
def test_counts_are_true_whether_or_not_an_ngram_fits_a_machine_word(order, vocabulary):
    check(*count(order, vocabulary, workers=2))


def test_rare_ngrams_are_left_out_but_still_add_to_the_totals():
    counts, truth = count(4, min_count=3)
    assert counts.min_counts == [3, 3, 3]
    check(counts, truth)


@pytest.mark.parametrize("order", [2, 3, 4, 5])
def test_short_of_memory_common_words_are_counted_in_slices_and_the_minimum_rises(order):
    counts, truth = count(order, most=400, workers=3)
    assert 200 < sum(len(level.ngrams) for level in counts.levels) <= 400
    assert counts.min_counts == sorted(counts.min_counts)
    assert counts.min_counts == count(order, most=400, workers=1)[0].min_counts
    check(counts, truth)
