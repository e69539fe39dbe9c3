"""Counts the plays in Spotify's streaming history."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from datetime import datetime
from sys import intern
from typing import NamedTuple

from ..records import Track, song_name
from .dates import read_times
from .numbers import read_milliseconds
from .songs import read_ids
from .tables import Table

MIN_PLAY_MS = 30_000  # Spotify's own threshold for a stream


@dataclass(frozen=True, slots=True)
class Plays:
    count: int
    last_played: datetime


class Play(NamedTuple):
    track_id: str
    title: str
    artist: str
    ended_at: datetime
    ms_played: float


def is_history(table: Table) -> bool:
    return "played_at" in table.fields and "ms_played" in table.fields


def read_plays(table: Table) -> Iterator[Play]:
    for (_, track_id), title, artist, ended_at, length in zip(
        read_ids(table),
        table.column("title"),
        table.column("artists"),
        read_times(table.column("played_at")),
        map(read_milliseconds, table.column("ms_played")),
        strict=True,
    ):
        if ended_at and length and length >= MIN_PLAY_MS:
            yield Play(intern(track_id), intern(title), intern(artist), ended_at, length)


def count_plays(history: list[Play], songs: Iterable[Track]) -> dict[str, Plays]:
    if not history:
        return {}
    named = {song.key: song.name for song in songs}
    by_name = {name: key for key, name in reversed(named.items()) if all(name)}
    # The yearly and the extended history overlap, and the first gives only the minute.
    ends: dict[str, dict[tuple[datetime, float], datetime]] = defaultdict(dict)
    for play in sorted(history, key=lambda play: play.ended_at):
        key = play.track_id
        if key not in named:  # also a song that was played under another release's id
            key = by_name.get(song_name(play.title, play.artist), key)
        if key:
            ends[key][play.ended_at.replace(second=0), play.ms_played] = play.ended_at
    return {key: Plays(len(times), max(times.values())) for key, times in ends.items()}
