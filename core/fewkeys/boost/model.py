"""All that Boost holds in memory, and what it says when that cannot be had."""

import ctypes
import sys
from collections.abc import Iterator
from contextlib import contextmanager

from fewkeys.boost import store
from fewkeys.boost.network import Network
from fewkeys.boost.reader import Reader
from fewkeys.boost.spellings import Spellings
from fewkeys.boost.weights import Weights
from fewkeys.errors import FewkeysError
from fewkeys.index.vocabulary import Vocabulary


class Model:
    def __init__(self, vocabulary: Vocabulary) -> None:
        store.require_memory()
        weights = Weights()
        splitter, network = weights.splitter(), Network(weights)
        del weights  # unmapped before more is built, to lower the peak of memory
        self.reader = Reader(network, splitter)
        self.spellings = {gap: Spellings(vocabulary, splitter, gap) for gap in (" ", "")}
        return_memory()


def return_memory() -> None:
    """glibc keeps what the runtime frees, hundreds of megabytes, until it is asked for it."""
    if sys.platform == "linux" and (trim := getattr(ctypes.CDLL(None), "malloc_trim", None)):
        trim(0)


@contextmanager
def explaining_failure() -> Iterator[None]:
    """The runtime's exceptions share no base class, and name a lack of memory only in words."""
    try:
        yield
    except FewkeysError:
        raise
    except Exception as error:
        if isinstance(error, MemoryError) or "alloc" in str(error):
            raise store.TooLittleMemoryError from error
        cause = " ".join(str(error).split())
        raise FewkeysError(f"Boost cannot run on this computer ({cause}): leave it off") from error
