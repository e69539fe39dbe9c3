"""Says in one sentence why a song suits a playlist."""

from collections.abc import Sequence

from pandas import DataFrame

from analysis.arrays import Rows
from analysis.vectors import Vectors


def reason(songs: DataFrame, vectors: Vectors, row: int, members: Sequence[int] | Rows) -> str:
    artists = songs.artists.to_numpy()
    for artist in artists[row]:
        if count := sum(artist in artists[member] for member in members):
            return f"{artist} is on {count} of its songs."
    return "Little is known that links it to the songs there."
