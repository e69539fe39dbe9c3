"""Chooses songs from a studied library, by seeds and words."""

from typing import Literal, NamedTuple

import numpy as np
from pydantic import BaseModel

from analysis.finding import Finder, Found, Method, Request, first_of
from playlister.library import store
from playlister.library.models import Library
from playlister.library.texts import cached_model
from playlister.plans.extras import SONGWARDS
from playlister.plans.layout import PlanError
from playlister.plans.memory import held
from playlister.plans.study import Study


class Recipe(BaseModel):
    """Like a Request, but by song ids, so that it outlasts changes to the library."""

    seeds: list[int] = []
    playlist: int | None = None  # to extend; its songs come on top of the length
    words: str = ""
    size: int = Request().size
    minutes: int | None = None
    adventure: float = 0
    per_artist: int | None = None
    more: list[int] = []
    less: list[int] = []
    among: Literal["", "forgotten", "everything"] = ""
    method: Method = ""

    @property
    def is_empty(self) -> bool:
        return not (self.has_lead or self.among == "forgotten")

    @property
    def has_lead(self) -> bool:
        return bool(self.seeds or self.playlist or self.words or self.more)


class Choice(NamedTuple):
    found: Found
    extended: list[int]  # the rows of the playlist that is extended
    songs: list[int]  # with its local files and the like, for the plan to list as set aside


def _finder(library: Library, study: Study) -> Finder:
    songs, vectors = study.workspace.songs, study.workspace.vectors
    songwards = SONGWARDS.get(library, study.stamp)

    def build() -> Finder:
        return Finder(songs, vectors, study.titled, cached_model(library), songwards)

    return held("finder", library.pk, (study, songwards), build)


def _extended(library: Library, recipe: Recipe) -> list[int]:
    if not recipe.playlist:
        return []
    if not (playlist := library.playlists.filter(pk=recipe.playlist, is_likes=False).first()):
        raise PlanError("The playlist to extend is no longer in your library.")
    return store.songs_by_playlist([playlist])[playlist.pk]


def choose(library: Library, study: Study, recipe: Recipe) -> Choice:
    workspace, base = study.workspace, _extended(library, recipe)
    extended = workspace.recordings(base)
    found = _find(library, study, recipe, extended)
    set_aside = [song for song in base if song not in workspace.recording_of]
    return Choice(found, extended, workspace.ids(found.rows) + set_aside)


def _find(library: Library, study: Study, recipe: Recipe, extended: list[int]) -> Found:
    workspace = study.workspace
    pools = {"": study.own_rows, "forgotten": workspace.recordings(study.forgotten)}
    seeds = list(dict.fromkeys(extended + workspace.recordings(recipe.seeds)))
    minutes_there = round(np.nansum(workspace.column("duration_ms")[extended]) / 60_000)
    request = Request(
        **recipe.model_dump(include={"words", "adventure", "per_artist", "method"}),
        seeds=seeds,
        size=recipe.size + len(extended),
        minutes=recipe.minutes and recipe.minutes + minutes_there,
        more=workspace.recordings(recipe.more),
        less=workspace.recordings(recipe.less),
        among=pools.get(recipe.among),
    )
    if not recipe.has_lead:
        return first_of(workspace.songs, request)
    if not (seeds or request.more or request.words):
        raise PlanError("Those songs are not in your library. Search for others.")
    try:
        return _finder(library, study).find(request)
    except ValueError as problem:
        raise PlanError(str(problem)) from problem
