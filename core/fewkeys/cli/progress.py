"""The progress bar of the commands that read a corpus."""

import sys
from collections.abc import Iterator
from contextlib import contextmanager

from fewkeys.indexing.pipeline import Progress

_STEPS = 1000


@contextmanager
def progress_bar() -> Iterator[Progress | None]:
    """On a terminal only. It is wiped at the end."""
    if not sys.stderr.isatty():
        yield None
        return
    from tqdm import tqdm

    layout = "{desc:<15}{percentage:3.0f}% |{bar}| {elapsed}"
    with tqdm(total=_STEPS, bar_format=layout, leave=False, miniters=0) as bar:

        def show(stage: str, done: float) -> None:
            bar.set_description_str(stage, refresh=stage != bar.desc)
            bar.update(int(done * _STEPS) - bar.n)

        yield show
