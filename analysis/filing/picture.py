"""A flat picture of songs among the centres of playlists."""

from collections.abc import Sequence

import numpy as np

from analysis.arrays import Points, Rows
from analysis.filing.result import Playlists

# The centres choose the plane. The songs only supply the directions that too few centres lack.
SONGS_WEIGHT = 0.05


def among_centres(
    points: Points, playlists: Playlists, rows: Sequence[int] | Rows
) -> tuple[Points, Points]:
    """Where each playlist and each song lies. An empty playlist lies in the middle."""
    songs = points[np.asarray(rows, int)]
    filled = np.array([len(members) > 0 for members in playlists], bool)
    centres = np.zeros((len(playlists), points.shape[1]), np.float32)
    for index in np.flatnonzero(filled).tolist():
        centres[index] = points[np.asarray(playlists[index])].mean(axis=0)
    middle = centres.sum(axis=0) / max(filled.sum(), 1)
    centres[filled] -= middle
    songs = songs - middle
    spread = _scatter(centres) + SONGS_WEIGHT * _scatter(songs)
    axes = np.linalg.eigh(spread).eigenvectors[:, ::-1][:, :2]
    axes = np.pad(axes, ((0, 0), (0, 2 - axes.shape[1]))).astype(np.float32)
    return centres @ axes, (songs @ axes).astype(np.float32)


def _scatter(offsets: Points) -> Points:
    return np.asarray(offsets.T @ offsets / max(len(offsets), 1))
