"""Caching a function of text that anyone can type."""

from collections.abc import Callable
from functools import lru_cache, wraps
from typing import TypeVar

T = TypeVar("T")

MAX_CACHED_LENGTH = 200


def cache_short_text(maxsize: int) -> Callable[[Callable[[str], T]], Callable[[str], T]]:
    """Like `lru_cache`, which limits how many keys it holds but not how long each is."""

    def decorate(function: Callable[[str], T]) -> Callable[[str], T]:
        cached = lru_cache(maxsize)(function)

        @wraps(function)
        def call(text: str) -> T:
            return cached(text) if len(text) <= MAX_CACHED_LENGTH else function(text)

        return call

    return decorate
