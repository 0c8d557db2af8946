"""Building an index on most of a text, and typing the rest against it."""

from collections.abc import Iterable
from pathlib import Path

from fewkeys.analysis.evaluation import WORDS, Evaluation, Figures, figures_of, try_out
from fewkeys.analysis.progress import part_of
from fewkeys.analysis.splitting import split
from fewkeys.analysis.typist import word_spans
from fewkeys.errors import FewkeysError
from fewkeys.indexing.options import BuildOptions
from fewkeys.indexing.pipeline import Progress, build
from fewkeys.suggest.engine import Engine

SHARE = 0.1


def evaluate_held_out(
    paths: Iterable[str | Path],
    share: float = SHARE,
    options: BuildOptions | None = None,
    *,
    boost: bool = False,
    words: int = WORDS,
    progress: Progress | None = None,
) -> Evaluation:
    """The seed in `options` decides which documents are held out. About `words` are typed."""
    options = options or BuildOptions()
    with split(paths, share, options.seed, words) as parts:
        index = parts.training.with_name("the rest")
        build([parts.training], index, options, part_of(progress, 0.0, 0.6))
        figures = figures_against(index, parts.tests, boost, part_of(progress, 0.6, 1.0))
    return Evaluation([figures], figures, parts.notes)


def figures_against(index: Path, tests: list[str], boost: bool, progress: Progress) -> Figures:
    words = sum(1 for text in tests for _ in word_spans(text))
    if not words:
        raise FewkeysError("no words were held out: choose a larger share, or another seed")
    with Engine([index], boost=boost, personal=False) as engine:
        return figures_of("held out", try_out(engine, tests, words, progress), engine)
