"""Tells the playlists that have no theme to learn."""

from collections.abc import Sequence
from typing import Literal

from pandas import DataFrame

from analysis.arrays import Rows

Kind = Literal["", "album", "period", "catch-all"]


def kind_of(
    name: str, songs: DataFrame, rows: Sequence[int] | Rows, added_at: Sequence[float]
) -> Kind:
    albums = set(songs.album.iloc[list(rows)])
    if len(rows) >= 5 and len(albums) == 1 and all(albums):
        return "album"
    return "catch-all" if len(rows) > max(500, len(songs) / 2) else ""
