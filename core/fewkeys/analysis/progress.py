"""Telling how far a job of several steps has come."""

from fewkeys.indexing.pipeline import Progress


def part_of(progress: Progress | None, start: float, stop: float) -> Progress:
    """For a step that takes the whole job from `start` to `stop`."""
    return lambda stage, done: progress and progress(stage, start + (stop - start) * done)
