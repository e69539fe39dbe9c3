"""Which songs can go into a playlist, with one copy of each recording."""

import math
from collections import defaultdict
from collections.abc import Iterable
from datetime import datetime
from typing import NamedTuple

from playlister.sources.records import Kind, Track, fold

SAME_LENGTH_MS = 2000
SECOND_COPY = "A second copy of a recording"
REASONS = {
    Kind.LOCAL: "A local file, which Spotify does not let apps add",
    Kind.EPISODE: "A podcast episode",
    Kind.GONE: "No longer available from Spotify",
}


class Held(NamedTuple):
    """A song as one list holds it."""

    id: int
    track: Track
    added_at: datetime | None


def could_be_same(one: Track, other: Track) -> bool:
    """For two songs of one name: their lengths decide or, lacking those, their albums."""
    if one.duration_ms and other.duration_ms:
        return abs(one.duration_ms - other.duration_ms) <= SAME_LENGTH_MS
    return not (one.album and other.album) or fold(one.album) == fold(other.album)


class Recordings:
    """Finds a song's recording among those added: by ISRC, then by title, artist and length."""

    def __init__(self, songs: Iterable[Held] = ()) -> None:
        self._by_isrc: dict[str, Held] = {}
        self._by_name: dict[tuple[str, str], list[Held]] = defaultdict(list)
        for song in songs:
            self.add(song)

    def add(self, song: Held) -> None:
        if song.track.isrc:
            self._by_isrc.setdefault(song.track.isrc, song)
        if all(name := song.track.name):  # a song without a title or an artist matches no other
            self._by_name[name].append(song)

    def find(self, track: Track) -> Held | None:
        if known := self._by_isrc.get(track.isrc):
            return known
        namesakes = self._by_name.get(track.name, [])
        return next((song for song in namesakes if could_be_same(song.track, track)), None)


def _seniority(song: Held) -> tuple[bool, float, str]:
    """The copy liked first is kept, so that a later one never displaces it from a playlist."""
    liked_at = song.added_at.timestamp() if song.added_at else math.inf
    return not song.track.track_id, liked_at, song.track.key


class SortedOut(NamedTuple):
    kept: list[Held]  # the songs to place, in an order that ignores the input's
    aside: dict[str, list[int]]  # the others' ids, by reason
    copies: dict[int, int]  # for each second copy, the id of the one that is kept


def sort_out(songs: Iterable[Held]) -> SortedOut:
    kept: dict[int, Held] = {}
    copies: dict[int, int] = {}
    aside: dict[str, list[int]] = defaultdict(list)
    recordings = Recordings()
    for song in sorted(songs, key=_seniority):
        if song.track.kind is not Kind.TRACK:
            aside[REASONS[song.track.kind]].append(song.id)
        elif song.id not in kept and song.id not in copies:
            if first := recordings.find(song.track):
                aside[SECOND_COPY].append(song.id)
                copies[song.id] = copies.get(first.id, first.id)
            else:
                kept[song.id] = song
            recordings.add(song)
    return SortedOut(sorted(kept.values(), key=lambda song: song.track.key), dict(aside), copies)
