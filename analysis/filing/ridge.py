"""Kernel ridge regression, which gives its leave-one-out scores for free."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np
from scipy.linalg import lapack

from analysis.arrays import Labels, Mask, Points, Rows, group_means, principal_components
from analysis.filing.likeness import Likeness

BATCH = 1000
LEVEL = 1.0  # added to every likeness, so that a song like no other gets the average score


class Estimate(NamedTuple):
    scores: Points  # a row per song: its targets, as the other taught songs predict them
    nearest: Points  # a row per song: its likeness to the nearest model, and to another artist's


def estimate(
    likeness: Likeness,
    targets: Points,
    taught: Mask,
    wanted: Mask,
    artists: Labels,
    most: int,
    models: Mask | None = None,
) -> Estimate:
    """For the songs that are taught or wanted, and zeros for the rest.

    Solving takes the cube of the songs, so it is done in regions of at `most` taught songs.
    `models` are the taught songs to measure nearness to, if that is needed.
    """
    scores, nearest = np.zeros_like(targets), np.zeros((len(targets), 2), np.float32)

    def measure(kernel: Points, rows: Rows, teachers: Rows) -> None:
        if models is not None:
            near = kernel * (models[teachers] & (rows[:, None] != teachers))
            nearest[rows, 0] = near.max(axis=1)
            near *= artists[rows, None] != artists[teachers]
            nearest[rows, 1] = near.max(axis=1)

    # By their artists' places, so that an artist's songs stay together.
    points = likeness.points if likeness.places is None else likeness.places
    places = group_means(points, artists, artists.max() + 1)[artists]
    for region in _regions(places, np.flatnonzero(taught | wanted), taught, most):
        teachers, pupils = region[taught[region]], region[~taught[region]]
        kernel = likeness.between(teachers, teachers)
        measure(kernel, teachers, teachers)
        np.fill_diagonal(kernel, kernel.diagonal() + likeness.noise)
        kernel += LEVEL
        root = _inverse_root(kernel)
        weights = root.T @ (root @ targets[teachers])
        scores[teachers] = targets[teachers] - weights / np.einsum("ij,ij->j", root, root)[:, None]
        for start in range(0, len(pupils), BATCH):
            batch = pupils[start : start + BATCH]
            kernel = likeness.between(batch, teachers)
            scores[batch] = kernel @ weights + LEVEL * weights.sum(axis=0)
            measure(kernel, batch, teachers)
    return Estimate(scores, nearest)


def _inverse_root(kernel: Points) -> Points:
    """R, such that R.T @ R is the inverse of the kernel, which is overwritten."""
    factor, _ = lapack.spotrf(kernel.T, lower=True, overwrite_a=True)
    return np.asarray(lapack.strtri(factor, lower=True, overwrite_c=True)[0])


def _regions(places: Points, rows: Rows, taught: Mask, most: int) -> Iterator[Rows]:
    """Cuts across the direction in which songs differ most, until few enough are taught."""
    parts = -(-int(taught[rows].sum()) // most)
    if parts == 1:
        yield rows
        return
    rows = rows[np.argsort(principal_components(places[rows], 1)[:, 0], kind="stable")]
    teachers = np.flatnonzero(taught[rows])
    cut = teachers[len(teachers) * (parts // 2) // parts]
    yield from _regions(places, rows[:cut], taught, most)
    yield from _regions(places, rows[cut:], taught, most)
