"""Reads texts a bounded step at a time, reusing whatever the attention caches already hold."""

from collections import OrderedDict
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from fewkeys.boost.network import CAPACITY, Cache, Network
from fewkeys.boost.pieces import NO_PIECE, Pieces, Splitter
from fewkeys.boost.prompts import PRIMER

Outlook = NDArray[np.float32]
"""The probability of each piece coming next."""

_STEP = 24  # pieces in one pass, which is as long as stale work can delay fresh
_OUTLOOKS_KEPT = 48


class Wish(NamedTuple):
    text: str
    is_rehearsal: bool = False
    """A rehearsal wants no outlook, only the spare cache filled, and only by whole steps."""


class Reader:
    def __init__(self, network: Network, splitter: Splitter) -> None:
        self._network, self._splitter = network, splitter
        self._primer = (NO_PIECE, *splitter.split(PRIMER))
        self._caches = [network.new_cache(), network.new_cache()]  # the one in use, and a spare
        self.outlooks: OrderedDict[str, Outlook] = OrderedDict()
        """For the latest texts that were read to their end. Any thread may look one up."""

    def step(self, wish: Wish) -> bool:
        """Make one pass towards a wish. False if it needs none."""
        if wish.text in self.outlooks:
            self.outlooks.move_to_end(wish.text)
            return False
        pieces = self._pieces(wish.text)
        if wish.is_rehearsal:
            return self._rehearse(pieces)
        self._caches.sort(key=lambda cache: -_held(cache, pieces))
        cache = self._caches[0]
        start = min(_held(cache, pieces), len(pieces) - 1)
        is_last = start + _STEP >= len(pieces)
        logits = self._network.run(cache, pieces[start : start + _STEP], start, int(is_last))
        if is_last:
            odds = np.exp(logits[0] - logits.max())
            self.outlooks[wish.text] = odds / odds.sum()
            if len(self.outlooks) > _OUTLOOKS_KEPT:
                self.outlooks.popitem(last=False)
        return True

    def _rehearse(self, pieces: Pieces) -> bool:
        spare = self._caches[1]
        start = _held(spare, pieces)
        if start + _STEP > len(pieces):
            return False
        self._network.run(spare, pieces[start : start + _STEP], start, wanted=0)
        return True

    def _pieces(self, text: str) -> Pieces:
        pieces = self._splitter.split(text)
        room = CAPACITY - len(self._primer) - 1  # a lone piece is padded
        while len(pieces) > room:  # figures and other scripts take a piece or more a character
            pieces = pieces[room // 2 :]
        return self._primer + pieces


def _held(cache: Cache, pieces: Pieces) -> int:
    """How many of the first pieces the cache holds."""
    pairs = enumerate(zip(cache.pieces, pieces, strict=False))
    return next((at for at, (a, b) in pairs if a != b), min(len(cache.pieces), len(pieces)))
