"""Which songs the person already keeps together."""

from collections.abc import Sequence

import numpy as np

from analysis.arrays import Labels, Points, principal_components, unit_rows
from analysis.signals import WIDTH, unknown

LARGEST = 500  # beyond this, or half of the library, a playlist is a catch-all
FEWEST_ARTISTS = 3  # an album or an artist's best says nothing that is not known already


def company_block(playlists: Sequence[Sequence[int]], artists: Labels, content: Points) -> Points:
    """A column per playlist, counting for as much as its songs have in common."""
    most = min(LARGEST, len(artists) / 2)
    themed = [
        np.array(rows)
        for rows in sorted({tuple(sorted(set(rows))) for rows in playlists})
        if len(rows) <= most and len(set(artists[list(rows)])) >= FEWEST_ARTISTS
    ]
    if not themed:
        return unknown(len(artists))
    content = unit_rows(content)
    members = np.zeros((len(artists), len(themed)), np.float32)
    for column, rows in enumerate(themed):
        members[rows, column] = _likeness(content[rows]) ** 0.5
    kept = members.any(axis=1)
    members = members / np.sqrt((members > 0).sum(axis=1, keepdims=True).clip(1))
    reduced = principal_components(members[kept], WIDTH)
    block = unknown(len(artists), reduced.shape[1])
    block[kept] = reduced
    return block


def _likeness(songs: Points) -> float:
    """The mean cosine between two of these songs: near 0 for a list such as "March 2021"."""
    pairs = len(songs) * (len(songs) - 1)
    return max(0.0, float((songs.sum(axis=0) ** 2).sum() - len(songs)) / pairs)
