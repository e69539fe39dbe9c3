"""Writes CSV that a spreadsheet opens cleanly and that the readers take back."""

import csv
from collections.abc import Iterable, Iterator, Sequence
from datetime import datetime
from functools import lru_cache
from typing import TextIO

from ..records import FEATURE_RANGES, Collection, Entry, Track
from .cells import join_names, write_text

LIKED_SONGS = "Liked Songs"
TRACK_COLUMNS = ("track_id", "title", "artists")
COLLECTION_COLUMNS = (
    *("playlist", "playlist_id", *TRACK_COLUMNS, "album", "release_date", "duration_ms"),
    *("explicit", "popularity", "isrc", "added_at", "genres", "label", *FEATURE_RANGES),
    *("artist_ids", "art_url", "play_count", "last_played", "kind", "playlist_number"),
)


def write_table(stream: TextIO, columns: Sequence[str], rows: Iterable[Sequence[object]]) -> None:
    """Write to a UTF-8 stream opened with `newline=""`. Pass numbers as numbers, not as text."""
    stream.write("\ufeff")  # without it Excel assumes a Windows code page
    writer = csv.writer(stream)
    cell = lru_cache(maxsize=None, typed=True)(_cell)  # most values come many times
    writer.writerow(map(cell, columns))
    writer.writerows(map(cell, row) for row in rows)


def track_cells(track: Track) -> tuple[str, str, str]:
    """The values for `TRACK_COLUMNS`, to hand to `write_table`."""
    return track.track_id, track.title, join_names(track.artists)


def write_collection(stream: TextIO, collection: Collection) -> None:
    write_table(stream, COLLECTION_COLUMNS, _memberships(collection))


def _memberships(collection: Collection) -> Iterator[Sequence[object]]:
    for entry in collection.likes:
        yield LIKED_SONGS, "", *_entry_cells(entry), None
    # The number tells a playlist from the likes and from its namesakes, whatever its name and id.
    for number, listing in enumerate(collection.playlists, start=1):
        no_song = [None] * (len(COLLECTION_COLUMNS) - 3)
        for cells in map(_entry_cells, listing.entries) if listing.entries else [no_song]:
            yield listing.name, listing.playlist_id, *cells, number


def _entry_cells(entry: Entry) -> Sequence[object]:
    track = entry.track
    return (
        *track_cells(track),
        track.album,
        track.release_date,
        track.duration_ms,
        track.explicit,
        track.popularity,
        track.isrc,
        entry.added_at,
        join_names(track.genres),
        track.label,
        *map(track.features.get, FEATURE_RANGES),
        join_names(track.artist_ids),
        track.art_url,
        track.play_count,
        track.last_played,
        track.kind,
    )


def _cell(value: object) -> str:
    match value:
        case None:
            return ""
        case str():
            return write_text(value)
        case bool():
            return str(value).lower()
        case float() if value.is_integer():
            return str(int(value))
        case datetime():
            return value.isoformat().replace("+00:00", "Z")
    return str(value)
