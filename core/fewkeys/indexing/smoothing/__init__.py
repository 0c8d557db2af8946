"""Estimators: each turns counts into a back-off model over the same n-grams."""

from collections.abc import Callable

from fewkeys.errors import FewkeysError
from fewkeys.indexing.backoff_model import BackoffModel
from fewkeys.indexing.counts import Counts
from fewkeys.indexing.smoothing.interpolation import interpolation
from fewkeys.indexing.smoothing.katz import katz
from fewkeys.indexing.smoothing.kneser_ney import kneser_ney
from fewkeys.indexing.smoothing.stupid_backoff import stupid_backoff

Estimator = Callable[[Counts], BackoffModel]

ESTIMATORS: dict[str, Estimator] = {
    "kneser-ney": kneser_ney,
    "katz": katz,
    "interpolation": interpolation,
    "stupid-backoff": stupid_backoff,
}


def estimator(name: str) -> Estimator:
    if name not in ESTIMATORS:
        raise FewkeysError(f"there is no smoothing {name!r}: use {', '.join(ESTIMATORS)}")
    return ESTIMATORS[name]
