"""The model's interface: the next token's probabilities after a text, and after branches from it.

It works a bounded pass at a time, and reuses whatever its KV caches hold.
"""

from collections import OrderedDict
from collections.abc import Iterable
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from fewkeys.boost.network import CAPACITY, Network
from fewkeys.boost.tokenizer import Tokens

TokenProbabilities = NDArray[np.float32]

STEP = 24  # tokens in one pass: a new request waits for at most one such pass
LONGEST_BRANCH = 40
LONGEST_TEXT = CAPACITY - 4 * STEP
_RESULTS_KEPT = 96


class Request(NamedTuple):
    text: Tokens
    branches: tuple[Tokens, ...] = ()
    """Other ways for the text to go on. There is a result after each of their tokens."""
    is_prefill: bool = False
    """A prefill fills the spare KV cache, `STEP` tokens at a time, and computes no logits."""

    def nodes(self) -> list[Tokens]:
        """Every beginning of a branch, each after its own beginnings."""
        paths = (branch[: end + 1] for branch in self.branches for end in range(len(branch)))
        return list(dict.fromkeys(paths))


class KVCache:
    """A text in the first slots, and after it the nodes of a tree of branches."""

    def __init__(self, network: Network) -> None:
        self._network, self._memory = network, network.new_memory()
        self.text: Tokens = ()
        self._slots: dict[Tokens, int] = {}

    def shared_length(self, text: Tokens) -> int:
        if text[: len(self.text)] == self.text:
            return len(self.text)
        pairs = enumerate(zip(self.text, text, strict=False))
        return next((at for at, (a, b) in pairs if a != b), len(text))

    def turn_to(self, text: Tokens) -> None:
        """Keep as much as begins a text. A branch that it has taken becomes part of it."""
        if text == self.text:
            return
        length, taken = self.shared_length(text), []
        if length == len(self.text):
            for end in range(length + 1, len(text) + 1):
                if (slot := self._slots.get(text[length:end])) is None:
                    break
                taken.append(slot)
            self._memory.move(taken, length)
        self.text, self._slots = text[: length + len(taken)], {}

    def extend(self, tokens: Tokens, wants_last: bool) -> NDArray[np.float32]:
        start, self.text, self._slots = len(self.text), self.text + tokens, {}
        sees = np.tri(len(tokens), len(self.text), start, np.bool_)
        return self._network.run(self._memory, tokens, sees, [len(tokens) - 1] * wants_last)

    def branch(self, wanted: list[Tokens]) -> Iterable[tuple[Tokens, NDArray[np.float32]]]:
        """Read up to `STEP` nodes, on the way to those that are wanted. Give their logits."""
        if len(self.text) + len(self._slots) + STEP > CAPACITY or wanted[0] in self._slots:
            self._slots = {}
        nodes = [each for each in Request((), tuple(wanted)).nodes() if each not in self._slots]
        nodes = nodes[:STEP]
        for node in nodes:
            self._slots[node] = len(self.text) + len(self._slots)
        sees = np.zeros((len(nodes), len(self.text) + len(self._slots)), np.bool_)
        sees[:, : len(self.text)] = True
        for row, node in zip(sees, nodes, strict=True):
            row[[self._slots[node[: end + 1]] for end in range(len(node))]] = True
        tokens = [node[-1] for node in nodes]
        logits = self._network.run(self._memory, tokens, sees, range(len(nodes)))
        return zip(nodes, logits, strict=True)


class Scorer:
    def __init__(self, network: Network) -> None:
        self._caches = [KVCache(network), KVCache(network)]  # the one in use, and a spare
        self.results: OrderedDict[Tokens, TokenProbabilities] = OrderedDict()
        """For the latest texts that were read to their end. Any thread may look one up."""

    def has(self, request: Request) -> bool:
        return all(request.text + node in self.results for node in [(), *request.nodes()])

    def step(self, request: Request) -> bool:
        """Make one pass towards a request. False if it needs none."""
        text = request.text
        if request.is_prefill:
            return self._prefill(text)
        wanted = [node for node in [(), *request.nodes()] if not self._renew(text + node)]
        if not wanted:
            return False
        self._caches.sort(key=lambda cache: -cache.shared_length(text))
        cache = self._caches[0]
        cache.turn_to(text if wanted[0] else text[:-1])
        if unread := text[len(cache.text) :]:
            for logits in cache.extend(unread[:STEP], len(unread) <= STEP and not wanted[0]):
                self._keep(text, logits)
        else:
            for node, logits in cache.branch(wanted):
                self._keep(text + node, logits)
        return True

    def _prefill(self, text: Tokens) -> bool:
        spare = self._caches[1]
        spare.turn_to(text)
        if len(unread := text[len(spare.text) :]) < STEP:
            return False
        spare.extend(unread[:STEP], wants_last=False)
        return True

    def _renew(self, text: Tokens) -> bool:
        if is_kept := text in self.results:
            self.results.move_to_end(text)
        return is_kept

    def _keep(self, text: Tokens, logits: NDArray[np.float32]) -> None:
        odds = np.exp(logits - logits.max())
        self.results[text] = odds / odds.sum()
        if len(self.results) > _RESULTS_KEPT:
            self.results.popitem(last=False)
