"""Katz, interpolation, Stupid Backoff and add-k, against arithmetic and against brute force."""

import random
from collections import Counter

import numpy as np
import pytest

from fewkeys.index.model import Index
from fewkeys.index.vocabulary import FIRST_WORD, START_ID
from fewkeys.indexing.options import BuildOptions
from fewkeys.indexing.pipeline import count
from fewkeys.indexing.smoothing import ESTIMATORS, add_k, good_turing_discounts

# 16 tokens: like 4, </s> 4, we 3, tea 3, you 1, cake 1.
# With the markers, 12 different tokens can follow a context.
TINY = "we like tea\nwe like tea\nwe like cake\nyou like tea\n"
METHODS = ESTIMATORS | {"add-k": add_k}


@pytest.fixture
def estimate(tmp_path):
    def model_of(method, text, **options):
        (tmp_path / "text.txt").write_text(text)
        return METHODS[method](count([tmp_path / "text.txt"], BuildOptions(**options)))

    return model_of


def p(model, ngram):
    """P(the last token | the others)."""
    return model.probabilities(np.array([[model.words.index(w) for w in ngram.split()]])).item()


def top_three(index, history, prefix=""):
    start, stop = index.vocabulary.starting(prefix)
    scores = index.distribution(index.encode(history))[start:stop]
    return [index.vocabulary.words[start + at] for at in np.argsort(-scores)[:3]]


def random_text():
    rng = random.Random(0)
    words = [first + rest for first in "bcd" for rest in ("at", "it", "ot", "ay", "ew", "ub", "y")]
    zipf = [1 / rank for rank in range(1, len(words) + 1)]
    return "\n".join(" ".join(rng.choices(words, zipf, k=rng.randint(1, 7))) for _ in range(400))


def test_stupid_backoff_takes_frequencies_and_four_tenths_for_each_step_back(estimate):
    model = estimate("stupid-backoff", TINY, order=3)
    assert p(model, "we like tea") == pytest.approx(2 / 3)
    assert p(model, "you like cake") == pytest.approx(0.4 * 1 / 4)
    assert p(model, "you like we") == pytest.approx(0.4 * 0.4 * 3 / 16)
    assert not model.normalised


def test_add_k_adds_to_every_count_and_never_backs_off(estimate):
    model, k = estimate("add-k", TINY, order=3), 0.01
    assert p(model, "we like tea") == pytest.approx((2 + k) / (3 + 12 * k))
    assert p(model, "you like cake") == pytest.approx((0 + k) / (1 + 12 * k))
    assert p(model, "<s> we") == pytest.approx((3 + k) / (4 + 12 * k))
    assert p(model, "cake like tea") == pytest.approx(1 / 12)


def test_katz_gives_what_it_discounts_to_unseen_words_alone(estimate):
    model = estimate("katz", TINY, order=2)  # too few counts for Good-Turing: each loses a half
    spread = 6 * 0.5 / 16 / 12
    tea, cake, we = 2.5 / 16 + spread, 0.5 / 16 + spread, 2.5 / 16 + spread
    assert p(model, "tea") == pytest.approx(tea)
    assert p(model, "like tea") == pytest.approx(2.5 / 4)
    assert p(model, "like cake") == pytest.approx(0.5 / 4)
    assert p(model, "like we") == pytest.approx(1 / 4 * we / (1 - tea - cake))


def test_discounts_by_good_turing_up_to_five():
    spectrum = np.array([0, 1200, 300, 120, 60, 36, 20, 15, 10, 8, 50])
    trusted = 6 * 20 / 1200
    good_turing = [2 * 300 / 1200, 3 * 120 / 300, 4 * 60 / 120, 5 * 36 / 60, 6 * 20 / 36]
    left = [r * (star / r - trusted) / (1 - trusted) for r, star in enumerate(good_turing, 1)]
    assert np.arange(7) - good_turing_discounts(spectrum) == pytest.approx([0, *left, 6])


def test_katz_leaves_room_after_a_context_whose_counts_are_all_trusted(estimate):
    model = estimate("katz", "we like tea\n" * 9, order=2)
    assert p(model, "like tea") == pytest.approx(9 / (9 + 1))
    assert p(model, "like we") > 0


def likeliest(*events):
    """The best weight for (tokens, frequency, shorter context's probability), by trying all."""
    weights = np.linspace(0.0001, 0.9999, 9999)
    likelihoods = weights * (1 - weights)  # the prior
    for tokens, frequency, below in events:
        likelihoods *= (weights * frequency + (1 - weights) * below) ** tokens
    return weights[likelihoods.argmax()]


def test_interpolation_takes_the_weights_that_best_predict_each_token_left_out(estimate):
    model = estimate("interpolation", TINY, order=2)
    first = likeliest((8, 3 / 15, 1 / 12), (6, 2 / 15, 1 / 12), (2, 0 / 15, 1 / 12))

    def unigram(seen, total):
        return first * seen / total + (1 - first) / 12

    second = likeliest(
        (6, 2 / 3, unigram(2, 15)),  # <s> we; like tea
        (2, 0 / 3, unigram(0, 15)),  # <s> you; like cake
        (6, 2 / 2, unigram(3, 15)),  # we like; tea </s>
    )
    near = {"rel": 0.001}
    assert p(model, "tea") == pytest.approx(unigram(3, 16), **near)
    tea = second * 3 / 4 + (1 - second) * unigram(3, 16)
    assert p(model, "like tea") == pytest.approx(tea, **near)
    assert p(model, "like you") == pytest.approx((1 - second) * unigram(1, 16), **near)


@pytest.mark.parametrize("min_count", [1, 3])
@pytest.mark.parametrize("method", ["katz", "interpolation", "add-k"])
def test_every_context_sums_to_one(estimate, method, min_count):
    model = estimate(method, random_text(), order=4, min_count=min_count)
    ids = np.arange(len(model.words))
    for order in 2, 3, 4:
        for context in model.ngram_words(order)[::25, :-1]:
            rows = np.column_stack([np.tile(context, (len(ids), 1)), ids])
            probabilities = model.probabilities(rows)
            assert probabilities.sum() == pytest.approx(1)
            assert (probabilities[ids != START_ID] > 0).all()


@pytest.mark.parametrize("method", METHODS)
def test_one_word_is_enough_for_any_method(estimate, method):
    model = estimate(method, "hello", order=5)
    assert p(model, "<s> hello") > p(model, "<s> </s>") > 0


@pytest.mark.parametrize("method", ESTIMATORS)
def test_the_top_three_of_an_index_are_those_of_scoring_every_word(estimate, make_index, method):
    text = random_text()
    model = estimate(method, text, order=3)
    index = Index(make_index(text, order=3, smoothing=method))
    words, rng = model.words[FIRST_WORD:], random.Random(1)
    for _ in range(40):
        history, prefix = tuple(rng.sample(words, 2)), rng.choice(["", "b", "c", "d"])
        exact = {w: p(model, " ".join([*history, w])) for w in words if w.startswith(prefix)}
        offered = [exact[word] for word in top_three(index, history, prefix)]
        # Scores take a byte each, so words that all but tie may swap.
        assert offered == pytest.approx(sorted(exact.values(), reverse=True)[:3], rel=0.03)


def test_stupid_backoff_ranks_as_its_definition_does_on_the_raw_text(make_index):
    sentences = [[*line.split(), "</s>"] for line in random_text().splitlines()]
    seen = Counter(
        tuple(s[at : at + n]) for s in sentences for n in (1, 2, 3) for at in range(len(s) - n + 1)
    )

    def score(*ngram):
        if len(ngram) == 1:
            return seen[ngram] / sum(map(len, sentences))
        return seen[ngram] / seen[ngram[:-1]] if seen[ngram] else 0.4 * score(*ngram[1:])

    index = Index(make_index(random_text(), order=3, smoothing="stupid-backoff"))
    words = index.vocabulary.words[FIRST_WORD:]
    for history in zip(words, words[5:] + words[:5], strict=True):
        offered = [score(*history, word) for word in top_three(index, history)]
        best = sorted((score(*history, word) for word in words), reverse=True)[:3]
        assert offered == pytest.approx(best, rel=0.03)
