import itertools
import random

import pytest

from fewkeys.analysis.comparison import compare
from fewkeys.analysis.gain import gain_held_out
from fewkeys.analysis.holdout import evaluate_held_out, split
from fewkeys.errors import FewkeysError
from fewkeys.indexing.options import BuildOptions

NAMES = ["".join(letters) for letters in itertools.product("bdfgk", "aeiou", "lmnr")]
DOCUMENTS = [f"We met zz{name} today.\nIt went well." for name in NAMES]


@pytest.fixture
def corpus(tmp_path):
    def written(text):
        (tmp_path / "corpus.txt").write_text(text)
        return [tmp_path / "corpus.txt"]

    return written


def halves(paths, share=0.2, seed=0, words=10_000):
    with split(paths, share, seed, words) as parts:
        return parts.training.read_text().strip().split("\n\n"), parts.tests


def test_a_gain_is_measured_on_text_that_the_index_has_not_seen(corpus):
    gain = gain_held_out(corpus("\n\n".join(DOCUMENTS)), BuildOptions(language="en"), 1000)
    assert gain.alone.words == gain.together.words == 70
    assert gain.together.saved > gain.alone.saved
    assert gain.together.fits[1].out_of_vocabulary == pytest.approx(100 / 7)


def test_every_document_falls_whole_on_one_side(corpus):
    training, tests = halves(corpus("\n\n".join(DOCUMENTS)))
    assert len(tests) == 20
    assert sorted(training + tests) == DOCUMENTS


def test_the_seed_decides_which(corpus):
    paths = corpus("\n\n".join(DOCUMENTS))
    assert halves(paths, seed=1) == halves(paths, seed=1) != halves(paths, seed=2)


def test_a_copy_of_a_held_out_document_is_not_built_on(corpus):
    training, tests = halves(corpus("\n\n".join(DOCUMENTS * 2)))
    assert not set(training) & set(tests)


@pytest.mark.parametrize("notes", ["", "\n\nHi.\n\nBye.\n\nThanks."])
def test_a_text_that_is_mostly_one_document_is_split_by_runs_of_lines(corpus, notes):
    text = "\n".join(DOCUMENTS) + notes
    training, tests = halves(corpus(text))
    assert 0.1 < len("".join(tests)) / len(text) < 0.3
    assert sorted("\n".join(training + tests).split("\n")) == sorted(filter(None, text.split("\n")))


def test_more_than_can_be_typed_is_sampled(corpus):
    _, tests = halves(corpus("\n\n".join(DOCUMENTS)), words=35)
    assert len(" ".join(tests).split()) == 35


@pytest.mark.parametrize(
    ("text", "share", "cause"),
    [("One line.", 0.1, "too little"), ("", 0.1, "too little"), ("A\n\nB", 1, "below 1")],
)
def test_what_cannot_be_split_is_refused(corpus, text, share, cause):
    with pytest.raises(FewkeysError, match=cause):
        halves(corpus(text), share)


def test_the_index_has_not_seen_what_it_is_tested_on(corpus):
    total = evaluate_held_out(corpus("\n\n".join(DOCUMENTS)), 0.1).total
    assert total.words == 10 * 7
    assert total.fits[0].out_of_vocabulary == pytest.approx(100 / 7)  # each document's own name
    assert total.top3 == pytest.approx(100 * 6 / 7)


def test_a_comparison_varies_method_order_and_size_on_the_same_words(corpus):
    rng, done = random.Random(0), []
    paths = corpus("\n\n".join(" ".join(rng.choices(NAMES, k=10)) for _ in range(600)))
    outcomes = compare(paths, words=10, progress=lambda _, share: done.append(share)).outcomes
    assert {(each.smoothing, each.order) for each in outcomes} == {
        *((method, 4) for method in ("katz", "interpolation", "stupid-backoff", "add-k")),
        *(("kneser-ney", order) for order in (2, 3, 4, 5)),
    }
    largest, smaller = outcomes[:2]
    assert (smaller.smoothing, smaller.order) == (largest.smoothing, largest.order)
    assert smaller.size <= largest.size / 3
    assert {each.figures.words for each in outcomes} == {10}
    assert done == sorted(done)
