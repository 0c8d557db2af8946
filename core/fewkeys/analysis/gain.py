"""What an index adds to the bundled English one: the same text, typed without it and with it."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from fewkeys.analysis.evaluation import Figures, evaluate
from fewkeys.analysis.holdout import SHARE, figures_against, split
from fewkeys.analysis.summary import tables_of
from fewkeys.analysis.tables import Table
from fewkeys.indexing.options import BuildOptions
from fewkeys.indexing.pipeline import Progress, build, part_of
from fewkeys_assets import ENGLISH_INDEX


@dataclass(frozen=True)
class Gain:
    alone: Figures
    together: Figures
    notes: list[str]

    def tables(self, name: str) -> list[Table]:
        """With a row for each way of typing. `name` is what to call the index."""
        english, own = self.together.fits
        alone = replace(self.alone, fits=[replace(english, index="English")])
        together = replace(self.together, fits=[replace(own, index=name)])
        return tables_of([("English alone", alone), (f"With {name}", together)])


def gain_held_out(
    paths: Sequence[Path], options: BuildOptions, words: int, progress: Progress | None = None
) -> Gain:
    """Build on most of these files, and type the rest."""
    with split(paths, SHARE, options.seed, words, options) as parts:
        index = parts.training.with_name("the rest")
        build([parts.training], index, options, part_of(progress, 0.0, 0.4))
        alone = figures_against(ENGLISH_INDEX, parts.tests, False, part_of(progress, 0.4, 0.7))
        together = figures_against(
            index, parts.tests, False, part_of(progress, 0.7, 1.0), after=[ENGLISH_INDEX]
        )
    return Gain(alone, together, parts.notes)


def gain_on(
    paths: Sequence[Path], index: Path, words: int, progress: Progress | None = None
) -> Gain:
    """Type these files. It is fair only if the index was not built from them."""
    alone = evaluate(paths, [ENGLISH_INDEX], words=words, progress=part_of(progress, 0.0, 0.5))
    both = [ENGLISH_INDEX, index]
    together = evaluate(paths, both, words=words, progress=part_of(progress, 0.5, 1.0))
    return Gain(alone.total, together.total, together.notes)
