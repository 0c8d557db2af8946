import numpy as np
import pytest

from fewkeys.index.model import Index
from fewkeys.indexing import pipeline
from fewkeys.indexing.options import BuildOptions
from fewkeys.indexing.smoothing import (
    KNESER_NEY_FALLBACK_DISCOUNTS,
    kneser_ney,
    kneser_ney_discounts,
)
from fewkeys.text.tokens import END, START, is_word
from tests.indexing.reference import KneserNey, as_text, random_sentences

CORPORA = [(seed, order, size) for seed, size in enumerate([3, 30, 600]) for order in (2, 3, 4, 5)]


def histories(seed):
    """Some that the corpus has, and some that it lacks."""
    for sentence in random_sentences(seed, 3) + random_sentences(seed + 100, 10):
        for length in range(len(sentence) + 1):
            yield [START, *sentence[:length]]


@pytest.fixture
def estimate(tmp_path):
    def run(text, **options):
        (tmp_path / "text").write_text(text)
        return kneser_ney(pipeline.count([tmp_path / "text"], BuildOptions(**options)))

    return run


def distribution(model, history):
    ids = [model.words.index(word) if word in model.words else 0 for word in history]
    return model.probabilities(np.array([[*ids, word] for word in range(len(model.words))]))


def test_a_bigram_worked_out(estimate):
    model = estimate("ba da\nba da\nba fa\n", order=2)
    # Words before: ba 1, da 1, fa 1, </s> 2. Discounts of 0.5 and 1 spare 2.5 of those 5,
    # for the ten words that can be predicted: three, and seven markers.
    da_alone = (1 - 0.5) / 5 + 2.5 / 5 / 10
    # After ba: da 2, fa 1. The discounts spare 1.5 of those 3.
    expected = (2 - 1) / 3 + 1.5 / 3 * da_alone
    assert distribution(model, ["ba"])[model.words.index("da")] == pytest.approx(expected)


@pytest.mark.parametrize(("seed", "order", "size"), CORPORA)
def test_the_estimate_is_the_references_and_sums_to_one(estimate, seed, order, size):
    sentences = random_sentences(seed, size)
    model = estimate(as_text(sentences), order=order)
    reference = KneserNey(sentences, order, model.words)
    for history in histories(seed):
        expected = reference.distribution(history)
        assert sum(expected.values()) == pytest.approx(1)
        wanted = [expected.get(word, 0) for word in model.words]
        np.testing.assert_allclose(distribution(model, history), wanted, rtol=1e-9)


@pytest.mark.parametrize(("seed", "order", "size"), CORPORA)
def test_the_packed_index_has_the_references_top_three(make_index, seed, order, size):
    sentences = random_sentences(seed, size)
    index = Index(make_index(as_text(sentences), order=order))
    words = index.vocabulary.words
    reference = KneserNey(sentences, order, words)
    for history in histories(seed):
        expected = reference.distribution(history)
        found = dict(zip(words, index.distribution(index.encode(history)), strict=True))
        top = sorted(filter(is_word, words), key=found.get, reverse=True)[:3]
        best = sorted((p for word, p in expected.items() if is_word(word)), reverse=True)[:3]
        # A byte for each score may swap two words that are all but level.
        assert [expected[word] for word in top] == pytest.approx(best, rel=0.03)
        assert found[END] == pytest.approx(expected[END], rel=0.05)


def test_ngrams_below_the_minimum_count_leave_their_share_to_the_rest(estimate):
    model = estimate(as_text(random_sentences(5, 300)), min_count=3)
    for history in histories(5):
        assert distribution(model, history).sum() == pytest.approx(1)


def test_discounts_are_estimated_from_counts_of_counts():
    # Y = 100 / (100 + 2 * 50) = 0.5
    expected = [0, 1 - 2 * 0.5 * 50 / 100, 2 - 3 * 0.5 * 20 / 50, 3 - 4 * 0.5 * 10 / 20]
    assert kneser_ney_discounts(np.array([0, 100, 50, 20, 10])) == pytest.approx(expected)


@pytest.mark.parametrize("spectrum", [[0, 9, 0, 0, 0], [0, 0, 5, 1, 1], [0, 50, 1, 30, 1]])
def test_discounts_fall_back_where_they_cannot_be(spectrum):
    assert tuple(kneser_ney_discounts(np.array(spectrum))) == KNESER_NEY_FALLBACK_DISCOUNTS
