"""Reads texts a bounded step at a time, reusing whatever the KV caches already hold."""

from collections import OrderedDict
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from fewkeys.boost.network import CAPACITY, Cache, Network
from fewkeys.boost.prompts import PRIMER
from fewkeys.boost.tokenizer import NO_TOKEN, Tokenizer, Tokens

TokenProbabilities = NDArray[np.float32]
"""The probability of each token coming next."""

_STEP = 24  # tokens in one pass: a new request waits for at most one such pass
_RESULTS_KEPT = 48


class Request(NamedTuple):
    text: str
    is_prefill: bool = False
    """A prefill fills the spare KV cache, `_STEP` tokens at a time, and computes no logits."""


class Scorer:
    def __init__(self, network: Network, tokenizer: Tokenizer) -> None:
        self._network, self._tokenizer = network, tokenizer
        self._primer = (NO_TOKEN, *tokenizer.split(PRIMER))
        self._caches = [network.new_cache(), network.new_cache()]  # the one in use, and a spare
        self.results: OrderedDict[str, TokenProbabilities] = OrderedDict()
        """For the latest texts that were read to their end. Any thread may look one up."""

    def step(self, request: Request) -> bool:
        """Make one pass towards a request. False if it needs none."""
        if request.text in self.results:
            self.results.move_to_end(request.text)
            return False
        tokens = self._tokens(request.text)
        if request.is_prefill:
            return self._prefill(tokens)
        self._caches.sort(key=lambda cache: -_cached_length(cache, tokens))
        cache = self._caches[0]
        start = min(_cached_length(cache, tokens), len(tokens) - 1)
        is_last = start + _STEP >= len(tokens)
        logits = self._network.run(cache, tokens[start : start + _STEP], start, int(is_last))
        if is_last:
            odds = np.exp(logits[0] - logits.max())
            self.results[request.text] = odds / odds.sum()
            if len(self.results) > _RESULTS_KEPT:
                self.results.popitem(last=False)
        return True

    def _prefill(self, tokens: Tokens) -> bool:
        spare = self._caches[1]
        start = _cached_length(spare, tokens)
        if start + _STEP > len(tokens):
            return False
        self._network.run(spare, tokens[start : start + _STEP], start, wanted=0)
        return True

    def _tokens(self, text: str) -> Tokens:
        tokens = self._tokenizer.split(text)
        room = CAPACITY - len(self._primer) - 1  # a lone token is padded
        while len(tokens) > room:  # figures and other scripts take a token or more a character
            tokens = tokens[room // 2 :]
        return self._primer + tokens


def _cached_length(cache: Cache, tokens: Tokens) -> int:
    """How many of the first tokens the cache holds."""
    pairs = enumerate(zip(cache.tokens, tokens, strict=False))
    return next((at for at, (a, b) in pairs if a != b), min(len(cache.tokens), len(tokens)))
