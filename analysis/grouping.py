"""Divides songs into groups."""

import numpy as np
from sklearn.cluster import KMeans

from analysis.arrays import Labels, Points
from analysis.fit import nearest


def automatic_count(n: int) -> int:
    return min(n, max(1, round(n**0.5 / 3)))


def group(points: Points, count: int | None = None) -> Labels:
    if count is not None and not 1 <= count <= len(points):
        raise ValueError(f"Cannot make {count} playlists from {len(points)} songs.")
    count = min(count or automatic_count(len(points)), len(np.unique(points, axis=0)))
    if count < 2:
        return np.zeros(len(points), int)
    labels = KMeans(count, n_init=3, random_state=0).fit_predict(points)
    return np.asarray(np.argsort(np.argsort(-np.bincount(labels)))[labels])


def extend(points: Points, labels: Labels) -> Labels:
    old, extended = np.flatnonzero(labels >= 0), labels.copy()
    if not len(old):
        return group(points)
    for row in np.flatnonzero(labels < 0):
        extended[row] = labels[nearest(points, int(row), old, 1)[0]]
    return extended
