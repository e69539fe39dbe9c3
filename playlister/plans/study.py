"""The whole library as one workspace: its likes, and the songs of every playlist read."""

import hashlib
import io
import json
from dataclasses import dataclass
from functools import cached_property
from zipfile import ZipFile

import numpy as np

from analysis.finding import Titled
from playlister.library import store
from playlister.library.forgotten import forgotten_likes
from playlister.library.models import Library, Origin
from playlister.library.recordings import Held
from playlister.plans.materials import Materials
from playlister.plans.results import Kept
from playlister.plans.workspace import Workspace


@dataclass(frozen=True, eq=False)
class Study:
    stamp: str
    workspace: Workspace
    own_songs: list[int]  # all but those that are only in followed playlists
    playlists: list[tuple[int, str, list[int]]]  # id, title and songs, of own and followed ones
    forgotten: list[int]

    @cached_property
    def own_rows(self) -> list[int]:
        return sorted(self.workspace.recordings(self.own_songs))

    @cached_property
    def titled(self) -> list[Titled]:
        return [Titled(name, self.workspace.recordings(songs)) for _, name, songs in self.playlists]


def _parse(data: bytes) -> Study:
    parts = ZipFile(io.BytesIO(data))
    workspace = Workspace.from_bytes(parts.read("inputs"), parts.read("vectors"))
    workspace.keep_points(np.load(io.BytesIO(parts.read("points"))))
    return Study(parts.read("stamp").decode(), workspace, *json.loads(parts.read("lists")))


STUDY = Kept("study", _parse)


def renew_study(library: Library) -> None:
    rows = store.all_members(library)
    # The day on which a song joined a playlist would give that playlist away to the learner.
    likes = rows.filter(playlist__is_likes=True, staged_by=None)
    others = store.tracks_in(rows.filter(staged_by=None).exclude(song__in=likes.values("song")))
    undated = [Held(song, track, None) for song, track in sorted(others.items())]
    materials = Materials(library, store.held_in(likes) + undated)
    own = rows.filter(staged_by=None).exclude(playlist__origin=Origin.FOLLOWED)
    playlists = store.own_playlists(library) + store.playlists_from(library, Origin.FOLLOWED)
    songs = store.chosen_songs(library, playlists)
    titled = [(each.pk, each.name, songs[each.pk]) for each in playlists if songs[each.pk]]
    own_songs = sorted(set(own.values_list("song", flat=True)))
    lists = json.dumps([own_songs, titled, forgotten_likes(library)])
    stamp = hashlib.sha256((materials.fingerprint + lists).encode()).hexdigest()
    if stamp == STUDY.stamp(library):
        return
    workspace = materials.build()
    np.save(points := io.BytesIO(), workspace.points(""))
    with ZipFile(file := io.BytesIO(), "w") as parts:
        parts.writestr("stamp", stamp)
        parts.writestr("lists", lists)
        parts.writestr("inputs", materials.data)
        parts.writestr("vectors", workspace.vectors.to_bytes())
        parts.writestr("points", points.getvalue())
    STUDY.put(library, file.getvalue(), stamp)
