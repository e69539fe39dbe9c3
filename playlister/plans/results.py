"""Keeps what workers work out about a library, and holds it ready in the process that reads it."""

import hashlib
from collections.abc import Callable
from functools import partial
from typing import Generic, TypeVar

from playlister.library.models import Library
from playlister.plans.memory import held
from playlister.plans.models import Result

T = TypeVar("T")


class _Replaced(Exception):
    """A worker stored a newer result between the reading of the stamp and of the data."""


class Kept(Generic[T]):
    def __init__(self, name: str, parse: Callable[[bytes], T]) -> None:
        self._name, self._parse = name, parse

    def put(self, library: Library, data: bytes, stamp: str = "") -> None:
        stamp = stamp or hashlib.sha256(data).hexdigest()
        Result.objects.bulk_create(
            [Result(library=library, name=self._name, stamp=stamp, data=data)],
            update_conflicts=True,
            unique_fields=["library", "name"],
            update_fields=["stamp", "data"],
        )

    def stamp(self, library: Library) -> str:
        rows = library.results.filter(name=self._name)
        return rows.values_list("stamp", flat=True).first() or ""

    def get(self, library: Library, made_from: str = "") -> T | None:
        """None if there is none yet, or if its stamp does not begin with `made_from`."""
        if not (stamp := self.stamp(library)).startswith(made_from):
            return None
        try:
            return held(self._name, library.pk, stamp, partial(self._load, library.pk, stamp))
        except _Replaced:
            return self.get(library, made_from)

    def _load(self, library_id: int, stamp: str) -> T | None:
        if not stamp:
            return None
        rows = Result.objects.filter(library=library_id, name=self._name, stamp=stamp)
        if (data := rows.values_list("data", flat=True).first()) is None:
            raise _Replaced
        return self._parse(bytes(data)) if data else None
