"""How well songs sit in their groups."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array

from analysis.arrays import Labels, Points, Rows, group_means
from analysis.neighbours import neighbours

NEIGHBOURS = 20
CLEAR_LEAD = 0.15  # a song on the border of two groups is at home in either


@dataclass(frozen=True)
class Fit:
    cohesion: NDArray[np.float64]  # by label: the share of its songs' neighbours that it holds
    typicality: NDArray[np.float64]  # by song: 1 at its group's centre, 0 if it has no group
    next_best: Labels  # by song: a group with clearly more of its neighbours than its own, or -1


def assess(points: Points, labels: Labels, near: Rows | None = None) -> Fit:
    """Labels may have gaps, whose cohesion is 0, and -1 for songs in no group.

    `near` saves a search: the NEIGHBOURS of the placed songs among themselves.
    """
    placed = np.flatnonzero(labels >= 0)
    typicality, next_best = np.zeros(len(labels)), np.full(len(labels), -1)
    if not len(placed):
        return Fit(np.zeros(0), typicality, next_best)
    points, own = points[placed], labels[placed]
    sizes = np.bincount(own)
    offsets = points - group_means(points, own, len(sizes))[own]
    typicality[placed] = 1 / (1 + np.linalg.norm(offsets, axis=1))

    near = neighbours(points, NEIGHBOURS) if near is None else near
    shares = _neighbour_shares(own[near], own, sizes)
    at_home = shares[np.arange(len(own)), own]
    doubtful = np.flatnonzero(at_home + CLEAR_LEAD < shares.max(axis=1).toarray())
    next_best[placed[doubtful]] = shares[doubtful].toarray().argmax(axis=1)
    return Fit(np.bincount(own, at_home) / sizes.clip(1), typicality, next_best)


def nearest(points: Points, row: int, among: Rows, count: int) -> Rows:
    """The rows of `among` that lie closest to this song, nearest first, without the song itself."""
    others = among[among != row]
    distance = np.linalg.norm(points[others] - points[row], axis=1)
    return np.asarray(others[np.argsort(distance, kind="stable")[:count]])


def _neighbour_shares(near: Labels, labels: Labels, sizes: Rows) -> csr_array:
    """For each song and group, the share of the song's neighbours that are in the group."""
    # A song in a group of five is asked for four neighbours, so that any group can reach 100%.
    asked = np.minimum(sizes[labels] - 1, near.shape[1])
    counted = np.column_stack([np.arange(near.shape[1]) < asked[:, None], asked == 0])
    voted = np.column_stack([near, labels])[counted]  # a song alone in its group is at home there
    cast = counted.sum(axis=1)
    starts = np.concatenate([[0], cast.cumsum()])
    shares = csr_array((np.ones(len(voted)), voted, starts), (len(labels), len(sizes)))
    shares.sum_duplicates()
    shares.data /= np.repeat(cast, np.diff(shares.indptr))
    return shares
