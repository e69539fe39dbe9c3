"""Each song's nearest songs, in time that grows gently with the library."""

from collections.abc import Iterator
from math import isqrt

import numpy as np

from analysis.arrays import Points, Rows, indicator, unit_rows
from analysis.kmeans import rough_kmeans

CANDIDATES = 3000  # a song is compared with about this many; up to here the search is exact
LARGEST_CELL = 500

BLEND_NEIGHBOURS = 10  # fewer than a small playlist holds, so that a niche is not washed out
BLEND_ROUNDS = 4
KEPT = 0.2  # of a song's own position in each round, so that no two songs become one


def neighbours(points: Points, count: int) -> Rows:
    """For each song the rows of up to `count` others, nearest first."""
    count = max(0, min(count, len(points) - 1))
    found = np.empty((len(points), count), int)
    if not count:
        return found
    half_squares = (points**2).sum(axis=1) / 2
    for cell, others in _cells(points):
        candidates = np.concatenate([cell, others])
        distance = -points[cell] @ points[candidates].T
        distance += half_squares[candidates]
        np.fill_diagonal(distance, np.inf)
        near = np.argpartition(distance, count - 1, axis=1)[:, :count]
        order = np.lexsort((near, np.take_along_axis(distance, near, axis=1)))
        found[cell] = candidates[np.take_along_axis(near, order, axis=1)]
    return found


def blend_with_neighbours(points: Points) -> Points:
    """Moves each song towards those around it, which evens out the noise in any one signal."""
    near = neighbours(points, min(BLEND_NEIGHBOURS, isqrt(len(points)) - 1))
    if not near.size:
        return points
    links = indicator(near, len(points))
    links = links + links.T
    degree = links.sum(axis=1)[:, None]
    blended = points
    for _ in range(BLEND_ROUNDS):
        blended = KEPT * points + (1 - KEPT) * (links @ blended) / degree
    return unit_rows(blended)


def _cells(points: Points) -> Iterator[tuple[Rows, Rows]]:
    """Batches of songs that lie together, each with the other songs worth comparing it to."""
    count = isqrt(len(points)) if len(points) > CANDIDATES else 1
    labels = rough_kmeans(points, count, seed=0)
    regions = [np.flatnonzero(labels == label) for label in range(labels.max() + 1)]
    cells = [
        cell for rows in regions for cell in np.array_split(rows, -(-len(rows) // LARGEST_CELL))
    ]
    centres = np.array([points[cell].mean(axis=0) for cell in cells])
    sizes = np.array([len(cell) for cell in cells])
    for index, cell in enumerate(cells):
        order = np.argsort(((centres - centres[index]) ** 2).sum(axis=1), kind="stable")
        order = order[order != index]
        enough = np.searchsorted(sizes[order].cumsum(), CANDIDATES) + 1
        yield cell, np.concatenate([cell[:0], *(cells[other] for other in order[:enough])])
