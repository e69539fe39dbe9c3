"""Compares whole playlists: the nearest ones, and the songs that kindred ones would add."""

from collections import Counter
from collections.abc import Collection, Sequence, Set
from math import sqrt
from typing import NamedTuple

from analysis.songwards import Titled

SHARED_ARTISTS = 0.3  # of one of my playlists' artists, as published


class Discovery(NamedTuple):
    key: str
    times: int  # the kindred playlists that hold it
    playlist: int  # the index of my playlist that most of those resemble


def nearest_playlists(
    rows: Collection[int], playlists: Sequence[Titled], count: int = 3
) -> list[tuple[int, float]]:
    """Indexes with 1 - |A∩B| / √(|A|·|B|), so 0 is the same songs. Strangers are left out."""
    mine = set(rows)
    coefficients = [
        (index, 1 - len(shared) / sqrt(len(mine) * len(set(playlist.rows))))
        for index, playlist in enumerate(playlists)
        if (shared := mine.intersection(playlist.rows))
    ]
    return sorted(coefficients, key=lambda pair: pair[1])[:count]


def discover(
    mine: Sequence[Set[str]], others: Sequence[Sequence[tuple[str, str]]], have: Set[str]
) -> list[Discovery]:
    """Songs that I lack, by how many kindred playlists hold them.

    `mine` has the artists of each of my playlists, and `others` each song's key and artist.
    """
    times: Counter[str] = Counter()
    homes: dict[str, Counter[int]] = {}
    for songs in others:
        artists = {artist for _, artist in songs if artist}
        kindred = [
            index
            for index, own in enumerate(mine)
            if own and len(own & artists) / len(own) >= SHARED_ARTISTS
        ]
        if kindred:
            for key in dict.fromkeys(key for key, _ in songs if key not in have):
                times[key] += 1
                homes.setdefault(key, Counter()).update(kindred)
    return [Discovery(key, n, homes[key].most_common(1)[0][0]) for key, n in times.most_common()]
