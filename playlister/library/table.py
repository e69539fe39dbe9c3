"""A library's songs as the table that analysis reads, with their ids and art beside."""

from collections.abc import Sequence

import pandas as pd

from analysis.songs import AUDIO_FEATURES
from analysis.tags import clean_tags
from playlister.library.recordings import Held

NUMBERS = ("year", "duration_ms", "liked_at", "popularity", *AUDIO_FEATURES)


def song_columns(songs: Sequence[Held]) -> dict[str, list[object]]:
    """Plain values, so that they can be stored as JSON."""
    tracks = [song.track for song in songs]
    copied = ("track_id", "art_url", "title", "artists", "album", "label", "duration_ms")
    return {
        "id": [song.id for song in songs],
        **{name: [getattr(track, name) for track in tracks] for name in copied},
        "genres": [clean_tags(track.genres) for track in tracks],
        "year": [int(track.release_date[:4] or 0) or None for track in tracks],
        "liked_at": [song.added_at and song.added_at.timestamp() for song in songs],
        "popularity": [track.popularity for track in tracks],
        "explicit": [bool(track.explicit) for track in tracks],
        **{name: [track.features.get(name) for track in tracks] for name in AUDIO_FEATURES},
    }


def song_table(columns: dict[str, list[object]]) -> pd.DataFrame:
    table = pd.DataFrame({"popularity": None} | columns)  # plans stored without it still open
    table = table.astype(dict.fromkeys(NUMBERS, "float64") | {"explicit": "bool"})
    return table.assign(artists=table.artists.map(tuple), genres=table.genres.map(tuple))
