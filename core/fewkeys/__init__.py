"""Offline word prediction: `Engine().suggest("see you to")`."""

from typing import TYPE_CHECKING

from fewkeys.errors import FewkeysError

if TYPE_CHECKING:
    from fewkeys.suggest.engine import Engine

__all__ = ["Engine", "FewkeysError"]
__version__ = "1.1.0"


def __getattr__(name: str) -> object:
    # On first use, so that `fewkeys --help` and indexing workers do not pay for the engine.
    if name == "Engine":
        from fewkeys.suggest.engine import Engine

        return Engine
    raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
