"""How far to believe the profile rather than the indexes, learned from how well each predicts.

The model is a chain: the longest context takes its share of the probability, the next a share of
the rest, and so on down to single words; the indexes get what is left. Contexts of one length that
were seen about as often, with about as much variety, are one kind, and have one share. Each learned
word moves the shares by a step of online expectation-maximisation.
"""

from fewkeys.profile.contexts import Followers

SINGLE_WORDS, TOPICAL_WORDS = 0, 1
"""The kinds that have no context."""

_MOST_SHARE = 0.9
_SHARE_WHEN_CONSTANT = 0.02
_PRIOR_TRIALS = 40.0
_REMEMBERED_TRIALS = 1500.0

Scores = dict[int, tuple[float, float]]
"""For each kind: how often it predicted the word, and how often it had the chance."""


def kind_of(length: int, followers: Followers) -> int:
    """Its digits are the context's length, its uses in doublings, and its variety in thirds."""
    uses = followers.uses
    variety = min(3 * (len(followers.weights) - 1) // max(uses - 1, 1), 2)
    return length * 100 + min((uses - 1).bit_length(), 7) * 10 + variety


def _prior(kind: int) -> float:
    if kind in (SINGLE_WORDS, TOPICAL_WORDS):
        return 0.01
    doublings, variety = kind // 10 % 10, kind % 10
    return (0.05, 0.2, 0.3, 0.3, 0.3, 0.2, 0.15, 0.1)[doublings] * (1.0, 0.5, 0.25)[variety]


def _discount(kind: int) -> float:
    """Scores are won against the bare indexes, but rescaling do part of the short contexts' job."""
    return 0.5 if kind == SINGLE_WORDS else 0.6 if kind // 100 == 1 else 1.0


class Trust:
    def __init__(self, scores: Scores) -> None:
        self.scores = scores
        self._shares: dict[int, float] = {}

    def share(self, kind: int) -> float:
        if (share := self._shares.get(kind)) is None:
            hits, trials = self.scores.get(kind, (0.0, 0.0))
            share = (hits + _prior(kind) * _PRIOR_TRIALS) / (trials + _PRIOR_TRIALS)
            share = self._shares[kind] = min(share * _discount(kind), _MOST_SHARE)
        return share

    def constancy(self, kind: int) -> float:
        """For a kind with no context: from 0, if rare words never come back, to 1."""
        return min(self.share(kind) / _SHARE_WHEN_CONSTANT, 1.0)

    def add(self, scores: Scores) -> None:
        for kind, (new_hits, new_trials) in scores.items():
            hits, trials = self.scores.get(kind, (0.0, 0.0))
            fading = 0.5 ** (new_trials / _REMEMBERED_TRIALS)
            self.scores[kind] = hits * fading + new_hits, trials * fading + new_trials
        self._shares = {}
