"""A rough k-means, for where many quick divisions are worth more than one good one.

scikit-learn's takes longer to start than this takes to run, and adds up its centres in an order
that depends on the number of threads.
"""

import numpy as np

from analysis.arrays import Labels, Points, group_means

ROUNDS = 8
SEED_SAMPLE = 2000
# All rounds but the last see only this many songs, or this many for each centre.
FIT_SAMPLE, FIT_EACH = 2500, 40


def rough_kmeans(points: Points, count: int, seed: int) -> Labels:
    """At most `count` groups, numbered without gaps."""
    random = np.random.default_rng(seed)
    sample = points[random.permutation(len(points))[: max(FIT_SAMPLE, FIT_EACH * count)]]
    centres = _spread_out(sample[: max(SEED_SAMPLE, count)], count, random)
    for songs in [sample] * (ROUNDS - 1) + [points]:
        labels = _closest(songs, centres)
        centres = group_means(songs, labels, labels.max() + 1)
    return _closest(points, centres)


def _spread_out(sample: Points, count: int, random: np.random.Generator) -> Points:
    """k-means++: each centre is drawn from far off the earlier ones, so small groups get one."""
    chosen, gaps = [0], np.full(len(sample), np.inf)
    while len(chosen) < count:
        offsets = sample - sample[chosen[-1]]
        gaps = np.minimum(gaps, np.einsum("ij,ij->i", offsets, offsets))
        if not gaps.any():
            break
        chosen.append(int(np.searchsorted(gaps.cumsum(), random.random() * gaps.sum())))
    return sample[chosen]


def _closest(points: Points, centres: Points) -> Labels:
    closeness = points @ centres.T
    closeness -= (centres**2).sum(axis=1) / 2
    labels = closeness.argmax(axis=1)
    return np.asarray(np.cumsum(np.bincount(labels) > 0)[labels] - 1)
