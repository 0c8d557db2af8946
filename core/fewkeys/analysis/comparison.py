"""Testing several smoothing methods, orders and sizes on the same held-out text."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from pathlib import Path

from fewkeys.analysis.evaluation import WORDS, Figures
from fewkeys.analysis.holdout import SHARE, Split, figures_against, split
from fewkeys.index.model import ORDERS
from fewkeys.indexing.backoff_model import BackoffModel
from fewkeys.indexing.language_detection import detect_language
from fewkeys.indexing.options import MEGABYTE, SMALLEST_SIZE, BuildOptions
from fewkeys.indexing.packing import write_index
from fewkeys.indexing.pipeline import Progress, count, part_of
from fewkeys.indexing.smoothing import ESTIMATORS, add_k
from fewkeys.text.languages import AUTOMATIC

METHODS = ESTIMATORS | {"add-k": add_k}
_SIZES = 4
_SHRINKING = 3
_LEAST_BYTES_PER_WORD = 20  # below this, the words leave little room for n-grams


@dataclass(frozen=True)
class Outcome:
    smoothing: str
    order: int
    size: int
    ngrams: int
    figures: Figures


@dataclass(frozen=True)
class Comparison:
    """Every method at `order`, and `smoothing` at every order."""

    smoothing: str
    order: int
    outcomes: list[Outcome]
    notes: list[str]


def compare(
    paths: Iterable[str | Path],
    share: float = SHARE,
    options: BuildOptions | None = None,
    *,
    boost: bool = False,
    words: int = WORDS,
    progress: Progress | None = None,
) -> Comparison:
    """Vary the method and the order of `options` in turn, each at several sizes up to its own."""
    options = options or BuildOptions()
    plan = {order: [options.smoothing] for order in (options.order, *ORDERS)}
    plan[options.order] = list(dict.fromkeys([options.smoothing, *METHODS]))
    with split(paths, share, options.seed, words, options) as parts:
        if options.language == AUTOMATIC:
            with parts.training.open("rb") as text:
                options = replace(options, language=detect_language(text.read(MEGABYTE)))
        experiment = _Experiment(
            parts, options, boost, progress, models=sum(map(len, plan.values()))
        )
        for order, methods in plan.items():
            counts = count([parts.training], replace(options, order=order), experiment.progress(0))
            for method in methods:
                experiment.test(method, METHODS[method](counts))
            del counts  # free the memory before the next order is counted
    return Comparison(options.smoothing, options.order, experiment.outcomes, parts.notes)


class _Experiment:
    """Tests models at several sizes. The first model's full size sets the smaller ones for all."""

    def __init__(
        self,
        parts: Split,
        options: BuildOptions,
        boost: bool,
        progress: Progress | None,
        models: int,
    ) -> None:
        self.outcomes: list[Outcome] = []
        self._parts, self._options, self._boost = parts, options, boost
        self._progress, self._steps, self._done = progress, models * _SIZES, 0

    def progress(self, steps: int) -> Progress:
        """The callback for work that takes the next `steps` steps of the whole comparison."""
        return part_of(self._progress, self._done / self._steps, (self._done + steps) / self._steps)

    def test(self, method: str, model: BackoffModel) -> None:
        least = SMALLEST_SIZE + _LEAST_BYTES_PER_WORD * len(model.words)
        self._test_at(self._options.size, method, model)
        self._done += 1
        for times in range(1, _SIZES):
            size = self.outcomes[0].size // _SHRINKING**times
            if least <= size < self.outcomes[-1].size:
                self._test_at(size, method, model)
            self._done += 1

    def _test_at(self, size: int, method: str, model: BackoffModel) -> None:
        index = self._parts.training.with_name(f"{method}, order {model.order}, {size} bytes")
        header = write_index(model, index, {"language": self._options.language}, size)
        figures = figures_against(index, self._parts.tests, self._boost, self.progress(1))
        ngrams = sum(header["ngrams"][1:])
        self.outcomes.append(Outcome(method, model.order, index.stat().st_size, ngrams, figures))
        index.unlink()
