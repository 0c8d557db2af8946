"""Sorting words into topics and roles. `fewkeys.index.word_classes` reads the result."""

from collections.abc import Callable, Iterable

from fewkeys.indexing.backoff_model import AnyInts, Ints
from fewkeys.indexing.word_classes.roles import role_sections
from fewkeys.indexing.word_classes.topics import topic_sections
from fewkeys.storage.container import Sections


def class_sections(streams: Callable[[], Iterable[AnyInts]], counts: Ints) -> Sections:
    """`counts` is how often each word id occurs in the streams. Too few words get no classes."""
    topics = topic_sections(streams(), counts)
    return topics and {**topics, **role_sections(streams, counts)}
