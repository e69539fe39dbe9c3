"""How well songs sit in their groups."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray
from sklearn.metrics import euclidean_distances

from analysis.arrays import Labels, Mask, Points, Rows, centres
from analysis.neighbours import neighbours


@dataclass(frozen=True)
class Fit:
    cohesion: NDArray[np.float64]  # indexed by label
    typicality: NDArray[np.float64]
    doubtful: Mask
    next_best: Labels


def assess(points: Points, labels: Labels) -> Fit:
    n, placed = len(points), labels >= 0
    if not placed.any():
        return Fit(np.zeros(0), np.zeros(n), np.zeros(n, bool), np.full(n, -1))
    groups = np.unique(labels[placed])
    same = labels[neighbours(points, 10)] == labels[:, None]
    share = same.mean(axis=1) if n > 1 else np.ones(n)
    sizes = np.bincount(labels[placed]).clip(1)
    distance = euclidean_distances(points, centres(points[placed], labels[placed]))
    own = labels[:, None] == groups
    best = groups[np.where(own, np.inf, distance).argmin(axis=1)]
    return Fit(
        np.bincount(labels[placed], share[placed]) / sizes,
        1 / (1 + (distance * own).sum(axis=1)),
        placed & (share < 0.4),
        np.where(best == labels, -1, best),
    )


def nearest(points: Points, row: int, among: Rows, count: int) -> Rows:
    """The rows of `among` that lie closest to this song, nearest first, without the song itself."""
    others = among[among != row]
    distance = np.linalg.norm(points[others] - points[row], axis=1)
    return others[np.argsort(distance, kind="stable")[:count]]
