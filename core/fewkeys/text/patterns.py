"""Unicode patterns that are compiled on first use, as a window can open without any of them."""

from collections.abc import Callable
from functools import cache
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from regex import Pattern


def pattern(source: str) -> "Callable[[], Pattern[str]]":
    @cache
    def compiled() -> "Pattern[str]":
        import regex

        return regex.compile(source)

    return compiled
