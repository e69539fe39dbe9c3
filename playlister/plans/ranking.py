"""What was learned about a library's playlists, and the inbox that follows. Pages only read it."""

from datetime import datetime
from typing import NamedTuple

from pydantic import BaseModel

from playlister.library import store
from playlister.library.models import Library, Origin, Playlist
from playlister.plans.learning import Advice
from playlister.plans.results import Kept


class Waiting(NamedTuple):
    song: int
    liked_at: float | None
    own: Advice | None  # None if it needs no home of this sort
    made: Advice | None


class Learned(BaseModel):
    size: int = 0
    kind: str = ""  # why it starts unticked
    songs: list[int] = []  # those that taught
    predictability: float | None = None
    out_of_place: list[int] = []
    would_fit: list[tuple[int, float]] = []


class Ranking(BaseModel):
    read_at: datetime  # it knows nothing of later decisions
    waiting: list[Waiting] = []  # the newest like first
    recent: list[Waiting] = []  # just decided, and kept so that an undo brings them back at once
    playlists: dict[int, Learned] = {}
    taking_part: list[int] = []
    full: list[int] = []
    strays: list[tuple[str, list[int]]] = []  # a name, and songs that fit nowhere
    problem: str = ""  # why the chosen method could not be used


RANKING = Kept("ranking", Ranking.model_validate_json)


def fileable(library: Library) -> list[Playlist]:
    """With Spotify connected, a playlist known only from a file cannot be written to."""
    if not library.follows_spotify:
        return store.own_playlists(library)
    return [p for p in store.playlists_from(library, Origin.SPOTIFY, Origin.MADE) if p.read_at]
