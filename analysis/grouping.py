"""Divides songs into groups that are the size of playlists."""

from math import isqrt, sqrt

import numpy as np
from scipy.spatial.distance import cdist
from sklearn.neighbors import NearestNeighbors

from analysis.arrays import Labels, Mask, Points, Rows, count_distinct, group_means, largest_first
from analysis.consensus import agreed_groups
from analysis.fit import assess
from analysis.kmeans import rough_kmeans

SMALLEST = 12  # about an album
LARGEST = 500
LARGEST_AVERAGE = 350  # leaves room under LARGEST for groups of unequal size
SIZE_PER_ROOT = 2.5  # playlists grow with the library: 50 songs each in 400, and 250 in 10,000
LOOSEST = 0.5  # cohesion below which a group is only the leftovers of those around it
# Two halves of a group are strangers if the squared distance between them is this many times
# the library's variance. Two songs drawn at random are at 2.
STRANGERS = 0.75
VOTERS = 7  # old songs that decide where a new one goes


def automatic_count(n: int) -> int:
    """About how many groups suit a library of this size. `group` lets the songs settle it."""
    count = round(max(sqrt(n) / SIZE_PER_ROOT, n / LARGEST_AVERAGE))
    return min(n, max(1, min(count, n // SMALLEST, isqrt(n))))


def check_count(count: int | None, songs: int) -> None:
    if count is not None and count < 1:
        raise ValueError("Ask for at least one playlist.")
    if count is not None and count > songs:
        raise ValueError(f"There are too few songs ({songs:,}) to make {count:,} playlists.")


def group(points: Points, count: int | None = None, near: Rows | None = None) -> Labels:
    """A label for every song, from 0 for the largest group. `near` is as for `assess`."""
    check_count(count, len(points))
    most = min(count or min(isqrt(len(points)), len(points) // SMALLEST), count_distinct(points))
    if most < 2:
        return np.zeros(len(points), int)
    return _group_into(points, most) if count else _group_freely(points, most, near)


def extend(points: Points, labels: Labels) -> Labels:
    """Puts each song labelled -1 where its nearest songs are, and moves no other."""
    new = labels < 0
    if new.all():
        return group(points)
    extended = labels.copy()
    if new.any():
        search = NearestNeighbors(n_neighbors=min(VOTERS, int((~new).sum()))).fit(points[~new])
        distance, voters = search.kneighbors(points[new])
        ballots = zip(labels[~new][voters], 1 / distance.clip(1e-6), strict=True)
        extended[new] = [np.bincount(votes, weights).argmax() for votes, weights in ballots]
    return extended


def _group_freely(points: Points, most: int, near: Rows | None) -> Labels:
    labels = agreed_groups(points, automatic_count(len(points)), exact=False)
    labels = _part_strangers(points, labels)
    labels = _dissolve(points, labels, assess(points, labels, near).cohesion < LOOSEST)
    labels = _split_largest(points, labels, len(points), over=LARGEST)
    return _dissolve_smallest(points, labels, most)


def _group_into(points: Points, count: int) -> Labels:
    # Consensus slows with the count, so very small groups come from halving larger ones.
    labels = agreed_groups(points, min(count, 2 * isqrt(len(points))), exact=True)
    # Whoever asks for one more playlist wants a large one divided, and not three stray songs.
    strays = np.bincount(labels) < min(SMALLEST, len(points) / count / 2)
    return _split_largest(points, _dissolve(points, labels, strays), count, over=1)


def _dissolve(points: Points, labels: Labels, unwanted: Mask) -> Labels:
    """Sends the songs of the unwanted groups to their neighbours, if any group would be left."""
    if unwanted.all():
        return labels
    return largest_first(extend(points, np.where(unwanted[labels], -1, labels)))


def _part_strangers(points: Points, labels: Labels) -> Labels:
    """Splits groups whose halves have only this in common, that they fitted nowhere else."""
    labels = labels.copy()
    limit = STRANGERS * points.var(axis=0).sum()
    waiting = list(range(labels.max() + 1))
    while waiting:
        label = waiting.pop()
        rows = np.flatnonzero(labels == label)
        halves = _halve(points[rows])
        one, other = group_means(points[rows], halves, 2)
        if (
            np.bincount(halves, minlength=2).min() >= SMALLEST
            and ((one - other) ** 2).sum() > limit
        ):
            labels[rows[halves == 1]] = labels.max() + 1
            waiting += [label, labels.max()]
    return labels


def _split_largest(points: Points, labels: Labels, most: int, over: int) -> Labels:
    """Halves groups of more than `over` songs, largest first, while there are under `most`."""
    labels = labels.copy()
    sizes = np.bincount(labels)
    while len(sizes) < most and sizes.max() > over:
        largest = sizes.argmax()
        rows = np.flatnonzero(labels == largest)
        moved = rows[_halve(points[rows]) == 1]
        if len(moved):
            labels[moved] = len(sizes)
            sizes[largest] -= len(moved)
            sizes = np.append(sizes, len(moved))
        else:
            sizes[largest] = 0  # its songs are all alike
    return largest_first(labels)


def _halve(points: Points) -> Labels:
    """The most even of a few divisions in two, since one may only chip off an outlier."""
    tries = (rough_kmeans(points, 2, seed) for seed in range(4))
    return min(tries, key=lambda labels: np.bincount(labels).max())


def _dissolve_smallest(points: Points, labels: Labels, most: int) -> Labels:
    """Shares out the songs of groups that are too small or too many, each to its next best."""
    while (sizes := np.bincount(labels))[-1] < SMALLEST or len(sizes) > most:
        others = np.arange(len(sizes) - 1)
        roomy = others[sizes[others] + sizes[-1] <= LARGEST]
        homes = roomy if len(roomy) else others
        centres = group_means(points, labels, len(sizes))[homes]
        leaving = labels == len(others)
        labels[leaving] = homes[cdist(points[leaving], centres).argmin(axis=1)]
        labels = largest_first(labels)
    return labels
