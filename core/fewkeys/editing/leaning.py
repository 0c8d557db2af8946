"""Which key a shaky press was meant for."""

from collections.abc import Mapping
from math import log

Point = tuple[float, float]
"""In widths and heights of a key."""

_SPREAD = 0.5  # of a press around the centre of its key
_EXPONENT = 0.7  # so that a likely letter cannot shut out an unlikely one
_CORE = 0.25  # the middle half of a key is always its own
_LEAST = 1e-4


def meant_key(press: Point, centres: Mapping[str, Point], letters: Mapping[str, float]) -> str:
    """`letters` has the probability of each coming next."""
    offsets = {key: (press[0] - x, press[1] - y) for key, (x, y) in centres.items()}

    def score(key: str) -> tuple[bool, float]:
        x, y = offsets[key]
        likelihood = -(x * x + y * y) / (2 * _SPREAD**2)
        return max(abs(x), abs(y)) <= _CORE, likelihood + _EXPONENT * log(
            letters.get(key, 0) + _LEAST
        )

    return max(offsets, key=score)
