"""Holds large things ready in this process: only the newest version, and for a few owners."""

from collections.abc import Callable, Hashable
from functools import cache, lru_cache
from threading import RLock
from typing import Any, TypeVar

T = TypeVar("T")
OWNERS = 4  # for each kind of thing


@cache
def _shelves(kind: str) -> Callable[[int], tuple[RLock, dict[Hashable, Any]]]:
    return lru_cache(maxsize=OWNERS)(lambda owner: (RLock(), {}))


def held(kind: str, owner: int, version: Hashable, make: Callable[[], T]) -> T:
    """Threads that ask at once wait for the first to make it."""
    lock, shelf = _shelves(kind)(owner)
    with lock:
        if version not in shelf:
            shelf.clear()
            shelf[version] = make()
        thing: T = shelf[version]
    return thing


def release_memory() -> None:
    _shelves.cache_clear()
