"""Pruning, quantizing and packing, and models that come from listings."""

import numpy as np
import pytest

from fewkeys.errors import FewkeysError
from fewkeys.index.model import Index
from fewkeys.indexing import pipeline
from fewkeys.indexing.backoff_model import Listing, from_listings
from fewkeys.indexing.options import BuildOptions
from fewkeys.indexing.packing import quantize, write_index
from fewkeys.indexing.pruning import Pruner
from fewkeys.indexing.smoothing import kneser_ney
from fewkeys.text.tokens import END, MARKERS, START
from tests.indexing.reference import as_text, random_sentences

SENTENCES = random_sentences(7, 3000)
HEADER = {"language": "en"}


@pytest.fixture(scope="module")
def model(tmp_path_factory):
    text = tmp_path_factory.mktemp("corpus") / "text"
    text.write_text(as_text(SENTENCES))
    return kneser_ney(pipeline.count([text], BuildOptions()))


def steps(index):
    for sentence in SENTENCES[:150]:
        ids = index.encode([START, *sentence, END])
        yield from ((ids[:at], ids[at]) for at in range(1, len(ids)))


def test_an_index_fills_its_size_sums_to_one_and_is_better_for_more_room(model, tmp_path):
    losses = []
    for size in 10_000, 20_000, 50_000:
        write_index(model, tmp_path / f"{size}", HEADER, size)
        assert 0.75 * size < (tmp_path / f"{size}").stat().st_size <= size
        index = Index(tmp_path / f"{size}")
        totals = [index.distribution(history).sum() for history, _ in steps(index)]
        assert totals == pytest.approx([1] * len(totals), abs=0.03)
        losses.append(-np.log([index.probability(*step) for step in steps(index)]).mean())
    assert losses == sorted(losses, reverse=True)


def test_pruning_keeps_the_most_informative_ngrams(tmp_path):
    (tmp_path / "text").write_text(as_text(SENTENCES) + "see new york\n" * 200)
    model = kneser_ney(pipeline.count([tmp_path / "text"], BuildOptions()))
    pruned = Pruner(model, ngram_bytes=3, context_bytes=9, workers=1).within(300)
    assert sum(len(level.ngrams) for level in pruned.levels) < 100
    new_york = [[model.words.index("new"), model.words.index("york")]]
    assert pruned.probabilities(np.array(new_york)) > 0.4


def test_a_size_too_small_for_the_words_is_refused(model, tmp_path):
    with pytest.raises(FewkeysError, match="allow a larger size"):
        write_index(model, tmp_path / "index", HEADER, 1000)


def test_codes_are_finest_where_probabilities_are_high():
    values = np.exp(np.random.default_rng(0).uniform(-14, 0, 50_000))
    codes, levels = quantize(values, favour_high=True)
    errors = abs(levels[codes] / values - 1)
    assert (np.diff(levels) >= 0).all()
    assert errors[values > 0.1].max() < 0.02
    assert errors[values > 0.001].max() < 0.08


def test_listings_back_off_as_arpa_files_do(tmp_path):
    a, b, c = range(len(MARKERS), len(MARKERS) + 3)
    listings = [
        Listing(np.array([[c], [a], [b]]), np.array([0.2, 0.5, 0.3]), np.array([1, 0.5, 0.8])),
        Listing(np.array([[b, c], [a, b]]), np.array([0.4, 0.6]), np.array([1, 0.25])),
        Listing(np.array([[a, b, a], [c, c, a]]), np.array([0.7, 0.9]), np.ones(2)),
    ]
    write_index(from_listings([*MARKERS, *"abc"], listings), tmp_path / "index", HEADER, 10**6)
    index = Index(tmp_path / "index")
    assert index.distribution([a, b])[a:] == pytest.approx([0.7, 0.25 * 0.8 * 0.3, 0.25 * 0.4])
    assert index.distribution([c, c])[a:] == pytest.approx([0.9, 0.3, 0.2])
