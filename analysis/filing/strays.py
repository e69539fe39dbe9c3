"""Finds the makings of new playlists among the songs that fit no old one."""

from collections.abc import Iterator, Sequence

import numpy as np
from scipy.cluster.hierarchy import fcluster, linkage

from analysis.arrays import Points, Rows
from analysis.kmeans import rough_kmeans

FEWEST = 10
FURTHEST = 0.9  # the mean distance between the halves of a group; songs at random are at 1.4
AT_ONCE = 3000  # linkage takes the square of the songs


def stray_groups(points: Points, rows: Sequence[int] | Rows) -> list[Rows]:
    """Groups of these rows whose songs resemble each other, the largest first."""
    rows = np.asarray(rows, int)
    rows = rows[points[rows].any(axis=1)]  # songs of which nothing is known only look alike
    if len(rows) < FEWEST:
        return []
    cells = rough_kmeans(points[rows], -(-len(rows) // AT_ONCE), seed=0)
    groups = (each for cell in np.unique(cells) for each in _clumps(points, rows[cells == cell]))
    return sorted(groups, key=len, reverse=True)


def _clumps(points: Points, rows: Rows) -> Iterator[Rows]:
    if len(rows) >= FEWEST:
        labels = fcluster(linkage(points[rows], "average"), FURTHEST, "distance")
        for label in np.flatnonzero(np.bincount(labels) >= FEWEST):
            yield rows[labels == label]
