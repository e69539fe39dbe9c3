"""Holds large things ready in this process: only the newest version, and for a few owners."""

from collections.abc import Callable, Hashable
from functools import cache, lru_cache
from typing import Any, TypeVar

T = TypeVar("T")
OWNERS = 4  # for each kind of thing


@cache
def _shelves(kind: str) -> Callable[[int], dict[Hashable, Any]]:
    return lru_cache(maxsize=OWNERS)(lambda owner: {})


def held(kind: str, owner: int, version: Hashable, make: Callable[[], T]) -> T:
    shelf: dict[Hashable, T] = _shelves(kind)(owner)
    try:
        return shelf[version]
    except KeyError:
        shelf.clear()
        return shelf.setdefault(version, make())


def release_memory() -> None:
    _shelves.cache_clear()
