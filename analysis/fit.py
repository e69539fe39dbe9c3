"""How well songs sit in their groups."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray
from scipy.spatial.distance import cdist

from analysis.arrays import Labels, Mask, Points, Rows, group_means
from analysis.neighbours import neighbours

NEIGHBOURS = 20
CLEAR_LEAD = 0.15  # a song on the border of two groups is at home in either


@dataclass(frozen=True)
class Fit:
    cohesion: NDArray[np.float64]  # by label: the share of its songs' neighbours that it holds
    typicality: NDArray[np.float64]  # by song: 1 at its group's centre, 0 if it has no group
    doubtful: Mask  # by song: another group holds clearly more of its neighbours
    next_best: Labels  # by song: the likeliest other group, or -1


def assess(points: Points, labels: Labels, near: Rows | None = None) -> Fit:
    """Labels may have gaps, whose cohesion is 0, and -1 for songs in no group.

    `near` saves a search: the NEIGHBOURS of the placed songs among themselves.
    """
    placed = np.flatnonzero(labels >= 0)
    typicality, doubtful = np.zeros(len(labels)), np.zeros(len(labels), bool)
    if not len(placed):
        return Fit(np.zeros(0), typicality, doubtful, np.full(len(labels), -1))
    own = labels[placed]
    sizes = np.bincount(own)
    distance = cdist(points, group_means(points[placed], own, len(sizes)))
    distance[:, sizes == 0] = np.inf
    shares = np.zeros_like(distance)
    near = neighbours(points[placed], NEIGHBOURS) if near is None else near
    shares[placed] = _neighbour_shares(own[near], own, sizes)

    at_home = shares[placed, own]
    typicality[placed] = 1 / (1 + distance[placed, own])
    doubtful[placed] = at_home + CLEAR_LEAD < shares[placed].max(axis=1)
    distance[placed, own] = np.inf
    # Neighbours choose the next best group, and distance only breaks their ties.
    appeal = shares - 1e-6 * distance
    next_best = np.where(np.isfinite(appeal).any(axis=1), appeal.argmax(axis=1), -1)
    return Fit(np.bincount(own, at_home) / sizes.clip(1), typicality, doubtful, next_best)


def nearest(points: Points, row: int, among: Rows, count: int) -> Rows:
    """The rows of `among` that lie closest to this song, nearest first, without the song itself."""
    others = among[among != row]
    distance = np.linalg.norm(points[others] - points[row], axis=1)
    return np.asarray(others[np.argsort(distance, kind="stable")[:count]])


def _neighbour_shares(near: Labels, labels: Labels, sizes: Rows) -> NDArray[np.float64]:
    """For each song and group, the share of the song's neighbours that are in the group."""
    # A song in a group of five is asked for four neighbours, so that any group can reach 100%.
    asked = np.minimum(sizes[labels] - 1, near.shape[1])
    songs, ranks = np.nonzero(np.arange(near.shape[1]) < asked[:, None])
    votes = np.zeros((len(labels), len(sizes)))
    np.add.at(votes, (songs, near[songs, ranks]), 1)
    votes[asked == 0, labels[asked == 0]] = 1
    return np.asarray(votes / asked.clip(1)[:, None])
