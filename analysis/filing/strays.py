"""Finds the makings of new playlists among the songs that fit no old one."""

from collections.abc import Sequence

import numpy as np

from analysis.arrays import Points, Rows
from analysis.grouping import group

FEWEST = 10
ALIKE = 0.6


def stray_groups(points: Points, rows: Sequence[int] | Rows) -> list[Rows]:
    """Groups of these rows whose songs resemble each other, the largest first."""
    rows = np.asarray(rows, int)
    if len(rows) < FEWEST:
        return []
    labels = group(points[rows])
    groups = [rows[labels == label] for label in range(labels.max() + 1)]
    return [g for g in groups if len(g) >= FEWEST and points[g].var(axis=0).sum() < 1 - ALIKE]
