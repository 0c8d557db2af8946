"""Choosing by resting the pointer."""

from collections.abc import Hashable

GLANCE_SECONDS = 0.6


class Dwell:
    """Time on a target adds up, and is kept through a glance away."""

    def __init__(self) -> None:
        self._rested: dict[Hashable, float] = {}
        self._last_seen: dict[Hashable, float] = {}
        self._target: Hashable = None
        self._is_spent = False
        self._now = 0.0

    def update(self, target: Hashable, now: float, seconds: float, *, has_moved: bool) -> float:
        """How far the target is towards being chosen. 1 comes once, until the pointer leaves.

        A target that has come to the pointer, and not the pointer to it, is never chosen.
        """
        elapsed, self._now = min(now - self._now, GLANCE_SECONDS / 4), now
        for old in [each for each, seen in self._last_seen.items() if now - seen > GLANCE_SECONDS]:
            del self._rested[old], self._last_seen[old]
        if target != self._target:
            self._target, self._is_spent, elapsed = target, not has_moved, 0.0
        if target is None or self._is_spent:
            return 0.0
        self._last_seen[target] = now
        rested = self._rested[target] = self._rested.get(target, 0.0) + elapsed
        if rested >= seconds:
            self.cancel()
        return min(rested / seconds, 1.0)

    def cancel(self) -> None:
        """The present target has been chosen, or must not be."""
        self._is_spent = True
        self._rested, self._last_seen = {}, {}
