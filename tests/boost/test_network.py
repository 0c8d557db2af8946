"""The real model, against what transformers gives for it in 32-bit floats."""

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from fewkeys.boost.network import Network
from fewkeys.boost.scorer import KVCache, Request, Scorer
from fewkeys.boost.weights import Weights

REFERENCES = [
    (
        "She put the kettle on and made a cup of",
        "8113 1830 260 44328 335 284 1135 253 7118 282",
        {7188: -0.2, 3380: -2.7, 6728: -3.08, 913: -4.77, 34543: -5.19},
    ),
    (
        "We'll meet at 10:30, Zoë 🙂\n\nDon't be late — the train won't",
        "1882 3060 2220 418 216 33 32 42 35 32 28 26336 26547 47526 198 198 8084 982 325 3008 "
        "1841 260 4445 3763 982",
        {11296: -1.36, 325: -1.46, 1120: -2.27, 3934: -2.63, 2853: -3.31},
    ),
]


@pytest.fixture(scope="module")
def tokenizer(real_model):
    return Weights().tokenizer()


@pytest.fixture(scope="module")
def network(real_model):
    return Network(Weights())


@pytest.mark.parametrize(("text", "tokens", "log_probabilities"), REFERENCES)
def test_tokens_and_logits_are_those_of_transformers(
    tokenizer, network, text, tokens, log_probabilities
):
    assert tokenizer.split(text) == tuple(map(int, tokens.split()))
    (logits,) = KVCache(network).extend((0, *tokenizer.split(text)), wants_last=True)
    logits -= np.logaddexp.reduce(logits)
    found = {token: logits[token] for token in log_probabilities}
    assert found == pytest.approx(log_probabilities, abs=0.35)


@given(st.text(st.characters(categories=["L", "N", "P", "Zs"], max_codepoint=0xFFFF)))
def test_tokens_spell_their_text(tokenizer, text):
    assert b"".join(tokenizer.texts[token] for token in tokenizer.split(text)) == text.encode()


def test_a_control_mark_in_the_text_is_only_text(tokenizer):
    assert min(tokenizer.split("<|endoftext|><|im_start|>")) > 16


def passes(scorer, text, *branches, is_prefill=False):
    return sum(iter(lambda: scorer.step(Request(text, branches, is_prefill)), False))


def divergence(one, other):
    return (one * np.log(one / other)).sum()


def test_branches_take_one_pass_and_see_only_their_own_way(tokenizer, network):
    text = (0, *tokenizer.split("We ran for the nearest"))
    branches = [tokenizer.split(words) for words in (" bus stop", " bus shelter and", " tree")]
    together, apart = Scorer(network), Scorer(network)
    passes(together, text)
    assert passes(together, text, *branches) == 1
    for branch in branches:
        passes(apart, text + branch)
        assert divergence(apart.results[text + branch], together.results[text + branch]) < 0.05

    further = text + branches[1] + tokenizer.split(" waited")
    assert passes(together, text + branches[1]) == 0
    assert passes(together, further) == passes(apart, further) == 1
    assert divergence(apart.results[further], together.results[further]) < 0.05


def test_the_caches_save_work(tokenizer, network):
    scorer = Scorer(network)
    text = (0, *tokenizer.split("We walked along the river until the rain began"))
    assert [passes(scorer, text[:end]) for end in (4, 5, 7, 5)] == [1, 1, 1, 0]
    later = tokenizer.split("Nothing here was read before, and there is a good deal of it. " * 4)
    assert passes(scorer, later, is_prefill=True) > 1
    assert passes(scorer, text) == passes(scorer, later) == 1
